// How a unit's name shows where in its word it stands, in the four styles of speech recognisers (Smit et al. 2017):
//
//   right     ngi+ ya+ bonga        both      ngi+ +ya+ +bonga
//   left      ngi +ya +bonga        boundary  <w> ngi ya bonga <w>

export const MARK_STYLES = ["right", "left", "both", "boundary"] as const;
/** "none" suits only a model whose lines are single words. */
export type Marks = (typeof MARK_STYLES)[number] | "none";

export const WORD_BOUNDARY = "<w>";
export const UNKNOWN_NAME = "<unk>";
export const START_NAME = "<s>";
export const END_NAME = "</s>";

const MARK = "+";
/** A quick test that spares nearly all pieces the slower one. */
const MAY_NEED_ESCAPE = /[+&<]/;
const NEEDS_ESCAPE = /\+|&(?=#)|^<(?=.*>$)/g;

const marksLeft = (marks: Marks) => marks === "left" || marks === "both";
const marksRight = (marks: Marks) => marks === "right" || marks === "both";

export function unitName(piece: string, isFirst: boolean, isLast: boolean, marks: Marks): string {
  const escaped = !MAY_NEED_ESCAPE.test(piece)
    ? piece
    : piece.replace(NEEDS_ESCAPE, (character) => `&#${character.charCodeAt(0)};`);
  return (marksLeft(marks) && !isFirst ? MARK : "") + escaped + (marksRight(marks) && !isLast ? MARK : "");
}

/** A unit's text, with a space on the side where its name says that a word starts or ends. */
export function unitText(name: string, marks: Marks): string {
  if (name === WORD_BOUNDARY) return " ";
  const piece = name.replaceAll(MARK, "").replace(/&#(43|38|60);/g, (_, code) => String.fromCharCode(code));
  if (marks === "left") return name.startsWith(MARK) ? piece : ` ${piece}`;
  return marksRight(marks) && !name.endsWith(MARK) ? `${piece} ` : piece;
}

/** The style that a list of units seems to have. Some words have a MARK of their own, so a few prove nothing. */
export function marksOf(names: readonly string[]): Marks {
  if (names.includes(WORD_BOUNDARY)) return "boundary";
  const isCommon = (marked: string[]) => marked.length > names.length / 10;
  const left = isCommon(names.filter((name) => name.startsWith(MARK)));
  const right = isCommon(names.filter((name) => name.endsWith(MARK)));
  return left ? (right ? "both" : "left") : right ? "right" : "none";
}
