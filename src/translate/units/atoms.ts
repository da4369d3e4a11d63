import { withRoom } from "../../core/arrays.ts";
import { type SourceToken, TOKEN_START } from "./source.ts";

const encoder = new TextEncoder();
export const SPACE = 32;

/** Source tokens in a row, as flat arrays. Each array has one more entry than there are atoms. */
export interface Atoms {
  count: number;
  /** The look-up forms in UTF-8, with a space before each token and after the last. */
  bytes: Uint8Array;
  /** Where each atom begins in `bytes`; a token's first atom begins with the space. */
  offsets: Int32Array;
  flags: Uint8Array;
  /** The token that each atom is in. */
  tokens: Int32Array;
}

export function atomsOf(tokens: readonly SourceToken[]): Atoms {
  const count = tokens.reduce((total, { atoms }) => total + atoms.length, 0);
  const offsets = new Int32Array(count + 1);
  const flags = new Uint8Array(count + 1);
  const owners = new Int32Array(count + 1);
  let bytes = new Uint8Array(4 * count + 1);
  let atom = 0;
  let written = 0;
  tokens.forEach((token, index) => {
    for (const { letters, flags: own } of token.atoms) {
      bytes = withRoom(bytes, written + 3 * letters.length + 2);
      offsets[atom] = written;
      flags[atom] = own;
      owners[atom++] = index;
      if (own & TOKEN_START) bytes[written++] = SPACE;
      written = append(letters, bytes, written);
    }
  });
  offsets[count] = written;
  flags[count] = 0xff;
  owners[count] = tokens.length;
  bytes[written] = SPACE;
  return { count, bytes: bytes.subarray(0, written + 1), offsets, flags, tokens: owners };
}

function append(letters: string, bytes: Uint8Array, start: number): number {
  for (let at = 0; at < letters.length; at++) {
    const code = letters.charCodeAt(at);
    if (code >= 0x80) return start + encoder.encodeInto(letters, bytes.subarray(start)).written;
    bytes[start + at] = code;
  }
  return start + letters.length;
}

/** Where the letters of a phrase that stops before `atom` end. They take in the space that ends a token. */
export const endOfPhrase = ({ offsets, flags }: Atoms, atom: number): number =>
  offsets[atom] + (flags[atom] & TOKEN_START ? 1 : 0);

/** How many tokens some atoms touch. */
export const wordsIn = ({ tokens }: Atoms, start: number, end: number): number => tokens[end - 1] - tokens[start] + 1;
