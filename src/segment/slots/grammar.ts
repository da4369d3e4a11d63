import { PairTable } from "../../core/pair-table.ts";
import type { Letters } from "./letters.ts";
import { type PitmanYor, Restaurants } from "./restaurants.ts";

/** A place in a word. The first slot of a template is the word's edge, where every word begins and ends. */
export interface Slot {
  name: string;
  /** A stem slot takes any letters; the others take only their affixes. */
  holdsStem: boolean;
  /** The slots that may come next. */
  next: number[];
}

/** What can fill a slot. The word's edge, and a stem slot's stems all together, are each one filler with no text. */
export interface Filler {
  slot: number;
  text: string;
  /** The sounds between which it may stand, as bits. */
  places: number;
  /** Its share of the slot before any word is seen. */
  prior: number;
}

/** The fillers of a word in order, and its stem. */
export interface Analysis {
  fillers: number[];
  stem: string;
}

/** The first slot, and the first filler. */
export const WORD_EDGE = 0;
/** Nodes of the tree of spellings: where it begins, and where a spelling that it lacks leads. */
export const ROOT = 1;
export const UNKNOWN = 0;

/** Affixes are a closed class, and stems an open one with a long tail. */
const AFFIXES: PitmanYor = { discount: 0.5, strength: 10 };
const STEMS: PitmanYor = { discount: 0.8, strength: 3000 };

/**
 * The probabilities of a word's parts, from counts that can be added and taken away. A filler depends on the one
 * before it, backing off to its slot; a stem is one already seen, or is spelled anew.
 */
export class Grammar {
  readonly letters: Letters;
  readonly slots: readonly Slot[];
  readonly fillers: readonly Filler[];
  /** By node of the tree: the affixes that are spelled so. */
  readonly affixesAt: number[][] = [[], []];
  /** By filler: its slot, and the slots that may follow as bits. */
  readonly slotOf: Int32Array;
  readonly nextSlots: Int32Array;
  private readonly priors: Float64Array;
  private readonly slotPriors: Float64Array;
  private readonly tree = new PairTable(4096);
  private readonly stemNodes = new Map<string, number>();
  private nodeCount = ROOT + 1;
  private readonly fillerAfterFiller: Restaurants;
  private readonly slotAfterSlot: Restaurants;
  private readonly fillerInSlot: Restaurants;
  private readonly stems: Restaurants;

  constructor(letters: Letters, slots: readonly Slot[], fillers: readonly Filler[]) {
    this.letters = letters;
    this.slots = slots;
    this.fillers = fillers;
    this.slotOf = Int32Array.from(fillers, ({ slot }) => slot);
    this.nextSlots = this.slotOf.map((slot) => slots[slot].next.reduce((bits, next) => bits | (1 << next), 0));
    this.priors = Float64Array.from(fillers, ({ prior }) => prior);
    this.slotPriors = Float64Array.from(slots, ({ next }) => 1 / next.length);
    this.fillerAfterFiller = new Restaurants(fillers.length, fillers.length, AFFIXES);
    this.slotAfterSlot = new Restaurants(slots.length, slots.length, AFFIXES);
    this.fillerInSlot = new Restaurants(slots.length, fillers.length, AFFIXES);
    this.stems = new Restaurants(slots.length, this.nodeCount, STEMS);
    fillers.forEach(({ text }, filler) => {
      if (text === "") return;
      const node = this.plant(text);
      while (this.affixesAt.length <= node) this.affixesAt.push([]);
      this.affixesAt[node].push(filler);
    });
  }

  /** Where a letter leads in the tree that spells all affixes and stems. */
  child(node: number, symbol: number): number {
    return this.tree.get(node, symbol);
  }

  stepProbability(from: number, to: number): number {
    const fromSlot = this.slotOf[from];
    const toSlot = this.slotOf[to];
    const slot = this.slotAfterSlot.probability(fromSlot, toSlot, this.slotPriors[fromSlot]);
    const filler = this.fillerInSlot.probability(toSlot, to, this.priors[to]);
    return this.fillerAfterFiller.probability(from, to, slot * filler);
  }

  /** `spelled` is the probability of the stem at `node` as a new one. */
  stemProbability(slot: number, node: number, spelled: number): number {
    return this.stems.probability(slot, node, spelled);
  }

  /** Counts an analysis, or with a negative weight forgets it. */
  add({ fillers, stem }: Analysis, weight: number): void {
    let from = WORD_EDGE;
    for (const to of fillers) {
      this.addStep(from, to, weight);
      if (this.slots[this.slotOf[to]].holdsStem) this.addStem(this.slotOf[to], stem, weight);
      from = to;
    }
    this.addStep(from, WORD_EDGE, weight);
  }

  /** Counts all that a grammar with the same slots has counted. `numbers` has its fillers' numbers in this one. */
  borrow(other: Grammar, numbers: readonly number[], weight: number): void {
    for (const [from, to, count] of other.stepCounts()) this.addStep(numbers[from], numbers[to], weight * count);
    for (const [slot, stem, count] of other.stemCounts()) this.addStem(slot, stem, weight * count);
  }

  addStep(from: number, to: number, weight: number): void {
    const tables = this.fillerAfterFiller.seat(from, to, weight);
    if (tables === 0) return;
    this.slotAfterSlot.seat(this.slotOf[from], this.slotOf[to], tables);
    this.fillerInSlot.seat(this.slotOf[to], to, tables);
  }

  addStem(slot: number, stem: string, weight: number): void {
    let node = this.stemNodes.get(stem);
    if (node === undefined) {
      node = this.plant(stem);
      this.stemNodes.set(stem, node);
    }
    this.stems.seat(slot, node, weight);
  }

  /** Each pair of fillers that has been counted. */
  *stepCounts(): Generator<[from: number, to: number, count: number]> {
    for (let to = 0; to < this.fillers.length; to++) {
      for (let from = 0; from < this.fillers.length; from++) {
        const count = this.fillerAfterFiller.count(from, to);
        if (count > 0) yield [from, to, count];
      }
    }
  }

  /** Each stem that has been counted in a slot. */
  *stemCounts(): Generator<[slot: number, stem: string, count: number]> {
    for (const [stem, node] of this.stemNodes) {
      for (let slot = 0; slot < this.slots.length; slot++) {
        const count = this.stems.count(slot, node);
        if (count > 0) yield [slot, stem, count];
      }
    }
  }

  private plant(text: string): number {
    const { alphabet } = this.letters;
    const length = alphabet.spell(text);
    let node = ROOT;
    for (let at = 0; at < length; at++) {
      node = this.tree.add(node, alphabet.symbols[at], this.nodeCount);
      if (node === this.nodeCount) this.stems.widen(++this.nodeCount);
    }
    return node;
  }
}
