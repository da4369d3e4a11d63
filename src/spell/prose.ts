// Tells prose from what only looks like it: code, markup, paths, and the halves of a word broken at a line's end.

/** A longer row of tildes with no label is taken for a divider. */
const FENCE = /^[ \t>]{0,16}(?:(?:[-*+]|\d{1,9}[.)])[ \t]{1,4}){0,4}(`{3,}|~{3,})([^`]*)$/;
const LONGEST_BARE_TILDES = 5;
const OPENS_RAW_HTML = /<(script|style|pre|code)(?=[\s>])|<!--/i;
const NOT_PROSE = new RegExp(
  [
    // Code spans.
    "(?<!`)(`{1,4})[^`].{0,2000}?(?<!`)\\1(?!`)",
    // Link targets, references, footnote marks and their definitions.
    String.raw`\]\((?:<[^<>]{0,2000}>|[^\s)]{1,2000})|\]\[[^[\]]{1,200}\]|\[\^[^\s[\]]{1,200}\]|^ {0,3}\[[^[\]]{1,200}\]:\s{0,9}\S{1,2000}`,
    // Tags, attributes and entities.
    String.raw`<\/?[a-zA-Z][\w:-]{0,60}(?:\s[^<>=]{1,60}=[^<>]{0,2000})?\s?\/?>|(?<![\w:-])[\w:-]{1,60}="[^"]{0,2000}"|&[a-z]{2,8};`,
  ].join("|"),
  "g",
);
const MAY_HAVE_MARKUP = /[`\]<&=]/;
/** Paths, file names and identifiers. One slash between words, as in kanye/noma, is prose. */
const MACHINE_NAME =
  /\\|^[("'“‘]?[.~]{0,2}\/|\/[^/]*\/|[\p{L}\p{N}]_+[\p{L}\p{N}]|[\p{L}\p{N}]\.[a-z]{2,4}(?![\p{L}\p{N}])|\p{L}\.\p{L}+\//u;
const MAY_HAVE_MACHINE_NAME = /[\\/_]|\.[a-z]/;
const UNCLOSED_CODE = /(?<!\S)`[^\s`][^`]*$/;
const BROKEN_WORD = /(?<![\p{L}\p{M}])[\p{L}\p{M}]{1,64}[-\u00ad\u2010]\s{0,9}$/u;

const blank = (text: string) => " ".repeat(text.length);

/** Takes a text's lines in order, and gives each with spaces in place of all that is not prose. */
export class Prose {
  /** The line that opened a fence or raw HTML which is still open. */
  openSince: number | undefined;
  private fence: string | undefined;
  private endOfHtml: string | undefined;
  /** What the line before left unfinished. */
  private runsOn: RegExp | undefined;

  of(line: string, number: number): string {
    const prose = this.isFenced(line) ? "" : this.inline(this.withoutRawHtml(line));
    this.openSince = (this.fence ?? this.endOfHtml) ? (this.openSince ?? number) : undefined;
    return prose;
  }

  private isFenced(line: string): boolean {
    const [, fence, label] = (this.endOfHtml === undefined && line.match(FENCE)) || [];
    const wasOpen = this.fence !== undefined;
    if (fence === undefined) return wasOpen;
    const isBare = label.trim() === "";
    if (this.fence === undefined) {
      if (!(isBare && fence[0] === "~" && fence.length > LONGEST_BARE_TILDES)) this.fence = fence;
    } else if (isBare && fence.startsWith(this.fence)) this.fence = undefined;
    return true;
  }

  private withoutRawHtml(line: string): string {
    if (this.endOfHtml === undefined && !line.includes("<")) return line;
    let prose = "";
    while (prose.length < line.length) {
      const rest = line.slice(prose.length);
      if (this.endOfHtml === undefined) {
        const opening = OPENS_RAW_HTML.exec(rest);
        if (!opening) return prose + rest;
        // A tag in a code span is only mentioned.
        const isMentioned = rest[opening.index - 1] === "`";
        prose += rest.slice(0, opening.index + +isMentioned);
        if (!isMentioned) this.endOfHtml = opening[1] ? `</${opening[1]}>` : "-->";
      } else {
        const closing = new RegExp(this.endOfHtml, "i").exec(rest);
        prose += blank(closing ? rest.slice(0, closing.index + closing[0].length) : rest);
        if (closing) this.endOfHtml = undefined;
      }
    }
    return prose;
  }

  private inline(line: string): string {
    let prose = this.runsOn ? line.replace(this.runsOn, blank) : line;
    if (MAY_HAVE_MARKUP.test(prose)) prose = prose.replace(NOT_PROSE, blank);
    if (MAY_HAVE_MACHINE_NAME.test(prose))
      prose = prose.replace(/\S+/g, (text) => (MACHINE_NAME.test(text) ? blank(text) : text));
    const unclosed = prose.includes("`") ? UNCLOSED_CODE.exec(prose) : null;
    const tail = prose.slice(-80);
    const unfinished = unclosed ?? BROKEN_WORD.exec(tail);
    this.runsOn = unfinished ? (unclosed ? /^[^`]*`/ : /^\s*[\p{L}\p{M}]+/u) : undefined;
    return unfinished ? prose.slice(0, -unfinished[0].length) : prose;
  }
}
