import { escapeUTF8 } from "entities/escape";
import type { Bitext, LanguagePair } from "./bitext.ts";
import { shortCode } from "./language-names.ts";
import { tsvRow } from "./tsv.ts";

const NOT_XML = /[^\P{Cc}\t]|[\p{Cs}\ufffe\uffff]/gu;

export function* formatTsv({ source, target }: Bitext): Generator<string> {
  for (const [index, sentence] of source.entries()) yield `${tsvRow([sentence, target[index]])}\n`;
}

/** TMX 1.4, a piece at a time, to be saved as UTF-8. */
export function* formatTmx({ source, target }: Bitext, languages: Required<LanguagePair>): Generator<string> {
  const [from, to] = [languages.sourceLang, languages.targetLang].map((name) => escapeUTF8(shortCode(name)));
  const variant = (language: string, text: string) =>
    `      <tuv xml:lang="${language}"><seg>${escapeUTF8(text.replace(NOT_XML, ""))}</seg></tuv>\n`;
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n';
  yield '  <header creationtool="izwi" creationtoolversion="1" segtype="sentence" o-tmf="izwi"';
  yield ` adminlang="en" srclang="${from}" datatype="plaintext"/>\n  <body>\n`;
  for (const [index, sentence] of source.entries()) {
    yield `    <tu>\n${variant(from, sentence)}${variant(to, target[index])}    </tu>\n`;
  }
  yield "  </body>\n</tmx>\n";
}
