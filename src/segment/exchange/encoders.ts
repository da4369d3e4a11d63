import { Heap } from "../../core/heap.ts";
import { PairTable } from "../../core/pair-table.ts";
import { PieceSearch } from "./piece-search.ts";
import type { BpePieces, Pieces, UnigramPieces } from "./tokenizer.ts";

/** Gives the pieces of some prepared text. A character that the vocabulary lacks is a piece too. */
export type Encoder = (text: string) => string[];

/** How far below the worst piece both tools score an unknown character. */
const UNKNOWN_PENALTY = 10;
const NO_PIECE = -1;

export const encoderOf = (model: Pieces): Encoder =>
  model.method === "unigram" ? unigramEncoder(model) : bpeEncoder(model);

function unigramEncoder({ pieces, scores }: UnigramPieces): Encoder {
  const search = new PieceSearch(pieces);
  const unknown = scores.reduce((least, score) => Math.min(least, score), 0) - UNKNOWN_PENALTY;
  const byLabel = new Float64Array(search.labels.size + 1).fill(unknown);
  pieces.forEach((piece, index) => {
    byLabel[search.labels.get(piece) as number] = scores[index];
  });
  return (text) => {
    const characters = [...text];
    const labels = search.best(search.spell(text), byLabel);
    return labels.map((label) => characters.splice(-search.lengthOf(label)).join("")).reverse();
  };
}

function bpeEncoder({ pieces, merges }: BpePieces): Encoder {
  const ids = new Map(pieces.map((piece, id) => [piece, id]));
  const idOf = (piece: string) => ids.get(piece) ?? NO_PIECE;
  const products = Int32Array.from(merges, ([left, right]) => idOf(left + right));
  const ranks = new PairTable(merges.length);
  for (const [index, [left, right]] of merges.entries()) ranks.add(idOf(left), idOf(right), index + 1);
  const queue = new Heap();
  return (text) => {
    const characters = [...text];
    const nexts = mergeAll(characters.map(idOf), ranks, products, queue);
    const found: string[] = [];
    for (let at = 0; at < characters.length; at = nexts[at]) found.push(characters.slice(at, nexts[at]).join(""));
    return found;
  };
}

/** Makes the earliest merge, leftmost, until none is left. Gives, where a piece begins, where the next one does. */
function mergeAll(pieces: number[], ranks: PairTable, products: Int32Array, queue: Heap): number[] {
  const { length } = pieces;
  const nexts = pieces.map((_, at) => at + 1);
  const previous = pieces.map((_, at) => at - 1);
  const rankAt = (at: number) => (at >= 0 && nexts[at] < length ? ranks.get(pieces[at], pieces[nexts[at]]) : 0);
  const priorityAt = (at: number) => -(rankAt(at) * length + at);
  const offer = (at: number) => rankAt(at) > 0 && queue.push(at, priorityAt(at));
  for (let at = 0; at < length; at++) offer(at);
  while (queue.size > 0) {
    const priority = queue.topPriority;
    const at = queue.pop();
    const isStale = priority !== priorityAt(at);
    if (isStale) continue;
    pieces[at] = products[rankAt(at) - 1];
    pieces[nexts[at]] = NO_PIECE;
    nexts[at] = nexts[nexts[at]];
    previous[nexts[at]] = at;
    offer(previous[at]);
    offer(at);
  }
  return nexts;
}
