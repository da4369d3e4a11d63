import { IzwiError } from "../../core/errors.ts";
import { languageProfile } from "../../text/language.ts";
import type { LanguagePair } from "./bitext.ts";

const CODE = /^[a-z]{2,3}$/;

/** One code for all the ways to name a language, and the one that TMX asks for: `zu` for zul, zu-ZA and isiZulu. */
export function shortCode(name: string): string {
  const { code } = languageProfile(name);
  return CODE.test(code) ? new Intl.Locale(code).language : code;
}

/** In lower case, or the code itself if the language is unknown. */
export function englishName(code: string): string {
  const name = CODE.test(code) ? new Intl.DisplayNames("en", { type: "language" }).of(code) : code;
  return (name ?? code).toLowerCase();
}

/** The source and the target among a file's short codes. Of two, those not asked for are taken in their order. */
export function chooseLanguages(found: readonly string[], { sourceLang, targetLang }: LanguagePair): string[] {
  const mend = `its languages are ${found.join(", ")}; name two of them with --source-lang and --target-lang`;
  const asked = [sourceLang, targetLang].map((name) => name && shortCode(name));
  const absent = asked.find((code) => code && !found.includes(code));
  if (absent) throw new IzwiError(`it has no text in ${absent}: ${mend}`);
  const others = found.filter((code) => !asked.includes(code));
  const [source, target] = asked.map((code) => code || (found.length === 2 ? others.shift() : undefined));
  if (!source || !target || source === target) throw new IzwiError(mend);
  return [source, target];
}
