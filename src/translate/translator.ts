import { requireInteger } from "../core/errors.ts";
import { Decoder } from "./decoder/decoder.ts";
import { Fluency } from "./decoder/fluency.ts";
import { Draft, type Translation } from "./draft.ts";
import { vectorOf } from "./features.ts";
import { Recollection } from "./memory.ts";
import type { TranslationModel, TranslationParts } from "./model.ts";
import { type Passage, PassageReader } from "./passage.ts";

export interface SearchOptions {
  /** How many partial translations to score for each piece of the source. */
  beam?: number;
  /** How far the order may change, in words. 0 keeps the source's order. */
  distortionLimit?: number;
}

export const DEFAULT_BEAM = 50;
export const DEFAULT_DISTORTION_LIMIT = 4;

export function checkSearchOptions({
  beam = 1,
  distortionLimit = 0,
  best = 1,
}: SearchOptions & { best?: number }): void {
  requireInteger("the beam", beam, 1, 10_000);
  requireInteger("the distortion limit", distortionLimit, 0, 30);
  requireInteger("the number of translations", best, 1, 1000);
}

/** Translates lines with a model. It keeps working memory, so make one and use it for many. */
export class Translator {
  readonly reader: PassageReader;
  readonly decoder: Decoder;
  private readonly parts: TranslationParts;

  constructor({ parts }: TranslationModel, options: SearchOptions = {}) {
    checkSearchOptions(options);
    const { beam = DEFAULT_BEAM, distortionLimit = DEFAULT_DISTORTION_LIMIT } = options;
    this.parts = parts;
    this.reader = new PassageReader(parts);
    const resources = {
      table: parts.phrases,
      fluency: new Fluency(parts.languageModel, parts.classes),
      recollection: new Recollection(parts.memory, parts.phrases.arrays.targetText, parts.units.size),
      weights: vectorOf(parts.weights),
    };
    // A wider beam is of no use unless more is let into it.
    const widths = { options: Math.ceil(1.5 * Math.sqrt(beam)), margin: 3 + Math.log(beam) };
    this.decoder = new Decoder(resources, { beam, distortionLimit, phraseWords: parts.phraseWords, ...widths });
  }

  translate(line: string): Translation {
    return this.best(line, 1)[0];
  }

  /** Up to `count` different translations, best first. In a line of several passages, only the last one varies. */
  best(line: string, count: number): Translation[] {
    checkSearchOptions({ best: count });
    const draft = new Draft(this.parts);
    let held: Passage | undefined;
    for (const passage of this.reader.passagesOf(line)) {
      if (held) draft.add(held, this.decoder.decode(held, 1)[0]);
      held = passage;
    }
    const last = held;
    if (!last) return [draft.finish()];
    const translations = this.decoder.decode(last, count).map((found) => draft.copy().add(last, found).finish());
    const texts = new Set<string>();
    return translations.filter(({ text }) => !texts.has(text) && texts.add(text));
  }
}
