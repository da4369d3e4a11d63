import { requireInteger } from "../core/errors.ts";
import { splitsPair } from "../text/characters.ts";
import { Decoder, type Derivation, type Step } from "./decoder/decoder.ts";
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

/** Of one line, in characters: a long book. It bounds the time and memory that a line can take. */
const MOST_TRANSLATED = 5_000_000;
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
  private readonly decoder: Decoder;
  private readonly parts: TranslationParts;
  private names: string[] | undefined;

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

  /** Up to `count` different translations, best first. */
  best(line: string, count: number): Translation[] {
    checkSearchOptions({ best: count });
    const end = splitsPair(line, MOST_TRANSLATED) ? MOST_TRANSLATED - 1 : MOST_TRANSLATED;
    const draft = new Draft(this.parts);
    const translations = new Map<string, Translation>();
    for (const { passage, derivations, isLast } of this.search(line.slice(0, end), count)) {
      if (!isLast) draft.add(passage, derivations[0]);
      for (const derivation of isLast ? derivations : []) {
        const translation = draft.copy().add(passage, derivation).passThrough(line, end).finish();
        if (!translations.has(translation.text)) translations.set(translation.text, translation);
      }
    }
    return translations.size > 0 ? [...translations.values()] : [draft.passThrough(line, end).finish()];
  }

  /** The derivations of each passage of a line. Only the last has more than one. */
  *search(line: string, count: number): Generator<{ passage: Passage; derivations: Derivation[]; isLast: boolean }> {
    let held: Passage | undefined;
    for (const passage of this.reader.passagesOf(line)) {
      if (held) yield { passage: held, derivations: this.decoder.decode(held, 1), isLast: false };
      held = passage;
    }
    if (held) yield { passage: held, derivations: this.decoder.decode(held, count), isLast: true };
  }

  /** The units that some steps give, without case. */
  unitsIn(steps: readonly Step[]): string[] {
    this.names ??= this.parts.units.words();
    const units: string[] = [];
    for (const { origin } of steps) {
      if (typeof origin !== "number") units.push(...origin.folded);
      else for (const unit of this.parts.phrases.targetOf(origin)) units.push(this.names[unit]);
    }
    return units;
  }
}
