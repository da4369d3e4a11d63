import { IzwiError } from "../core/errors.ts";
import { unitText } from "../lm/marks.ts";
import type { UnitCoder } from "../lm/unit-coder.ts";
import { UNKNOWN } from "../lm/unit-model.ts";
import type { Orthography } from "../text/orthography.ts";

const PIECE_OF_WORD = /^[\p{L}\p{M}\p{N}'-]*$/u;

/** A component's units by their look-up forms. Those with punctuation in them are left out. */
export class UnitIndex {
  /** For each unit: its letters, as the model has them. */
  readonly texts: string[];
  /** For each unit: its look-up form. */
  readonly forms: string[];
  /** For each unit: 1 if a word is over after it. */
  readonly endsWord: Uint8Array;
  /** The units in the order of their forms, so those that begin alike are neighbours. */
  readonly sorted: Int32Array;
  /** For each unit: its place in `sorted`, or -1. */
  readonly places: Int32Array;

  constructor({ units, cutting }: UnitCoder, orthography: Orthography) {
    if (cutting?.marks === "left") {
      throw new IzwiError("left marks do not show where a word ends, so they cannot predict; use boundary marks");
    }
    const spaced = units.words().map((name) => (cutting ? unitText(name, cutting.marks) : `${name} `));
    this.texts = spaced.map((text) => text.trimEnd());
    this.endsWord = Uint8Array.from(spaced, (text) => Number(text.endsWith(" ")));
    const forms = this.texts.map((text) => orthography.lookupForm(text));
    this.forms = forms;
    this.sorted = Int32Array.from(forms.keys())
      .filter((unit) => unit > UNKNOWN && PIECE_OF_WORD.test(forms[unit]))
      .filter((unit) => forms[unit].length === this.texts[unit].length)
      .sort((a, b) => (forms[a] < forms[b] ? -1 : forms[a] > forms[b] ? 1 : a - b));
    this.places = new Int32Array(forms.length).fill(-1);
    for (const [place, unit] of this.sorted.entries()) this.places[unit] = place;
  }

  /** Among places whose forms share `length` characters: the first whose next character is `code` or a later one. */
  firstWith(length: number, code: number, start: number, end: number): number {
    let [low, high] = [start, end];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const form = this.forms[this.sorted[middle]];
      if (form.length > length && form.charCodeAt(length) >= code) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
