// Translation memories in TMX 1.4, and in the earlier versions that write `lang` for `xml:lang`.
import { SaxesParser } from "saxes";
import { IzwiError } from "../../core/errors.ts";
import { type Bitext, type LanguagePair, onOneLine } from "./bitext.ts";
import { chooseLanguages, shortCode } from "./language-names.ts";

/** These hold the formatting codes of the translated file, not its text. */
const NATIVE_CODE = new Set(["bpt", "ept", "it", "ph", "ut"]);
/** A code that stands between words. */
const BREAK = /^\s*(<br\b|\\(par|line|tab)\b)/i;

/** Gathers translation units from XML given a piece at a time. It reads no DTD, so it fetches nothing. */
export class TmxReader {
  private readonly parser = new SaxesParser();
  /** For each language, its segment in each unit that has one. */
  private readonly segments = new Map<string, string[]>();
  private readonly codes = new Map<string, string>();
  private sourceLanguage: string | undefined;
  private units = 0;
  private language = "";
  private segment: string | undefined;
  private codeDepth = 0;
  private hasRoot = false;

  constructor() {
    const { parser } = this;
    parser.on("opentag", ({ name, attributes }) => this.open(name, attributes));
    parser.on("closetag", ({ name }) => this.close(name));
    parser.on("text", (text) => this.add(text));
    parser.on("cdata", (text) => this.add(text));
    parser.on("error", ({ message }) =>
      this.fail(`this is not well-formed XML (${message.replace(/^\d+:\d+: |\.$/g, "")}); mend it, or export it again`),
    );
  }

  write(xml: string): void {
    this.parser.write(xml);
  }

  /** A pair for each unit that has either language. */
  finish(pair: LanguagePair): Bitext {
    this.parser.close();
    const bitext: Bitext = { source: [], target: [] };
    if (this.segments.size === 0) return bitext;
    const found = [...this.segments.keys()].sort((a, b) => +(b === this.sourceLanguage) - +(a === this.sourceLanguage));
    const [sourceLang, targetLang] = chooseLanguages(found, pair);
    const [source, target] = [sourceLang, targetLang].map((code) => this.segments.get(code) as string[]);
    for (let unit = 0; unit < this.units; unit++) {
      if (source[unit] === undefined && target[unit] === undefined) continue;
      bitext.source.push(source[unit] ?? "");
      bitext.target.push(target[unit] ?? "");
    }
    return { ...bitext, sourceLang, targetLang };
  }

  private open(name: string, attributes: Record<string, string>): void {
    if (!this.hasRoot && name !== "tmx") this.fail(`this XML is <${name}>, not TMX; export it as TMX`);
    this.hasRoot = true;
    if (this.segment !== undefined) this.codeDepth += +NATIVE_CODE.has(name);
    else if (name === "seg") this.segment = "";
    else if (name === "tu") this.units++;
    else if (name === "header" && attributes.srclang) this.sourceLanguage = shortCode(attributes.srclang);
    else if (name === "tuv") {
      const tag =
        attributes["xml:lang"] || attributes.lang || this.fail("this <tuv> has no language; give it xml:lang");
      this.language = this.codes.get(tag) ?? shortCode(tag);
      this.codes.set(tag, this.language);
    }
  }

  private add(text: string): void {
    if (this.segment !== undefined) this.segment += this.codeDepth === 0 ? text : BREAK.test(text) ? " " : "";
  }

  private close(name: string): void {
    if (this.segment === undefined) return;
    this.codeDepth -= +NATIVE_CODE.has(name);
    if (name !== "seg") return;
    const column = this.segments.get(this.language) ?? [];
    column[this.units - 1] ??= onOneLine(this.segment).trim();
    this.segments.set(this.language, column);
    this.segment = undefined;
  }

  private fail(reason: string): never {
    throw new IzwiError(reason, { line: this.parser.line });
  }
}
