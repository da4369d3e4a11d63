import { IzwiError } from "../core/errors.ts";

export const DEFAULT_SEPARATOR = "@@ ";

/**
 * Marks cuts in a line so that they can be taken out again, whatever the line holds. Read from the left, the separator
 * twice stands for itself, and once for a cut.
 */
export class Separator {
  readonly text: string;
  private readonly onceOrTwice: RegExp;

  constructor(text = DEFAULT_SEPARATOR) {
    if (!/^[^\r\n\p{Surrogate}]+$/u.test(text)) {
      throw new IzwiError('the separator must be one or more characters on one line, such as "@@ " or "|"');
    }
    this.text = text;
    const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    this.onceOrTwice = new RegExp(`${pattern}(${pattern})?`, "g");
  }

  /** The line with the separator at each cut, except where it would run into the line's own text and be misread. */
  insert(line: string, cuts: readonly number[]): string {
    const { text } = this;
    let marked = "";
    let next = 0;
    let start = 0;
    for (;;) {
      const literal = line.indexOf(text, start);
      const end = literal < 0 ? line.length : literal;
      for (; next < cuts.length && cuts[next] < end; next++) {
        if (cuts[next] < start || this.overlaps(line, start, cuts[next])) continue;
        marked += line.slice(start, cuts[next]) + text;
        start = cuts[next];
      }
      marked += line.slice(start, end);
      if (literal < 0) return marked;
      marked += text + text;
      start = literal + text.length;
    }
  }

  /** Pieces with the separator between them. */
  join(pieces: readonly string[]): string {
    return pieces.map((piece) => this.insert(piece, [])).join(this.text);
  }

  remove(marked: string): string {
    return marked.replace(this.onceOrTwice, "$1");
  }

  /** Whether a separator at `cut` would seem to begin earlier, as "@@" does after "@". */
  private overlaps(line: string, start: number, cut: number): boolean {
    const before = line.slice(Math.max(start, cut - this.text.length + 1), cut);
    return (before + this.text).indexOf(this.text) < before.length;
  }
}
