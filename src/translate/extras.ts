// The copies and omissions that keep every passage translatable, whatever the phrase table lacks.
import { isSign } from "../text/tokens.ts";
import { opensSentence } from "./copying.ts";
import type { Extra } from "./decoder/origins.ts";
import { FEATURE } from "./features.ts";
import type { TranslationParts } from "./model.ts";
import { rareClassOf } from "./target-language.ts";
import { withJoins } from "./units/joins.ts";
import type { SourceToken, Tail } from "./units/source.ts";
import type { TargetCutter } from "./units/target.ts";
import { hasVerbatim } from "./units/verbatim.ts";

const NOTHING = { units: [], folded: [], ids: new Int32Array(), classes: new Int32Array() };
/** Bounds the log odds of a copy. */
const LEAST_CHANCE = 0.002;

export function extrasOf(tokens: readonly SourceToken[], parts: TranslationParts, target: TargetCutter): Extra[] {
  const extras: Extra[] = [];
  let first = 0;
  tokens.forEach((token, index) => {
    const { atoms, tails, text } = token;
    const end = first + atoms.length;
    // What a prefix clung to stands alone once the prefix is translated.
    const joinsLeft = token.joinsLeft && !/.-$/.test(tokens[index - 1]?.text ?? "");
    const addCopy = (tail: Tail, until: number) => {
      const cut = isSign(token) ? [tail.text] : target.unitsOf(tail.text);
      const units = cut.map((unit, at) =>
        withJoins(unit, at === 0 && tail.atom === 0 && joinsLeft, at === cut.length - 1 && token.joinsRight),
      );
      const folded = units.map((unit) => target.fold(unit));
      const ids = Int32Array.from(folded, (unit) => parts.units.idOf(unit));
      const classes = ids.map((id, at) => (id < 0 ? rareClassOf(units[at]) : parts.classes[id]));
      const chance = parts.copying.chanceOf(tail, opensSentence(tokens, index));
      const bounded = Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, chance));
      const features: Extra["features"] = [
        [FEATURE.copies, 1],
        [FEATURE.copyOdds, Math.log(bounded / (1 - bounded))],
      ];
      extras.push({ start: first + tail.atom, end: until, units, folded, ids, classes, features });
    };
    atoms.forEach(({ letters, start: from }, atom) => {
      const start = first + atom;
      const tail = tails.find((tail) => tail.atom === atom);
      const isLastTail = tail !== undefined && start + 1 === end;
      if (hasVerbatim(letters) && !isLastTail) {
        addCopy({ atom, text: text.slice(from, atoms[atom + 1]?.start), form: letters, after: "hyphen" }, start + 1);
      } else if (!hasVerbatim(letters) && atoms.length > 1) {
        extras.push({ start, end: start + 1, ...NOTHING, features: [[FEATURE.skippedLetters, letters.length]] });
      }
      if (tail) addCopy(tail, end);
    });
    first = end;
  });
  return extras;
}
