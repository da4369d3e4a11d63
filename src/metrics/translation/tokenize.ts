// The measures' own tokenisers. They follow the standards to the letter, so they share nothing with text/tokens.ts.

/** White space as Python has it: unlike `\s`, with U+001C to U+001F and U+0085, and without U+FEFF. */
const SPACES = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const WORD = new RegExp(`[^${SPACES}]+`, "g");
const SPACE = new RegExp(`[${SPACES}]`);

/** All ASCII punctuation but the apostrophe, comma, hyphen and full stop. */
const SYMBOL = /[!-&(-+/:-@[-`{-~]/g;

export const splitWords = (line: string): string[] => line.match(WORD) ?? [];

/** The tokens that BLEU counts: those of the mteval-v13a script. */
export function tokenize13a(line: string): string[] {
  let end = line.length;
  while (end > 0 && SPACE.test(line[end - 1])) end--;
  let text = line.slice(0, end).replaceAll("<skipped>", "").replaceAll("-\n", "");
  if (text.includes("&")) {
    text = text.replaceAll("&quot;", '"').replaceAll("&amp;", "&").replaceAll("&lt;", "<").replaceAll("&gt;", ">");
  }
  // Each rule consumes the neighbour that it looks at, which shows in a run such as `..5`.
  return splitWords(
    ` ${text} `
      .replace(SYMBOL, " $& ")
      .replace(/(\D)([.,])/g, "$1 $2 ")
      .replace(/([.,])(\D)/g, " $1 $2")
      .replace(/(\d)-/g, "$1 - "),
  );
}

/** The code points that chrF counts: all but white space. */
export function lettersOf(line: string): Int32Array {
  const text = splitWords(line).join("");
  const letters = new Int32Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const letter = text.codePointAt(at) as number;
    letters[length++] = letter;
    if (letter > 0xffff) at++;
  }
  return letters.subarray(0, length);
}

/** Numbers the words of a sentence's references from 1. Every other word is 0, and matches nothing. */
export class ReferenceWords {
  readonly references: Int32Array[];
  private readonly ids = new Map<string, number>();

  constructor(references: readonly (readonly string[])[]) {
    for (const words of references) {
      for (const word of words) if (!this.ids.has(word)) this.ids.set(word, this.ids.size + 1);
    }
    this.references = references.map((words) => this.encode(words));
  }

  idOf(word: string): number {
    return this.ids.get(word) ?? 0;
  }

  encode(words: readonly string[]): Int32Array {
    const ids = new Int32Array(words.length);
    for (let at = 0; at < words.length; at++) ids[at] = this.idOf(words[at]);
    return ids;
  }
}
