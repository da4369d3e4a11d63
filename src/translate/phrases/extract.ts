// Finds the phrase pairs that agree with a word alignment (Och and Ney 2004), on every path at once.

import { withRoom } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { PairTable } from "../../core/pair-table.ts";
import { extendHash } from "../../core/rolling-hash.ts";
import { HASH_START, hashStep } from "../../core/vocabulary.ts";
import { lineStartsOf } from "../../text/scanner.ts";
import { JUMP, MONOTONE, SWAP } from "../features.ts";
import { type Atoms, endOfPhrase, wordsIn } from "../units/atoms.ts";
import { TOKEN_START } from "../units/source.ts";
import { type AlignedText, type LinkedPath, UNLINKED } from "./linked.ts";
import {
  ATOM,
  DETAILS,
  detailsOf,
  type GroupedOccurrences,
  groupBySource,
  HALF_VOTE,
  type Occurrences,
  ONE_VOTER,
  PHRASE,
  POSITION,
  targetLengthIn,
  WIDTH,
} from "./occurrences.ts";
import { verbatimTotals } from "./stretches.ts";
import { mayBePhrase } from "./table.ts";

export interface PhraseLimits {
  /** The most source tokens that a phrase may touch. */
  words: number;
  /** The most pieces of one path that it may have. */
  pieces: number;
}

const MOST_TARGET_UNITS = 24;
/** Unlinked target units that a phrase may take in at each edge. */
const MOST_UNLINKED = 2;
/** In bytes: the longest piece of a word that may be translated by nothing, and the shortest that may be its stem. */
const LONGEST_OMISSION = 5;
const SHORTEST_STEM = 4;
const LINES_AT_ONCE = 1024;

export async function extractPhrases(text: AlignedText, limits: PhraseLimits, job: Job): Promise<GroupedOccurrences> {
  const { source, target } = text;
  const extractor = new Extractor(text, limits);
  const { firstAtoms } = source;
  const firstPositions = lineStartsOf(target.ids);
  const lines = firstAtoms.length - 1;
  for (let line = 0; line < lines; line++) {
    if (line % LINES_AT_ONCE === 0) await checkpoint(job, "extracting phrases", line, lines);
    extractor.extractLine(firstAtoms[line], firstAtoms[line + 1], firstPositions[line], firstPositions[line + 1] - 1);
  }
  return groupBySource(extractor);
}

class Extractor implements Occurrences {
  count = 0;
  fields: Int32Array;
  sourceCount = 0;
  sightings = new Int32Array(1024);
  private readonly atoms: Atoms;
  private readonly paths: readonly LinkedPath[];
  private readonly verbatim: ReturnType<typeof verbatimTotals>;
  private readonly limits: PhraseLimits;
  /** By two hashes of their letters. */
  private readonly sources: PairTable;
  /** For each path, of the span in hand: its first and last linked target position, and its pieces. */
  private readonly lows: Int32Array;
  private readonly highs: Int32Array;
  private readonly pieces: Int32Array;
  private lineStart = 0;
  private lineEnd = 0;
  private targetStart = 0;
  private targetEnd = 0;

  constructor(text: AlignedText, limits: PhraseLimits) {
    const { paths } = text;
    const { atoms } = text.source;
    this.verbatim = verbatimTotals(text);
    this.atoms = atoms;
    this.paths = paths;
    this.limits = limits;
    // Room that is never touched costs nothing.
    this.fields = new Int32Array(8 * WIDTH * atoms.count);
    this.sources = new PairTable(atoms.count);
    [this.lows, this.highs, this.pieces] = Array.from({ length: 3 }, () => new Int32Array(paths.length));
  }

  extractLine(lineStart: number, lineEnd: number, targetStart: number, targetEnd: number): void {
    this.lineStart = lineStart;
    this.lineEnd = lineEnd;
    this.targetStart = targetStart;
    this.targetEnd = targetEnd;
    for (let start = lineStart; start < lineEnd; start++) this.extractFrom(start);
  }

  private extractFrom(start: number): void {
    const { atoms, paths, lows, highs, pieces, limits } = this;
    const { flags } = atoms;
    // A bit for each path: those that may vote on spans from here, and those of them that may yet find a pair.
    let open = flags[start] & ((1 << paths.length) - 1);
    let hopeful = open;
    for (let path = 0; path < paths.length; path++) {
      lows[path] = this.targetEnd;
      highs[path] = UNLINKED;
      pieces[path] = 0;
    }
    for (let end = start + 1; end <= this.lineEnd; end++) {
      const words = wordsIn(atoms, start, end);
      const mayBe = mayBePhrase(atoms, start, end);
      // Past the end of a token where no phrase may end, there is none.
      if (words > limits.words || (words > 1 && !(open & hopeful)) || (!mayBe && flags[end] & TOKEN_START)) return;
      const first = this.count;
      let voters = 0;
      for (let path = 0, bit = 1; path < paths.length; path++, bit <<= 1) {
        if (!(open & bit)) continue;
        if (flags[end - 1] & bit) {
          if (++pieces[path] > limits.pieces) open ^= bit;
          const target = paths[path].firstTargets[end - 1];
          if (target !== UNLINKED) {
            lows[path] = Math.min(lows[path], target);
            highs[path] = Math.max(highs[path], paths[path].lastTargets[end - 1]);
          }
        }
        if (!mayBe || !(open & flags[end] & bit)) continue;
        voters++;
        if (hopeful & bit && !this.extractSpan(path, start, end, first, words === 1)) hopeful ^= bit;
      }
      if (this.count > first || (words === 1 && voters > 0)) this.finishSpan(start, end, first, voters);
    }
  }

  /** Numbers a span's letters, and completes its pairs, which are listed from `first` on. */
  private finishSpan(start: number, end: number, first: number, voters: number): void {
    const { atoms, fields } = this;
    let hash = HASH_START;
    let check = 0;
    for (let at = atoms.offsets[start], last = endOfPhrase(atoms, end); at < last; at++) {
      hash = hashStep(hash, atoms.bytes[at]);
      check = extendHash(check, atoms.bytes[at]);
    }
    const source = this.sources.add(hash, check, this.sourceCount + 1) - 1;
    if (source === this.sourceCount && ++this.sourceCount > this.sightings.length) {
      this.sightings = withRoom(this.sightings, this.sourceCount);
    }
    if (wordsIn(atoms, start, end) === 1) this.sightings[source]++;
    for (let at = WIDTH * first; at < WIDTH * this.count; at += WIDTH) {
      fields[at + PHRASE] = source;
      fields[at + DETAILS] += voters * ONE_VOTER;
    }
  }

  /**
   * Votes for the pairs that one path gives a span. Those of other paths are listed from `first` on. Says whether a
   * longer span could have any.
   */
  private extractSpan(path: number, start: number, end: number, first: number, isInOneWord: boolean): boolean {
    const linked = this.paths[path];
    const { firstAtoms, endAtoms } = linked;
    const low = this.lows[path];
    const high = this.highs[path] + 1;
    const { tokens, offsets } = this.atoms;
    if (high === 0) {
      const isAffix = isInOneWord && endOfPhrase(this.atoms, end) - offsets[start] <= LONGEST_OMISSION;
      if (isAffix) this.vote(linked, first, start, end, 0, 0, 2 * HALF_VOTE);
      return true;
    }
    if (high - low > MOST_TARGET_UNITS) return false;
    let earliest = start;
    let latest = end;
    for (let at = low; at < high; at++) {
      if (firstAtoms[at] === UNLINKED) continue;
      earliest = Math.min(earliest, firstAtoms[at]);
      latest = Math.max(latest, endAtoms[at]);
    }
    if (earliest < start || latest > end) {
      // A stem shares its word's links with the affixes, and must still be of use behind others. It gets half a vote.
      const isStem = tokens[earliest] === tokens[latest - 1] && offsets[end] - offsets[start] >= SHORTEST_STEM;
      if (isStem) this.vote(linked, first, start, end, low, high, HALF_VOTE);
      return earliest === start || isInOneWord;
    }
    const least = Math.max(this.targetStart, low - MOST_UNLINKED);
    const most = Math.min(this.targetEnd, high + MOST_UNLINKED);
    for (let from = low; from >= least && (from === low || firstAtoms[from] === UNLINKED); from--) {
      for (let to = high; to <= most && (to === high || firstAtoms[to - 1] === UNLINKED); to++) {
        this.vote(linked, first, start, end, from, to, 2 * HALF_VOTE);
      }
    }
    return true;
  }

  private vote(
    linked: LinkedPath,
    first: number,
    start: number,
    end: number,
    from: number,
    to: number,
    votes: number,
  ): void {
    const { ofAtoms, ofTarget } = this.verbatim;
    if ((ofAtoms[end] - ofAtoms[start] - ofTarget[to] + ofTarget[from]) | 0) return;
    let at = WIDTH * first;
    for (const { fields } = this; at < WIDTH * this.count; at += WIDTH) {
      if (fields[at + POSITION] !== from || targetLengthIn(fields[at + DETAILS]) !== to - from) continue;
      fields[at + DETAILS] += votes;
      return;
    }
    if (at + WIDTH > this.fields.length) this.fields = withRoom(this.fields, at + WIDTH);
    const before = from === to ? MONOTONE : this.before(linked, start, end, from);
    const after = from === to ? MONOTONE : this.after(linked, start, end, to);
    this.fields[at + ATOM] = start;
    this.fields[at + POSITION] = from;
    this.fields[at + DETAILS] = detailsOf(end - start, to - from, before, after) + votes;
    this.count++;
  }

  /** How a phrase lies beside the linked target unit before it. What is translated earlier does not part them. */
  private before({ firstAtoms, endAtoms, firstTargets }: LinkedPath, start: number, end: number, from: number): number {
    let at = from - 1;
    while (at >= this.targetStart && firstAtoms[at] === UNLINKED) at--;
    const earlierEnd = at < this.targetStart ? this.lineStart : endAtoms[at];
    if (earlierEnd <= start) return isTranslatedBefore(firstTargets, earlierEnd, start, from) ? MONOTONE : JUMP;
    return isTranslatedBefore(firstTargets, end, earlierEnd, from) ? SWAP : JUMP;
  }

  /** How the linked target unit after a phrase lies beside it. */
  private after({ firstAtoms, endAtoms, firstTargets }: LinkedPath, start: number, end: number, to: number): number {
    let at = to;
    while (at < this.targetEnd && firstAtoms[at] === UNLINKED) at++;
    const laterStart = at === this.targetEnd ? this.lineEnd : firstAtoms[at];
    if (laterStart >= end) return isTranslatedBefore(firstTargets, end, laterStart, at + 2) ? MONOTONE : JUMP;
    return isTranslatedBefore(firstTargets, endAtoms[at], start, at + 2) ? SWAP : JUMP;
  }
}

/** Whether each of some atoms is unlinked, or linked to a target position before `position`. */
function isTranslatedBefore(firstTargets: Int32Array, start: number, end: number, position: number): boolean {
  for (let atom = start; atom < end; atom++) if (firstTargets[atom] >= position) return false;
  return true;
}
