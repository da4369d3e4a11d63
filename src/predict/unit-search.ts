import { Heap } from "../core/heap.ts";
import type { Stepper } from "../lm/unit-model.ts";
import type { Beginning } from "./typed.ts";
import type { UnitIndex } from "./unit-index.ts";

/** A node's children are listed so many bits' worth at a time. */
const BAND = 4;
/** To cost so few units one by one is quicker than to pick them from the likely ones. */
const FEW_UNITS = 12;
/** These bound a search's time and memory. */
const MOST_STEPS = 4000;
const MOST_NODES = 2 ** 15;
const NONE = -1;

/** Takes a token that was found and its bits, and gives the most bits that a further one may cost. */
export type Found = (token: string, beginning: Beginning, cost: number) => number;

/**
 * Finds the likeliest words of one component that have a given beginning, seen in training or not, by best-first search
 * over its units. A node is some units that open a word. Its children are made only as the search reaches their cost.
 */
export class UnitSearch {
  private readonly index: UnitIndex;
  private readonly stepper: Stepper;
  private readonly heap = new Heap();
  private size = 0;
  // For each node.
  private readonly parents = new Int32Array(MOST_NODES);
  private readonly units = new Int32Array(MOST_NODES);
  /** The node with no units that it comes from, whose number is also that of its beginning. */
  private readonly roots = new Int32Array(MOST_NODES);
  private readonly lengths = new Int32Array(MOST_NODES);
  private readonly states = new Int32Array(MOST_NODES);
  private readonly costs = new Float64Array(MOST_NODES);
  /** The children whose last unit costs up to this many bits have been made. At first, minus infinity. */
  private readonly listed = new Float64Array(MOST_NODES);
  // For each node: the places in the index of the units that are still to be listed by their cost.
  private readonly firstPlaces = new Int32Array(MOST_NODES);
  private readonly endPlaces = new Int32Array(MOST_NODES);
  private readonly likelyUnits: Int32Array;
  private readonly likelyCosts: Float64Array;
  private beginnings: readonly Beginning[] = [];

  constructor(index: UnitIndex, stepper: Stepper) {
    this.index = index;
    this.stepper = stepper;
    this.likelyUnits = new Int32Array(index.forms.length);
    this.likelyCosts = new Float64Array(index.forms.length);
  }

  /** Finds tokens from the likeliest on, up to `limit` bits. The stepper's states after `state` are released. */
  search(state: number, beginnings: readonly Beginning[], limit: number, found: Found): void {
    const { heap, index } = this;
    this.beginnings = beginnings;
    heap.size = this.size = 0;
    for (const [root, { bits }] of beginnings.entries()) {
      this.add(NONE, NONE, root, 0, bits);
      this.states[root] = state;
    }
    for (let most = limit, steps = 0; heap.size > 0 && -heap.topPriority <= most && steps < MOST_STEPS; steps++) {
      const node = heap.pop();
      if (this.parents[node] !== NONE && index.endsWord[this.units[node]]) {
        most = found(this.tokenOf(node), beginnings[this.roots[node]], this.costs[node]);
        continue;
      }
      if (this.listed[node] === -Infinity) this.open(node);
      if (this.firstPlaces[node] < this.endPlaces[node]) this.listBand(node);
    }
    this.stepper.releaseAfter(state);
  }

  /** Makes the children that lie within the beginning, and finds the units that would reach its end. */
  private open(node: number): void {
    const { index } = this;
    const { form } = this.beginnings[this.roots[node]];
    const parent = this.parents[node];
    if (parent !== NONE) this.states[node] = this.stepper.step(this.states[parent], this.units[node]);
    const start = this.lengths[node];
    let first = 0;
    let end = index.sorted.length;
    for (let length = 0; start + length < form.length && first < end; length++) {
      const code = form.charCodeAt(start + length);
      for (; first < end && index.forms[index.sorted[first]].length === length; first++) {
        if (!index.endsWord[index.sorted[first]] && length > 0) this.addByStep(node, index.sorted[first]);
      }
      first = index.firstWith(length, code, first, end);
      end = index.firstWith(length, code + 1, first, end);
    }
    if (end - first <= FEW_UNITS) while (first < end) this.addByStep(node, index.sorted[first++]);
    this.firstPlaces[node] = first;
    this.endPlaces[node] = end;
  }

  private listBand(node: number): void {
    const { likelyUnits, likelyCosts } = this;
    const { places } = this.index;
    const least = this.listed[node];
    const most = Math.max(0, least) + BAND;
    const count = this.stepper.likely(this.states[node], most, likelyUnits, likelyCosts);
    for (let at = 0; at < count; at++) {
      const place = places[likelyUnits[at]];
      if (likelyCosts[at] > least && place >= this.firstPlaces[node] && place < this.endPlaces[node]) {
        this.addChild(node, likelyUnits[at], likelyCosts[at]);
      }
    }
    this.listed[node] = most;
    if (count < likelyUnits.length) this.heap.push(node, -this.costs[node] - most);
  }

  private addByStep(node: number, unit: number): void {
    this.stepper.step(this.states[node], unit);
    this.addChild(node, unit, this.stepper.cost);
  }

  private addChild(node: number, unit: number, unitCost: number): void {
    const text = this.index.texts[unit];
    const root = this.roots[node];
    const start = this.lengths[node];
    const cost = this.costs[node] + unitCost + this.beginnings[root].caseCost(text, start);
    this.add(node, unit, root, start + text.length, cost);
  }

  private add(parent: number, unit: number, root: number, length: number, cost: number): void {
    if (this.size === MOST_NODES) return;
    const node = this.size++;
    this.parents[node] = parent;
    this.units[node] = unit;
    this.roots[node] = root;
    this.lengths[node] = length;
    this.costs[node] = cost;
    this.listed[node] = -Infinity;
    this.heap.push(node, -cost);
  }

  private tokenOf(node: number): string {
    let token = "";
    for (let at = node; this.parents[at] !== NONE; at = this.parents[at])
      token = this.index.texts[this.units[at]] + token;
    return token;
  }
}
