import * as v from "valibot";
import { sum } from "../../core/arrays.ts";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { Alphabet } from "../alphabet.ts";
import { cutLetterRuns } from "../letter-runs.ts";
import { Lexicon } from "../lexicon.ts";
import type { Segmenter } from "../segmenter.ts";
import { UnigramSegmenter } from "../unigram/model.ts";
import { PosteriorCutter } from "./posterior.ts";

export const DAMPENINGS = ["types", "log", "none"] as const;
export type Dampening = (typeof DAMPENINGS)[number];

const Settings = v.object({
  dampening: v.picklist(DAMPENINGS),
  corpusWeight: v.number(),
  annotationWeight: v.optional(v.number()),
  /** The chance of a boundary above which a word is cut. Without one, it is cut into its likeliest morphs. */
  threshold: v.optional(v.number()),
  /** The description length of the lexicon and the weighted words, in nats. */
  cost: v.number(),
});
export type MorfessorSettings = v.InferOutput<typeof Settings>;

/** What a letter counts for if it is not a morph, so that every word can be spelled. */
const STRAY_LETTER_COUNT = 0.01;

/** A lexicon of morphs with counts (Creutz and Lagus 2002). */
export class MorfessorSegmenter implements Segmenter {
  readonly kind = "morfessor";
  readonly settings: MorfessorSettings;
  private readonly alphabet: Alphabet;
  private readonly lexicon: Lexicon;
  private readonly counts: Float64Array;
  private readonly cutRun: (run: string) => number[];

  /** `counts` are by piece of the lexicon, and 0 for a letter that is not a morph. */
  constructor(alphabet: Alphabet, lexicon: Lexicon, counts: Float64Array, settings: MorfessorSettings) {
    this.alphabet = alphabet;
    this.lexicon = lexicon;
    this.counts = counts;
    this.settings = settings;
    const total = sum(counts, 1);
    const probabilities = counts.map((count) => count / total);
    const scoreOf = (probability: number) => Math.log(probability || STRAY_LETTER_COUNT / total);
    const cutter =
      settings.threshold === undefined
        ? new UnigramSegmenter(alphabet, lexicon, Float32Array.from(probabilities, scoreOf))
        : new PosteriorCutter(alphabet, lexicon, probabilities, settings.threshold);
    this.cutRun = (run) => cutter.cuts(run);
  }

  static load(stored: Stored): MorfessorSegmenter {
    return new MorfessorSegmenter(
      Alphabet.fromBytes(arrayOf(stored, "alphabet", Uint8Array)),
      new Lexicon(arrayOf(stored, "spellings", Int32Array)),
      arrayOf(stored, "counts", Float64Array),
      settingsOf(stored, Settings),
    );
  }

  store(): Stored {
    const { kind, settings, alphabet, lexicon, counts } = this;
    return { kind, settings, arrays: { alphabet: alphabet.toBytes(), spellings: lexicon.spellings, counts } };
  }

  /** The lexicon, commonest first. The counts are dampened and weighted as they were in training. */
  morphs(): { morph: string; count: number }[] {
    const { alphabet, lexicon, counts } = this;
    return [...counts.keys()]
      .filter((piece) => counts[piece] > 0)
      .map((piece) => ({ morph: alphabet.textOf(lexicon.spellingOf(piece)), count: counts[piece] }))
      .sort((a, b) => b.count - a.count);
  }

  cuts(word: string): number[] {
    return cutLetterRuns(word, this.cutRun);
  }
}
