// What tokens, look-up forms and syllables need to know of a character, worked out once for each.

export const SPACE = 1;
export const LOWER = 2;
export const UPPER = 4;
export const DIGIT = 8;
/** A combining mark. */
const MARK = 16;
/** A soft hyphen, a zero-width character, a byte order mark or another format character. */
export const INVISIBLE = 32;
export const APOSTROPHE = 64;
export const HYPHEN = 128;
const OTHER = 256;

/** Letters without case count as lower case. */
export const LETTER = LOWER | UPPER;
/** What goes with the character before it. */
export const ATTACHED = MARK | INVISIBLE;

const CLASSES: [number, RegExp][] = [
  [SPACE, /\p{White_Space}/u],
  [APOSTROPHE, /['’ʼ‘]/],
  [HYPHEN, /[-\u2010\u2011]/],
  [UPPER, /[\p{Lu}\p{Lt}]/u],
  [LOWER, /\p{L}/u],
  [DIGIT, /\p{Nd}/u],
  [MARK, /\p{M}/u],
  [INVISIBLE, /\p{Cf}/u],
];

const classes = new Uint16Array(0x110000);

function classify(point: number): number {
  const character = String.fromCodePoint(point);
  classes[point] = CLASSES.find(([, pattern]) => pattern.test(character))?.[0] ?? OTHER;
  return classes[point];
}

const isLowSurrogate = (unit: number) => (unit & 0xfc00) === 0xdc00;
const isHighSurrogate = (unit: number) => (unit & 0xfc00) === 0xd800;

/** Whether an offset is between the two halves of a character. */
export const splitsPair = (text: string, at: number): boolean =>
  isLowSurrogate(text.charCodeAt(at)) && isHighSurrogate(text.charCodeAt(at - 1));

/** The class of the character at an offset, the same for both halves of a surrogate pair. Outside the text is SPACE. */
export function classAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return SPACE;
  let point = text.charCodeAt(at);
  if (point >= 0xd800) point = text.codePointAt(splitsPair(text, at) ? at - 1 : at) ?? point;
  return classes[point] || classify(point);
}

/** The first offset from `at` whose character is of none of the classes, or the end of the text. */
export function skip(text: string, at: number, wanted: number): number {
  let end = at;
  while (end < text.length && classAt(text, end) & wanted) end++;
  return end;
}

/** Where the character that begins at `at` ends, with what is attached to it. */
export const endOfCharacter = (text: string, at: number): number =>
  skip(text, splitsPair(text, at + 1) ? at + 2 : at + 1, ATTACHED);
