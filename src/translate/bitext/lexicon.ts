// What each word leads one to expect in its sentence's translation: one feature, with a probability.
import { countKeys, sum } from "../../core/arrays.ts";
import { invert, type Lists, SetsBuilder } from "./lists.ts";
import type { Side } from "./sides.ts";

export interface Lexicon {
  /** For each word, a feature of the other side, or -1. */
  expects: Int32Array;
  /** That the translation has the feature because of the word. */
  probabilities: Float32Array;
  /** For each feature, the sentences of the other side that have it, for each character of that side. */
  rates: Float32Array;
}

/** Sentences taken to translate each other: the first and the end of some on one side, then those on the other. */
export type Example = readonly [from: number, fromEnd: number, to: number, toEnd: number];

/** A feature's partner is sought in this many of its examples at most. */
const SAMPLE = 100;
/** The log likelihood ratio that a learnt partner needs, as the best of many by chance. */
const LEAST_SIGNIFICANCE = 7.5;
const LEAST_SHARE = 0.1;
const LEAST_GAIN = 0.02;
/** Neighbouring sentences share a topic, so even a rare feature is met by chance in this share of them. */
export const TOPICAL = 0.01;
/** That a feature which both sides have is carried over, before any example: by kind of word, and for a run. */
const CARRIED = [0.6, 0.2, 0.8, 0.4];
const RUN_CARRIED = 0.25;
const CARRIED_WEIGHT = 2;
const MOST_PROBABLE = 0.9;

/** Without examples, words expect only what is written alike on the other side. */
export function learnLexicon(from: Side, to: Side, featureCount: number, examples: readonly Example[]): Lexicon {
  const [fromCounts, toCounts] = [from, to].map(({ features }) => {
    const counts = new Int32Array(featureCount);
    countKeys(features.items, counts);
    return counts;
  });
  const toLength = sum(to.lengths, 1);
  const rates = Float32Array.from(toCounts, (count) => count / toLength);
  const partners = new Partners(from, to, featureCount, examples);
  const meanLength = toLength / to.lengths.length;

  const wordCount = from.wordKinds.length;
  const expects = new Int32Array(wordCount).fill(-1);
  const probabilities = new Float32Array(wordCount);
  const { starts, items } = from.wordFeatures;
  for (let word = 0; word < wordCount; word++) {
    let best = LEAST_GAIN;
    const consider = (expected: number, probability: number) => {
      const gain = expectedGain(probability, chanceOf(rates[expected] * meanLength) + TOPICAL);
      if (gain <= best) return;
      best = gain;
      expects[word] = expected;
      probabilities[word] = Math.min(probability, MOST_PROBABLE);
    };
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      const feature = items[at];
      if (partners.ids[feature] >= 0) consider(partners.ids[feature], partners.probabilities[feature]);
      if (toCounts[feature] === 0) continue;
      const prior = at === starts[word] ? CARRIED[from.wordKinds[word]] : RUN_CARRIED;
      // What is much commoner on one side is a different thing on each, as a common syllable and a rare word are.
      const ratio = toCounts[feature] / fromCounts[feature];
      const balance = ratio < 1 ? ratio : 1 / Math.sqrt(ratio);
      const carried = partners.carried[feature] + CARRIED_WEIGHT * prior * balance;
      consider(feature, carried / (partners.trials[feature] + CARRIED_WEIGHT));
    }
  }
  return { expects, probabilities, rates };
}

/** That something occurs at all, given how often it is expected to. */
const chanceOf = (expected: number) => 1 - Math.exp(-expected);

/** The divergence of a true translation from a chance sentence, in whether it has the feature. */
function expectedGain(probability: number, chance: number): number {
  if (probability <= 0 || chance >= 1) return 0;
  const found = probability + (1 - probability) * chance;
  return found * Math.log(found / chance) + (1 - found) * Math.log(1 - probability);
}

/** For each feature, the one on the other side that goes with it most significantly. */
class Partners {
  readonly ids: Int32Array;
  readonly probabilities: Float32Array;
  /** The examples looked at, and in how many of them beyond chance the feature itself is on the other side. */
  readonly trials: Float32Array;
  readonly carried: Float32Array;
  private readonly translations: Lists;
  private readonly counts: Int32Array;
  private readonly together: Int32Array;
  private readonly met: Int32Array;

  constructor(from: Side, to: Side, featureCount: number, examples: readonly Example[]) {
    this.ids = new Int32Array(featureCount).fill(-1);
    [this.probabilities, this.trials, this.carried] = [0, 0, 0].map(() => new Float32Array(featureCount));
    [this.counts, this.together, this.met] = [0, 0, 0].map(() => new Int32Array(featureCount));
    const [originals, translations] = [from, to].map(({ features }, side) => {
      const sets = new SetsBuilder();
      for (const example of examples) {
        sets.addLists(features, example[2 * side], example[2 * side + 1]);
        sets.endList();
      }
      return sets.build();
    });
    this.translations = translations;
    countKeys(translations.items, this.counts);
    const places = invert(originals, featureCount);
    for (let feature = 0; feature < featureCount; feature++) this.seek(feature, places);
  }

  private seek(feature: number, places: Lists): void {
    const { together, met, counts } = this;
    const { starts, items } = this.translations;
    const occurrences = places.starts[feature + 1] - places.starts[feature];
    if (occurrences < 2) return;
    const trials = Math.min(occurrences, SAMPLE);
    let metCount = 0;
    let size = 0;
    for (let trial = 0; trial < trials; trial++) {
      const example = places.items[places.starts[feature] + Math.floor((trial * occurrences) / trials)];
      const end = starts[example + 1];
      size += end - starts[example];
      for (let at = starts[example]; at < end; at++) if (together[items[at]]++ === 0) met[metCount++] = items[at];
    }

    // Long sentences hold more of everything.
    const share = size / trials / items.length;
    const beyondChance = (other: number) => {
      const chance = Math.min(0.99, chanceOf(counts[other] * share));
      return (together[other] - trials * chance) / (1 - chance);
    };
    // One example is left out, or a pair would vouch for itself.
    this.trials[feature] = trials - 1;
    this.carried[feature] = Math.max(0, beyondChance(feature) - 1);
    let best = LEAST_SIGNIFICANCE;
    for (let at = 0; at < metCount; at++) {
      const other = met[at];
      const count = together[other];
      if (count >= 2 && count >= LEAST_SHARE * trials && count > trials * counts[other] * share) {
        const significance = logLikelihoodRatio(count, trials, chanceOf(counts[other] * share));
        if (significance > best) {
          best = significance;
          this.ids[feature] = other;
          this.probabilities[feature] = (beyondChance(other) - 1) / trials;
        }
      }
      together[other] = 0;
    }
  }
}

function logLikelihoodRatio(count: number, trials: number, chance: number): number {
  const misses = trials - count;
  const ofMisses = misses === 0 ? 0 : misses * Math.log(misses / trials / (1 - chance));
  return count * Math.log(count / trials / chance) + ofMisses;
}
