import { sum } from "../core/arrays.ts";
import { fingerprintOf } from "../core/model-file.ts";
import { characterCount, normalWords, noText } from "../text/corpus.ts";
import { joinLines, lineBatches, type Text } from "../text/lines.ts";
import { NgramModel } from "./ngram/model.ts";
import { type ScoringOptions, scoreBlocks } from "./score.ts";
import type { TextModel } from "./text-model.ts";

export interface Evaluation {
  bits: number;
  /** Code points, and one for each line's end. */
  characters: number;
  bitsPerCharacter: number;
  lines: number;
  /** Between white space. */
  words: number;
  /** Over words and line ends. Unknown words count, with the bits that spell them. It can overflow to Infinity. */
  wordPerplexity: number;
  /** The share of tokens that no component can write without `<unk>`. */
  outOfVocabularyRate: number;
  components: {
    unit: string;
    weight: number;
    /** Alone, outside the mixture. */
    bitsPerCharacter: number;
    /** For an n-gram model, at `n - 1`: the share of units that end a known n-gram. */
    hitRates: number[];
  }[];
  /** The settings behind these figures. */
  signature: string;
}

export type EvaluationOptions = ScoringOptions;

/** Measures a model on a text, taken in NFC with single spaces and no blank lines. */
export async function evaluate(model: TextModel, text: Text, options: EvaluationOptions = {}): Promise<Evaluation> {
  const total = { bits: 0, characters: 0, lines: 0, words: 0, tokens: 0, unknown: 0 };
  const tallies = model.components.map(({ unitModel }) => {
    const ngrams = unitModel instanceof NgramModel ? unitModel : undefined;
    const hits = ngrams?.ngrams.map(() => 0) ?? [];
    return { bits: 0, hits, costsOf: ngrams && ((units: Int32Array) => ngrams.costs(units, hits)) };
  });
  async function* tidyBlocks() {
    for await (const batch of lineBatches(text)) {
      const lines = batch.map(normalWords).filter((words) => words.length > 0);
      const tidy = joinLines(lines.map((words) => words.join(" ")));
      total.characters += characterCount(tidy);
      total.lines += lines.length;
      total.words += sum(lines.map((words) => words.length));
      if (lines.length > 0) yield new TextEncoder().encode(tidy);
    }
  }
  const ownCosts = tallies.map(({ costsOf }) => costsOf);
  for await (const { tokens, costs, parts } of scoreBlocks(model, tidyBlocks(), options, ownCosts)) {
    // One running sum, so that its last digits do not depend on where the blocks end.
    total.bits = sum(costs, total.bits);
    total.tokens += tokens.length;
    total.unknown += tokens.filter((token) => parts.every(({ spelling }) => spelling[token] > 0)).length;
    tallies.forEach((tally, index) => {
      tally.bits = sum(parts[index].costs, tally.bits);
    });
  }

  const { bits, characters, lines, words } = total;
  if (lines === 0) throw noText(text);
  return {
    bits,
    characters,
    bitsPerCharacter: bits / characters,
    lines,
    words,
    wordPerplexity: 2 ** (bits / (words + lines)),
    outOfVocabularyRate: total.unknown / (total.tokens - lines),
    components: tallies.map((tally, index) => ({
      unit: model.components[index].unit,
      weight: model.weights[index],
      bitsPerCharacter: tally.bits / characters,
      hitRates: tally.hits.map((hits) => hits / tally.hits[0]),
    })),
    signature: signatureOf(model, options),
  };
}

function signatureOf({ tokens, components, gate }: TextModel, { document }: EvaluationOptions): string {
  const members = components.map(({ unit, coder, unitModel }) => {
    const segmenter = coder.cutting && fingerprintOf(coder.cutting.segmenter.store());
    const recipe = unitModel.store().settings;
    const settings = Object.entries({ segmenter, marks: coder.cutting?.marks, ...recipe }).filter(
      ([, value]) => value !== undefined && typeof value !== "object",
    );
    return `${unit}(${settings.map(([name, value]) => `${name}=${value}`).join(" ")})`;
  });
  return [
    "text:nfc,single-spaces",
    `context:${document ? "document" : "line"}`,
    `punctuation:${tokens.splitPunctuation ? "apart" : "attached"}`,
    `case:${tokens.foldCase ? "sentence-folded" : "kept"}`,
    `model:${members.join("+")}`,
    ...(gate ? ["weights:gated"] : []),
  ].join("|");
}
