import { withRoom } from "../../core/arrays.ts";
import { PairTable } from "../../core/pair-table.ts";
import { scramble } from "../../core/random.ts";
import { LINE_END } from "../../text/scanner.ts";

/** The contexts that the cache knows: the word so far, that with the word before, and then so many units. */
export const LENGTHS = [1, 2, 3, 5, 8];
export const CONTEXTS = 2 + LENGTHS.length;
export const NONE = -1;

/** Whole lines of units. `links[CONTEXTS * at + kind]` is the latest earlier position with the same context of that kind. */
export interface LinkedText {
  units: Int32Array;
  links: Int32Array;
}

const extend = (hash: number, form: number) => scramble(Math.imul(hash, 0x9e3779b1) + form);
/** No word's hash covers more units, so that a very long one takes no longer for each. */
const LONGEST_WORD = 24;

/** Hashes of each kind of context before a position. None reaches into the line before. */
function hashContexts(units: Int32Array, at: number, forms: Int32Array, hashes: Int32Array): void {
  let hash = 1;
  let words = 0;
  let kind = 2;
  for (let back = 1; kind < CONTEXTS || words < 2; back++) {
    const unit = back > at ? LINE_END : units[at - back];
    if (words < 2 && (forms[unit] < 0 || back > LONGEST_WORD)) hashes[words++] = hash;
    hash = extend(hash, forms[unit]);
    if (unit === LINE_END) {
      hashes.fill(hash, words, 2).fill(hash, kind, CONTEXTS);
      return;
    }
    if (back === LENGTHS[kind - 2]) hashes[kind++] = hash;
  }
}

/** A text that grows, and links each position to the last one that had the same context. */
export class Repeats implements LinkedText {
  units = new Int32Array(256);
  links = new Int32Array(256 * CONTEXTS);
  /** The positions before this one are linked. */
  length = 0;
  private readonly forms: Int32Array;
  /** By kind and hash: the latest position, plus 2, since the table cannot hold 0. */
  private readonly latest = new PairTable(1024);
  private readonly hashes = new Int32Array(CONTEXTS);

  constructor(forms: Int32Array) {
    this.forms = forms;
  }

  push(unit: number): void {
    const { hashes } = this;
    const at = this.length++;
    this.units = withRoom(this.units, this.length);
    this.links = withRoom(this.links, CONTEXTS * this.length);
    this.units[at] = unit;
    hashContexts(this.units, at, this.forms, hashes);
    for (let kind = 0; kind < CONTEXTS; kind++)
      this.links[CONTEXTS * at + kind] = Math.max(NONE, this.latest.swap(kind, hashes[kind], at + 2) - 2);
  }

  append(units: Int32Array): void {
    for (let at = 0; at < units.length; at++) this.push(units[at]);
  }

  /** Takes back the latest `push`. */
  pop(): void {
    const at = --this.length;
    hashContexts(this.units, at, this.forms, this.hashes);
    for (let kind = 0; kind < CONTEXTS; kind++)
      this.latest.swap(kind, this.hashes[kind], this.links[CONTEXTS * at + kind] + 2);
  }

  /** The links as they would be if the text began at `offset`. */
  linksFrom(offset: number): Int32Array {
    const links = this.links.slice(0, CONTEXTS * this.length);
    for (let at = 0; at < links.length; at++) if (links[at] !== NONE) links[at] += offset;
    return links;
  }

  clear(): void {
    this.length = 0;
    this.latest.clear();
  }
}

export function linked(units: Int32Array, forms: Int32Array): Repeats {
  const text = new Repeats(forms);
  text.append(units);
  return text;
}
