import { scramble } from "../../core/random.ts";
import { LINE_END } from "../../text/scanner.ts";
import { dot, FEATURE, FEATURE_COUNT, MONOTONE, ORIENTATIONS } from "../features.ts";
import { ARC, FROM, OPTION, START } from "./graph.ts";
import { NO_UNIT, type OptionLimits, Options } from "./options.ts";
import type { Extra, Resources, Sentence } from "./origins.ts";
import { bestPaths } from "./paths.ts";
import { orientationOf } from "./reordering.ts";
import { Search, type SearchLimits } from "./search.ts";

/** One phrase of a translation: some atoms, and a pair of the table or an extra. */
export interface Step {
  start: number;
  end: number;
  origin: number | Extra;
}

export interface Derivation {
  /** In the order of the translation. */
  steps: Step[];
  features: Float64Array;
  score: number;
}

/** Finds the best ways to put a sentence's translation together. It is working memory, for one sentence at a time. */
export class Decoder {
  private readonly resources: Resources;
  private readonly options: Options;
  private readonly search: Search;

  constructor(resources: Resources, limits: SearchLimits & OptionLimits) {
    this.resources = resources;
    this.options = new Options(resources, limits);
    this.search = new Search(resources, this.options, limits);
  }

  /** Up to `count` derivations with different units, best first. The sentence has from 1 to MOST_ATOMS atoms. */
  decode(sentence: Sentence, count: number): Derivation[] {
    this.resources.fluency.tidy();
    this.resources.recollection.recall(sentence.atoms);
    this.options.collect(sentence);
    const goal = this.search.run();
    // Nodes are recombined whatever their last phrase, so the search only nearly knows the scores of the runners-up.
    return bestPaths(this.search.graph, goal, count, (hash, arc) => this.hashAfter(hash, arc))
      .map((arcs) => this.derivationOf(arcs))
      .sort((a, b) => b.score - a.score);
  }

  private hashAfter(before: number, arc: number): number {
    const { source, origins } = this.options;
    const origin = origins[this.search.graph.arcs[ARC * arc + OPTION]];
    const units = source.unitsOf(origin);
    let hash = before;
    // A new unit has no number, and is known by the copy that it is in.
    for (let at = 0; at < units.length; at++) hash = scramble(hash + (units[at] < 0 ? origin : units[at]));
    return hash;
  }

  private derivationOf(path: readonly number[]): Derivation {
    const { options, search } = this;
    const { source, origins, edges } = options;
    const { arcs, nodes, arcCosts } = search.graph;
    const features = new Float64Array(FEATURE_COUNT);
    const addOrientation = (origin: number, way: number) => {
      features[FEATURE.monotoneBefore + way] += source.orientationCost(origin, way);
    };
    let earlier = 0;
    let earlierEnd = 0;
    let lastUnit = LINE_END;
    const steps = path.map((arc, index): Step => {
      const option = arcs[ARC * arc + OPTION];
      const origin = origins[option];
      const start = arcs[ARC * arc + START];
      const end = options.endOf(option, start);
      const orientation = orientationOf(nodes, arcs[ARC * arc + FROM], start, end);
      source.addFeatures(origin, start, features);
      search.distances.addFeatures(earlierEnd, start, features);
      features[FEATURE.fluency] += arcCosts[arc];
      addOrientation(origin, orientation);
      if (index > 0) addOrientation(earlier, ORIENTATIONS + orientation);
      if (edges[2 * option] !== NO_UNIT) {
        features[FEATURE.recalledPairs] += this.resources.recollection.pairCloseness(lastUnit, edges[2 * option]);
        lastUnit = edges[2 * option + 1];
      }
      earlier = origin;
      earlierEnd = end;
      return { start, end, origin: origin < 0 ? source.sentence.extras[~origin] : origin };
    });
    addOrientation(earlier, ORIENTATIONS + MONOTONE);
    search.distances.addFeatures(earlierEnd, source.sentence.atoms.count, features);
    return { steps, features, score: dot(features, this.resources.weights) };
  }
}
