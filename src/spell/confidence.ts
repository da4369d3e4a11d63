// How far to trust a correction. The channel's odds are right about typos, but know nothing of names or of loanwords.
import { endsWrongly } from "../text/fit.ts";
import type { LanguageProfile } from "../text/language.ts";
import { shareOfBest, type Verdict } from "./judge.ts";
import type { Role } from "./parts.ts";

/** In bits of doubt. Two names that differ by a letter are often both right, and so are two foreign words. */
const CAUTION: Record<Role, number> = { word: 0, opening: 6, name: 14 };

/** The chance that a form is wrong and its first rival was meant, given its doubt less the channel's own caution. */
export function confidenceIn(verdict: Verdict, doubt: number, role: Role, language: LanguageProfile): number {
  const [best] = verdict.rivals;
  if (!best || best.form === verdict.form.replaceAll("'", "")) return 0;
  const isForeign = endsWrongly(best.form, language);
  return shareOfBest(verdict) / (1 + 2 ** (CAUTION[isForeign ? "name" : role] - doubt));
}
