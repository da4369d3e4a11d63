import { withRoom } from "../../core/arrays.ts";
import { Lattice } from "../../core/lattice.ts";
import type { Random } from "../../core/random.ts";
import { APART } from "../alphabet.ts";
import { LONGEST_RUN } from "../letter-runs.ts";
import { type Analysis, type Grammar, ROOT, UNKNOWN, WORD_EDGE } from "./grammar.ts";
import { between, EDGE, NASAL, OTHER_CONSONANT, VOWEL } from "./letters.ts";

const POSITIONS = LONGEST_RUN + 4;
/** In place of an end, for the node at which a stem begins. */
const OPEN = -1;
/** A cut raises the expected boundary F1 if its chance is above half of that F1. */
const LEAST_CHANCE = 0.4;
/** The odds of a new stem that begins with a nasal and a consonant: such a nasal is mostly a prefix. */
const NASAL_CLUSTER = 0.01;
/** The odds of a new stem by the number of vowels before its last letter. One is likeliest, and none is rare. */
const STEM_LENGTHS = Float64Array.from({ length: POSITIONS }, (_, vowels) =>
  vowels === 0 ? 0.01 : 0.4 * 0.6 ** (vowels - 1),
);

/**
 * Lays out the analyses of a run of letters under a grammar, to draw one or to find the likely cuts.
 *
 * A node of the lattice is an affix at some place, the beginning of a stem, or the end of one. Nodes are ordered by
 * position, and at each position the ends of stems come first. An edge's label is its own number.
 */
export class Analyzer {
  private readonly grammar: Grammar;
  private readonly lattice = new Lattice();
  private readonly stemFillers: number[];
  private readonly places: Int32Array;
  private length = 0;
  /** By position: the sound before it, the slots that may begin there as bits, and where its two kinds of node begin. */
  private readonly sounds = new Uint8Array(POSITIONS);
  private readonly openSlots = new Int32Array(POSITIONS);
  private readonly firstClosing = new Int32Array(POSITIONS);
  private readonly firstOpening = new Int32Array(POSITIONS);
  private readonly cutChances = new Float64Array(POSITIONS);
  /** By node. */
  private nodeCount = 0;
  private fillers = new Int32Array(1024);
  private starts = new Int32Array(1024);
  private ends = new Int32Array(1024);
  /** By edge. */
  private edgeCount = 0;
  private weights = new Float64Array(1024);
  private marginals = new Float64Array(1024);

  constructor(grammar: Grammar) {
    const { fillers, slots } = grammar;
    this.grammar = grammar;
    this.stemFillers = [...fillers.keys()].filter((filler) => slots[fillers[filler].slot].holdsStem);
    this.places = Int32Array.from(fillers, ({ places }) => places);
  }

  /** An analysis drawn in proportion to its probability. */
  sample(run: string, random: Random): Analysis {
    this.layOut(run);
    const { lattice, weights, fillers, starts, ends } = this;
    const { offsets } = this.grammar.letters.alphabet;
    for (let edge = 0; edge < this.edgeCount; edge++) weights[edge] = Math.log(weights[edge]);
    const path = lattice.sample(weights, 1, random);
    const analysis: Analysis = { fillers: [], stem: "" };
    for (let step = 0; step < path.length - 1; step++) {
      const node = lattice.targetOf(path[step]);
      analysis.fillers.push(fillers[node]);
      if (ends[node] !== OPEN) continue;
      const end = ends[lattice.targetOf(path[++step])];
      analysis.stem = run.slice(offsets[starts[node]], end === this.length ? run.length : offsets[end]);
    }
    return analysis;
  }

  /** The offsets at which a morph probably begins, all analyses taken together. A prefix has no stem of its own. */
  cuts(run: string, isPrefix = false): number[] {
    this.layOut(run, isPrefix);
    const { lattice, edgeCount, starts, ends, cutChances, length } = this;
    this.marginals = withRoom(this.marginals, edgeCount);
    const marginals = this.marginals.fill(0, 0, edgeCount);
    const total = lattice.addMarginals(this.weights, 1, marginals);
    // What no prefixes spell is a word after all.
    if (isPrefix && total === 0) return this.cuts(run);
    cutChances.fill(0, 0, length);
    for (let edge = 0; edge < edgeCount; edge++) {
      const node = lattice.targetOf(edge);
      if (ends[node] !== starts[node]) cutChances[starts[node]] += marginals[edge];
    }
    const { offsets } = this.grammar.letters.alphabet;
    const cuts: number[] = [];
    for (let at = 1; at < length; at++) if (cutChances[at] > LEAST_CHANCE) cuts.push(offsets[at]);
    return cuts;
  }

  private layOut(run: string, isPrefix = false): void {
    const { alphabet, sounds } = this.grammar.letters;
    this.length = alphabet.spell(run);
    for (let at = 0; at < this.length; at++) this.sounds[at + 1] = sounds[alphabet.symbols[at]];
    this.sounds[this.length + 1] = isPrefix ? OTHER_CONSONANT : EDGE;
    this.findNodes(isPrefix);
    this.lattice.clear();
    this.edgeCount = 0;
    for (let node = 0; node < this.nodeCount - 1; node++) {
      if (this.ends[node] === OPEN) this.addStems(node);
      else this.addSteps(node);
      this.lattice.closeNode();
    }
  }

  /** The paths of a prefix pass no stem, and end where a noun's would begin. */
  private findNodes(isPrefix: boolean): void {
    const { openSlots, length } = this;
    const stemFillers = isPrefix ? [] : this.stemFillers;
    const { slotOf, nextSlots } = this.grammar;
    openSlots.fill(0, 0, length + 1);
    this.nodeCount = 0;
    this.addNode(WORD_EDGE, 0, 0);
    openSlots[0] = nextSlots[WORD_EDGE];
    let begun = 0;
    let afterStems = 0;
    for (let at = 0; at <= length; at++) {
      const open = openSlots[at] | afterStems;
      const found = at === length ? 1 << WORD_EDGE : this.findAffixes(at, open, false);
      this.firstClosing[at] = this.nodeCount;
      for (const stem of stemFillers) {
        if (begun & (1 << slotOf[stem]) && found & nextSlots[stem]) this.addNode(stem, at, at);
      }
      this.firstOpening[at] = this.nodeCount;
      if (at === length) break;
      if (found !== 0) this.findAffixes(at, open, true);
      for (const stem of stemFillers) {
        if (!(open & (1 << slotOf[stem]))) continue;
        this.addNode(stem, at, OPEN);
        begun |= 1 << slotOf[stem];
        afterStems |= nextSlots[stem];
      }
    }
    this.addNode(isPrefix ? this.stemFillers[0] : WORD_EDGE, length, length);
    this.firstClosing[length + 1] = this.nodeCount;
  }

  /** The slots among `open` that have an affix at `start`, as bits. With `adds`, each such affix becomes a node. */
  private findAffixes(start: number, open: number, adds: boolean): number {
    const { grammar, sounds, length } = this;
    const { affixesAt, slotOf, nextSlots } = grammar;
    const { symbols } = grammar.letters.alphabet;
    let found = 0;
    for (let end = start + 1, spelling = ROOT; end <= length; end++) {
      spelling = grammar.child(spelling, symbols[end - 1]);
      if (spelling === UNKNOWN || spelling >= affixesAt.length) break;
      const here = between(sounds[start], sounds[end + 1]);
      for (const affix of affixesAt[spelling]) {
        if (!(open & (1 << slotOf[affix]) && this.places[affix] & here)) continue;
        found |= 1 << slotOf[affix];
        if (!adds) continue;
        this.addNode(affix, start, end);
        this.openSlots[end] |= nextSlots[affix];
      }
    }
    return found;
  }

  /** The edges from a node to all that may follow it. */
  private addSteps(node: number): void {
    const { grammar, fillers } = this;
    const from = fillers[node];
    const at = this.ends[node];
    const nextSlots = grammar.nextSlots[from];
    for (let next = this.firstOpening[at]; next < this.firstClosing[at + 1]; next++) {
      const to = fillers[next];
      if (nextSlots & (1 << grammar.slotOf[to])) this.addEdge(next, grammar.stepProbability(from, to));
    }
  }

  /** The edges from the beginning of a stem to each end that it may have. */
  private addStems(node: number): void {
    const { grammar, fillers, sounds, length } = this;
    const { alphabet } = grammar.letters;
    const start = this.starts[node];
    let spelling = ROOT;
    let spelled = sounds[start + 1] === NASAL && sounds[start + 2] >= NASAL ? NASAL_CLUSTER : 1;
    let vowels = 0;
    for (let end = start + 1; end <= length; end++) {
      const symbol = alphabet.symbols[end - 1];
      if (spelling !== UNKNOWN) spelling = grammar.child(spelling, symbol);
      spelled *= grammar.letters.probability(end === start + 1 ? APART : alphabet.symbols[end - 2], symbol);
      for (let next = this.firstClosing[end]; next < this.firstOpening[end]; next++) {
        if (fillers[next] !== fillers[node]) continue;
        this.addEdge(
          next,
          grammar.stemProbability(grammar.slotOf[fillers[node]], spelling, spelled * STEM_LENGTHS[vowels]),
        );
      }
      if (sounds[end] === VOWEL) vowels++;
    }
  }

  private addNode(filler: number, start: number, end: number): void {
    const node = this.nodeCount++;
    if (node === this.fillers.length) {
      this.fillers = withRoom(this.fillers, node + 1);
      this.starts = withRoom(this.starts, node + 1);
      this.ends = withRoom(this.ends, node + 1);
    }
    this.fillers[node] = filler;
    this.starts[node] = start;
    this.ends[node] = end;
  }

  private addEdge(target: number, weight: number): void {
    const edge = this.edgeCount++;
    if (edge === this.weights.length) this.weights = withRoom(this.weights, edge + 1);
    this.weights[edge] = weight;
    this.lattice.addEdge(target, edge);
  }
}
