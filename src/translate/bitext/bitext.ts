import { IzwiError } from "../../core/errors.ts";

/** Sentences and their translations: `source[i]` goes with `target[i]`. A side may be empty, and holds no line break. It has languages if its file names them. */
export interface Bitext extends LanguagePair {
  source: string[];
  target: string[];
}

/** Codes such as `zul`, `zu` or `zu-ZA`. */
export interface LanguagePair {
  sourceLang?: string;
  targetLang?: string;
}

const LINE_BREAK = /[\n-\r\u0085\u2028\u2029]/;

export function onOneLine(text: string): string {
  if (!LINE_BREAK.test(text)) return text;
  const lines = text.split(LINE_BREAK).map((line) => line.trim());
  return lines.filter(Boolean).join(" ");
}

export function requireEqualSides({ source, target }: Bitext): void {
  if (source.length === target.length) return;
  throw new IzwiError(`the source has ${source.length} sentences and the target has ${target.length}; they must match`);
}
