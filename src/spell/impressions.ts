import { doubtOf, type Judge, type Verdict } from "./judge.ts";
import { type Part, partsOf, type Role } from "./parts.ts";

export interface Suspect {
  part: Part;
  verdict: Verdict;
}

/** What can be said of a written word before its sentence is looked at. */
export interface Impression {
  suspects: Suspect[];
  /** For an ordinary word in one part: its look-up form and its bits. Otherwise the form is empty. */
  form: string;
  bits: number;
}

const MOST_REMEMBERED = 2 ** 18;
/** In UTF-16 units. */
const LONGEST_REMEMBERED = 256;

/** Judges each distinct written word once. */
export class Impressions {
  private readonly judge: Judge;
  private readonly leastDoubts: Record<Role, number>;
  /** Of words inside a sentence, and at its start. */
  private readonly remembered = [new Map<string, Impression>(), new Map<string, Impression>()];

  /** A part is a suspect if its doubt is above that given for its role. */
  constructor(judge: Judge, leastDoubts: Record<Role, number>) {
    this.judge = judge;
    this.leastDoubts = leastDoubts;
  }

  of(written: string, opensSentence: boolean): Impression {
    const remembered = this.remembered[+opensSentence];
    let impression = remembered.get(written);
    if (impression) return impression;
    impression = this.form(written, opensSentence);
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    if (written.length <= LONGEST_REMEMBERED) remembered.set(written, impression);
    return impression;
  }

  private form(written: string, opensSentence: boolean): Impression {
    const { judge } = this;
    const impression: Impression = { suspects: [], form: "", bits: 0 };
    if (judge.isPersonal(written)) return impression;
    for (const part of partsOf(written, opensSentence, judge.orthography, judge.words.lexicon)) {
      if (judge.isPersonal(written.slice(part.start, part.end))) continue;
      const leastDoubt = this.leastDoubts[part.role];
      // A name that no text had is as likely as its unknown neighbours, however it is spelt.
      const verdict = judge.suspect(part.form, leastDoubt, part.role === "name");
      if (doubtOf(verdict) > leastDoubt) impression.suspects.push({ part, verdict });
      if (part.end - part.start < written.length || part.role === "name") continue;
      impression.form = part.form;
      impression.bits = verdict.bits;
    }
    return impression;
  }
}
