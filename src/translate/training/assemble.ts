import { lineStartsOf } from "../../text/scanner.ts";
import { symmetrize } from "../align/index.ts";
import { Casing, hintOf, NO_HINT } from "../casing.ts";
import { type CopyExample, CopyModel } from "../copying.ts";
import { STARTING_WEIGHTS } from "../features.ts";
import { Memory } from "../memory.ts";
import { TranslationModel } from "../model.ts";
import { estimatePhrases } from "../phrases/estimate.ts";
import { extractPhrases } from "../phrases/extract.ts";
import { linkPath } from "../phrases/linked.ts";
import type { SourceText } from "../phrases/source-text.ts";
import { costsAlone } from "../phrases/stretches.ts";
import { NO_ANCHOR } from "../phrases/table.ts";
import { wordTest } from "../target-language.ts";
import { withoutJoins } from "../units/joins.ts";
import { recipeOf, type Settled } from "./options.ts";
import type { SourceSide } from "./source-side.ts";
import type { TargetSide } from "./target-side.ts";

/** A whole system from aligned text, with the starting weights. */
export async function assemble(source: SourceSide, target: TargetSide, options: Settled): Promise<TranslationModel> {
  const { text, paths } = source;
  const { translations, units } = target;
  const { model: languageModel, classes } = await target.model();
  const linked = paths.map((path, index) =>
    linkPath(text, index, path.units, translations, symmetrize(path.alignment, options.symmetrization)),
  );
  const aligned = { source: text, target: translations, paths: linked };
  const limits = { words: options.phraseWords, pieces: options.phrasePieces };
  const costAlone = costsAlone(
    translations.ids.map((unit) => classes[unit]),
    languageModel,
  );
  const phrases = await estimatePhrases(await extractPhrases(aligned, limits, options), aligned, costAlone, options);

  const bare = units.words().map(withoutJoins);
  const words = { source: source.stems, target: bare };
  return new TranslationModel({
    source: options.sourceLanguage,
    target: options.targetLanguage,
    paths: paths.map(({ segmenter }) => segmenter),
    targetSegmenter: target.segmenter,
    units,
    phrases,
    phraseWords: options.phraseWords,
    languageModel,
    classes,
    copying: CopyModel.train(copyExamples(text, translations.ids, bare), words, wordTest(units, classes)),
    casing: await Casing.train(target, units.size, hintsOf(text, translations.ids, phrases.arrays.anchors), options),
    memory: Memory.of(text.atoms, text.firstAtoms, translations.ids),
    weights: STARTING_WEIGHTS,
    recipe: recipeOf(options),
  });
}

function* pairsOf({ tokens, firstTokens }: SourceText, target: Int32Array) {
  const starts = lineStartsOf(target);
  for (let line = 0; line + 1 < starts.length; line++) {
    const firstToken = firstTokens[line];
    yield {
      tokens: tokens.slice(firstToken, firstTokens[line + 1]),
      firstToken,
      start: starts[line],
      end: starts[line + 1],
    };
  }
}

function* copyExamples(source: SourceText, target: Int32Array, bare: readonly string[]): Generator<CopyExample> {
  for (const { tokens, start, end } of pairsOf(source, target)) {
    const translation = new Set<string>();
    for (let at = start; at < end; at++) translation.add(bare[target[at]]);
    yield { tokens, translation };
  }
}

/** For each target position, what the capitals of its source word say. */
function hintsOf(source: SourceText, target: Int32Array, anchors: Uint8Array): Uint8Array {
  const hints = new Uint8Array(target.length).fill(NO_HINT);
  for (const { tokens, firstToken, start, end } of pairsOf(source, target)) {
    for (let at = start; at < end; at++) {
      if (anchors[at] === NO_ANCHOR) continue;
      hints[at] = hintOf(tokens, (anchors[at] - (firstToken % NO_ANCHOR) + NO_ANCHOR) % NO_ANCHOR);
    }
  }
  return hints;
}
