import * as v from "valibot";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { Alphabet } from "../alphabet.ts";
import { cutLetterRuns, type RunCutter } from "../letter-runs.ts";
import type { Segmenter } from "../segmenter.ts";
import { Analyzer } from "./analyzer.ts";
import { Grammar, WORD_EDGE } from "./grammar.ts";
import { Letters } from "./letters.ts";

export interface SlotSummary {
  name: string;
  /** Whether a word may have several morphs in this slot. */
  repeats: boolean;
  /** Commonest first, each with the number of times that it is expected in the distinct words learned from. */
  morphs: { morph: string; count: number }[];
}

const SettingsSchema = v.object({
  slots: v.array(v.object({ name: v.string(), holdsStem: v.boolean(), next: v.array(v.number()) })),
  fillers: v.array(v.object({ slot: v.number(), text: v.string(), places: v.number(), prior: v.number() })),
});

/** Cuts a word into prefixes, a stem and suffixes, wherever its analyses mostly agree on a boundary. */
export class SlotSegmenter implements Segmenter {
  readonly kind = "slots";
  readonly grammar: Grammar;
  private readonly cutRun: RunCutter;

  constructor(grammar: Grammar) {
    const analyzer = new Analyzer(grammar);
    this.grammar = grammar;
    this.cutRun = (run, isPrefix) => analyzer.cuts(run, isPrefix);
  }

  static load(stored: Stored): SlotSegmenter {
    const { slots, fillers } = settingsOf(stored, SettingsSchema);
    const letters = new Letters(
      Alphabet.fromBytes(arrayOf(stored, "alphabet", Uint8Array)),
      arrayOf(stored, "sounds", Uint8Array),
      arrayOf(stored, "bigrams", Float32Array),
    );
    const grammar = new Grammar(letters, slots, fillers);
    const steps = arrayOf(stored, "steps", Float32Array);
    for (let at = 0; at < steps.length; at += 3) grammar.addStep(steps[at], steps[at + 1], steps[at + 2]);
    const spellings = Vocabulary.fromBytes(arrayOf(stored, "stemSpellings", Uint8Array)).words();
    const stems = arrayOf(stored, "stems", Float32Array);
    for (let at = 0; at < stems.length; at += 3) grammar.addStem(stems[at], spellings[stems[at + 1]], stems[at + 2]);
    return new SlotSegmenter(grammar);
  }

  store(): Stored {
    const { letters, slots, fillers } = this.grammar;
    const spellings = new Vocabulary();
    const stems = Array.from(this.grammar.stemCounts(), ([slot, stem, count]) => [slot, spellings.add(stem), count]);
    const arrays = {
      alphabet: letters.alphabet.toBytes(),
      sounds: letters.sounds,
      bigrams: letters.bigrams,
      steps: Float32Array.from([...this.grammar.stepCounts()].flat()),
      stems: Float32Array.from(stems.flat()),
      stemSpellings: spellings.toBytes(),
    };
    return { kind: this.kind, settings: { slots, fillers }, arrays };
  }

  cuts(word: string): number[] {
    return cutLetterRuns(word, this.cutRun);
  }

  /** The slots in the order that words have them, each with up to `count` of its morphs. */
  template(count = 10): SlotSummary[] {
    const { slots, fillers } = this.grammar;
    const uses = new Float64Array(fillers.length);
    for (const [, to, times] of this.grammar.stepCounts()) uses[to] += times;
    return slots.flatMap(({ name, holdsStem, next }, slot) => {
      const morphs = holdsStem
        ? [...this.grammar.stemCounts()].flatMap(([place, morph, count]) => (place === slot ? { morph, count } : []))
        : fillers.flatMap((filler, index) =>
            filler.slot === slot && uses[index] > 0 ? { morph: filler.text, count: uses[index] } : [],
          );
      if (slot === WORD_EDGE || morphs.length === 0) return [];
      return { name, repeats: next.includes(slot), morphs: morphs.sort((a, b) => b.count - a.count).slice(0, count) };
    });
  }
}
