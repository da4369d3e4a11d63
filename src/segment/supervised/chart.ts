// All the analyses of a word as one lattice: any known prefixes, one stem that may be new, and any known suffixes.
import { applyScript } from "../../learn/edit-script.ts";
import type { FeatureLattice } from "../../learn/feature-lattice.ts";
import type { Tally } from "../../learn/tally.ts";
import { LONGEST_RUN } from "../letter-runs.ts";
import type { Chunk, Chunked } from "./align.ts";
import { AFTER_STEM, keys, WORD_START } from "./counts.ts";
import { type Evidence, Features } from "./features.ts";
import { type Affix, type Inventory, PREFIX, type Rule, SUFFIX, UNCHANGED } from "./inventory.ts";
import type { Sieve } from "./sieve.ts";
import { hashOf, joinHashes, Spelling } from "./spelling.ts";

/** An affix or a stem that may stand at some place in the word. */
interface Candidate {
  start: number;
  end: number;
  part: number;
  /** For a stem, this is AFTER_STEM. */
  affix: Affix;
  /** The rest is for stems. */
  head: Rule;
  tail: Rule;
  stem: number;
  seen: number;
}

/** Candidates in the order of their starts. */
class Candidates {
  all: Candidate[] = [];
  /** By place in the word: the first that starts there or later. */
  readonly firsts = new Int32Array(LONGEST_RUN + 2);

  set(all: Candidate[], wordLength: number): void {
    this.all = all;
    for (let at = 0, first = 0; at <= wordLength + 1; at++) {
      while (first < all.length && all[first].start < at) first++;
      this.firsts[at] = first;
    }
  }
}

/**
 * The lattice's nodes are the start of the word, the end of each prefix, each place where a stem may end, the end of
 * each suffix, and the end of the word. So an edge knows the affix before it.
 */
export class Chart {
  readonly scored: FeatureLattice;
  private readonly inventory: Inventory;
  private readonly counts: Tally;
  private readonly sieve: Sieve;
  private readonly word = new Spelling();
  private readonly features: Features;
  private readonly prefixes = new Candidates();
  private readonly stems = new Candidates();
  private readonly suffixes = new Candidates();
  /** By place: whether prefixes can fill the word up to there, and suffixes from there. */
  private readonly openings = new Uint8Array(LONGEST_RUN + 1);
  private readonly endings = new Uint8Array(LONGEST_RUN + 1);
  private readonly byEdge: Candidate[] = [];
  private edgeCount = 0;
  /** In training: the keys of the right chunks. */
  private right: number[] | undefined;

  constructor(scored: FeatureLattice, inventory: Inventory, evidence: Evidence, sieve: Sieve) {
    this.sieve = sieve;
    this.scored = scored;
    this.inventory = inventory;
    this.counts = evidence.counts;
    this.features = new Features(scored, this.word, evidence);
  }

  /** Builds the lattice of a folded word, cut at `known` if any analysis is. See `Sieve.sift`. */
  build(text: string, known: number, sure: number): void {
    this.word.set(text);
    this.sieve.sift(this.word, known, sure);
    this.scored.clear();
    this.prefixes.set(this.findPrefixes(), text.length);
    this.suffixes.set(this.findSuffixes(), text.length);
    this.stems.set(this.findStems(), text.length);
    if (this.stems.all.length > 0) this.link();
    else this.build(text, sure < Infinity ? known : 0, Infinity);
  }

  /** Also marks the wrong parts. A chunk may be right as an affix or as the stem, since labels do not say which it is. */
  buildLabelled({ word, chunks }: Chunked): void {
    let end = 0;
    this.right = chunks.map(({ surface, output }) => {
      end += surface.length;
      return chunkKey(end - surface.length, end, hashOf(output));
    });
    this.build(word, 0, Infinity);
  }

  /** The morphs on a path, with spaces between. */
  outputOf(edges: readonly number[]): string {
    let output = this.outputAt(edges[0]);
    for (let step = 1; step < edges.length; step++) output += ` ${this.outputAt(edges[step])}`;
    return output;
  }

  /** Where the chunks of the best path meet. */
  bestCuts(): number[] {
    const cuts = this.scored.lattice.best(this.scored.scores);
    cuts.pop();
    for (let step = 0; step < cuts.length; step++) cuts[step] = this.byEdge[cuts[step]].end;
    return cuts;
  }

  chunksOf(edges: readonly number[]): Chunk[] {
    return edges.map((edge) => {
      const { start, end } = this.byEdge[edge];
      return { surface: this.word.text.slice(start, end), output: this.outputAt(edge) };
    });
  }

  private outputAt(edge: number): string {
    const { start, end, affix, head, tail } = this.byEdge[edge];
    if (affix !== AFTER_STEM) return affix.output;
    return applyScript({ head, tail }, this.word.text.slice(start, end));
  }

  private findPrefixes(): Candidate[] {
    const { word, openings, features, inventory } = this;
    const { mayCut, lastEnds } = this.sieve;
    const found: Candidate[] = [];
    for (let at = 0; at < word.length; at++) openings[at] = +(at === 0);
    for (let start = 0; start < word.length; start++) {
      if (!openings[start]) continue;
      for (let end = start + 1, base = 0; end < word.length && end <= lastEnds[start]; end++) {
        const affixes = inventory.affixesSpelt(PREFIX, word.hash(start, end));
        if (!affixes) break;
        if (!mayCut[end] || !this.sieve.allows(start, end)) continue;
        for (const affix of affixes) {
          base ||= this.voted(features.affixStart(start, PREFIX), start);
          const part = features.prefix(base, affix, start);
          found.push(this.placed(affix, start, part));
          openings[end] = 1;
        }
      }
    }
    return found;
  }

  private findSuffixes(): Candidate[] {
    const { word, endings, features, inventory } = this;
    const { mayCut, lastEnds } = this.sieve;
    const found: Candidate[] = [];
    const bases: number[] = new Array(word.length);
    for (let at = 0; at <= word.length; at++) endings[at] = +(at === word.length);
    for (let end = word.length; end > 1; end--) {
      if (!endings[end]) continue;
      for (let start = end - 1; start > 0 && end <= lastEnds[start]; start--) {
        const affixes = inventory.affixesSpelt(SUFFIX, word.hash(start, end));
        if (!affixes) break;
        if (!mayCut[start] || !this.sieve.allows(start, end)) continue;
        for (const affix of affixes) {
          bases[start] ||= this.voted(features.affixStart(start, SUFFIX), start);
          const part = features.suffix(bases[start], affix, start);
          insertByStart(found, this.placed(affix, start, part));
          endings[start] = 1;
        }
      }
    }
    return found;
  }

  private voted(part: number, at: number): number {
    this.scored.scores[part] += this.sieve.votes[at];
    return part;
  }

  private placed(affix: Affix, start: number, part: number): Candidate {
    const end = start + affix.length;
    if (!this.isRight(start, end, affix.outputHash)) this.scored.markWrong(end - start);
    return { start, end, part, affix, head: UNCHANGED, tail: UNCHANGED, stem: 0, seen: 0 };
  }

  private findStems(): Candidate[] {
    const { word, openings, endings, features, inventory } = this;
    const { lastEnds } = this.sieve;
    const found: Candidate[] = [];
    const tails: Rule[][] = new Array(word.length + 1);
    for (let start = 0; start < word.length; start++) {
      if (!openings[start]) continue;
      let base = 0;
      let heads: Rule[] | undefined;
      for (let end = start + 1; end <= lastEnds[start]; end++) {
        if (!endings[end] || !this.sieve.allows(start, end)) continue;
        base ||= this.voted(features.stemStart(start), start);
        const span = features.span(base, start, end);
        if (!inventory.hasRules) {
          this.addStem(found, span, start, end, UNCHANGED, UNCHANGED);
          continue;
        }
        heads ??= inventory.rulesAt(PREFIX, word, start);
        tails[end] ??= inventory.rulesAt(SUFFIX, word, end);
        for (const head of heads) for (const tail of tails[end]) this.addStem(found, span, start, end, head, tail);
      }
    }
    return found;
  }

  private addStem(found: Candidate[], span: number, start: number, end: number, head: Rule, tail: Rule): void {
    const from = start + head.from.length;
    const to = end - tail.from.length;
    if (from > to || to - from + head.to.length + tail.to.length === 0) return;
    const stem = joinHashes(joinHashes(head.toHash, this.word.hash(from, to), to - from), tail.toHash, tail.to.length);
    const seen = this.counts.count(keys.stem(stem));
    const isRight = this.isRight(start, end, stem);
    // Changing both ends of an unknown stem gives very many analyses, and hardly ever the right one.
    if (seen === 0 && head !== UNCHANGED && tail !== UNCHANGED && !isRight) return;
    const part = this.features.stem(span, start, end, stem, seen, head, tail);
    if (!isRight) this.scored.markWrong(end - start);
    found.push({ start, end, part, affix: AFTER_STEM, head, tail, stem, seen });
  }

  private isRight(start: number, end: number, outputHash: number): boolean {
    return this.right?.includes(chunkKey(start, end, outputHash)) ?? false;
  }

  private link(): void {
    const { prefixes, suffixes, word } = this;
    const stemEnds = 1 + prefixes.all.length;
    const suffixEnds = stemEnds + word.length;
    const last = suffixEnds + suffixes.all.length;
    this.edgeCount = 0;
    for (let node = 0; node < last; node++) {
      if (node < stemEnds) {
        const before = node === 0 ? undefined : prefixes.all[node - 1];
        this.linkAffixes(prefixes, before?.end ?? 0, before?.affix ?? WORD_START, 1, last);
        this.linkStems(before?.end ?? 0, before?.affix ?? WORD_START, stemEnds, last);
      } else {
        const before = node < suffixEnds ? undefined : suffixes.all[node - suffixEnds];
        this.linkAffixes(suffixes, before?.end ?? node - stemEnds, before?.affix ?? AFTER_STEM, suffixEnds, last);
      }
      this.scored.lattice.closeNode();
    }
  }

  private linkAffixes({ all, firsts }: Candidates, at: number, before: Affix, firstNode: number, last: number): void {
    for (let index = firsts[at]; index < firsts[at + 1]; index++) {
      const candidate = all[index];
      const part = this.features.affixAfter(candidate.part, candidate.affix, before);
      this.addEdge(candidate, part, firstNode + index, last);
    }
  }

  private linkStems(at: number, before: Affix, stemEnds: number, last: number): void {
    const { all, firsts } = this.stems;
    for (let index = firsts[at]; index < firsts[at + 1]; index++) {
      const { part, end, stem, seen, head } = all[index];
      this.addEdge(all[index], this.features.stemAfter(part, at, end, stem, seen, head, before), stemEnds + end, last);
    }
  }

  private addEdge(candidate: Candidate, part: number, target: number, last: number): void {
    this.byEdge[this.edgeCount++] = candidate;
    this.scored.lattice.addEdge(candidate.end === this.word.length ? last : target, part);
  }
}

/** For so few candidates this is much quicker than sorting. */
function insertByStart(found: Candidate[], candidate: Candidate): void {
  let at = found.length;
  for (; at > 0 && found[at - 1].start > candidate.start; at--) found[at] = found[at - 1];
  found[at] = candidate;
}

const chunkKey = (start: number, end: number, outputHash: number): number => (outputHash * 128 + start) * 128 + end;
