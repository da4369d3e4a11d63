import fc from "fast-check";
import { expect, test } from "vitest";
import { toyTranslations } from "../../../test/toy-grammar.ts";
import { languageProfile } from "../../text/language.ts";
import { dot, FEATURE, FEATURE_COUNT, STARTING_WEIGHTS, vectorOf } from "../features.ts";
import { Recollection } from "../memory.ts";
import { costsAlone } from "../phrases/stretches.ts";
import { trainTranslation } from "../training/trainer.ts";
import { Translator } from "../translator.ts";
import { Decoder } from "./decoder.ts";
import { Fluency } from "./fluency.ts";
import { Options } from "./options.ts";
import { Distances } from "./reordering.ts";
import { Search } from "./search.ts";

const model = await trainTranslation(toyTranslations(300), {
  sourceLanguage: languageProfile("zul"),
  targetLanguage: languageProfile("eng"),
  units: ["word", "syllable"],
});
const translator = new Translator(model);
const { reader } = translator;
const { parts } = model;
const resourcesWith = (weights) => ({
  table: parts.phrases,
  fluency: new Fluency(parts.languageModel, parts.classes),
  recollection: new Recollection(parts.memory, parts.phrases.arrays.targetText, parts.units.size),
  weights: vectorOf({ ...STARTING_WEIGHTS, ...weights }),
});
const UNPRUNED = { beam: 1e6, margin: Infinity, options: 2, phraseWords: 6, distortionLimit: 2 };
const sentences = (maxLength) =>
  fc
    .array(fc.constantFrom("inja", "enkulu", "izo", ",", "uBrax", "7"), { minLength: 1, maxLength })
    .map((words) => [...reader.passagesOf(words.join(" "))][0]);

/** The best score of each text, by trying every order that leaves one gap at most. */
function everyTranslation(resources, sentence) {
  const { weights, recollection } = resources;
  const options = new Options(resources, UNPRUNED);
  recollection.recall(sentence.atoms);
  options.collect(sentence);
  const distances = new Distances(sentence.atoms, weights);
  const { count } = sentence.atoms;
  const best = new Map();
  const extend = (done, steps) => {
    const gap = done.indexOf("0");
    if (gap < 0) {
      const features = new Float64Array(FEATURE_COUNT);
      const classes = [];
      let earlierEnd = 0;
      for (const { origin, start, end, before } of steps) {
        options.source.addFeatures(origin, start, features);
        distances.addFeatures(earlierEnd, start, features);
        const between = earlierEnd <= start ? before.slice(earlierEnd, start) : before.slice(end, earlierEnd);
        const way = between.includes("0") ? 2 : earlierEnd <= start ? 0 : 1;
        features[FEATURE.monotoneBefore + way] += options.source.orientationCost(origin, way);
        classes.push(
          ...(sentence.extras[~origin]?.classes ?? options.source.unitsOf(origin).map((unit) => parts.classes[unit])),
        );
        earlierEnd = end;
      }
      distances.addFeatures(earlierEnd, count, features);
      features[FEATURE.fluency] =
        Math.LN2 * parts.languageModel.costs(Int32Array.of(...classes, 0)).reduce((a, b) => a + b);
      const text = translator
        .unitsIn(steps.map(({ origin }) => ({ origin: sentence.extras[~origin] ?? origin })))
        .join(" ");
      best.set(text, Math.max(best.get(text) ?? -Infinity, dot(features, weights)));
      return;
    }
    for (let start = gap; start < count; start++) {
      for (let span = options.firstSpans[start]; span < options.firstSpans[start + 1]; span++) {
        const end = options.spanEnds[span];
        const after = done.slice(0, start) + "1".repeat(end - start) + done.slice(end);
        const isFar = start > gap && distances.places[end] - distances.places[gap] > UNPRUNED.distortionLimit;
        if (done.slice(start, end).includes("1") || isFar || /0+1+0+1/.test(after)) continue;
        for (let option = options.firstOptions[span]; option < options.firstOptions[span + 1]; option++) {
          extend(after, [...steps, { origin: options.origins[option], start, end, before: done }]);
        }
      }
    }
  };
  extend("0".repeat(count), []);
  return [...best.values()].sort((a, b) => b - a);
}

test("without pruning, the search finds the best distinct translations that exhaustive search does", () => {
  // These look back past what recombination keeps.
  const resources = resourcesWith({ monotoneAfter: 0, swapAfter: 0, jumpAfter: 0, recalledPairs: 0 });
  const decoder = new Decoder(resources, UNPRUNED);
  fc.assert(
    fc.property(
      sentences(3).filter(({ atoms, tokens }) => atoms.count <= 6 && new Set(tokens).size === tokens.length),
      (sentence) => {
        const scores = decoder.decode(sentence, 8).map(({ score }) => score);
        const wanted = everyTranslation(resources, sentence).slice(0, 8);
        expect(scores).toEqual(wanted.map((score) => expect.closeTo(score, 3)));
      },
    ),
    { numRuns: 40 },
  );
});

test("however hard it prunes, it translates each atom once, and its score is that of the features", () => {
  const resources = resourcesWith({});
  fc.assert(
    fc.property(
      sentences(25),
      fc.integer({ min: 1, max: 20 }),
      fc.nat(6),
      fc.nat(4),
      (sentence, beam, margin, distortionLimit) => {
        const limits = { ...UNPRUNED, beam, margin: margin + 0.01, distortionLimit };
        const [{ steps, score }] = new Decoder(resources, limits).decode(sentence, 1);
        const atoms = steps.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at));
        expect(distortionLimit === 0 ? atoms : atoms.sort((a, b) => a - b)).toEqual([
          ...Array(sentence.atoms.count).keys(),
        ]);
        const options = new Options(resources, limits);
        options.collect(sentence);
        const search = new Search(resources, options, limits);
        const goal = search.run();
        expect(search.graph.scores[goal]).toBeCloseTo(score, 6);
      },
    ),
  );
});

test("remembered steps cost what the model says, also after the memory is tidied", () => {
  const { fluency } = resourcesWith({});
  const text = parts.phrases.arrays.targetText.map((unit) => parts.classes[unit]);
  const line = text.subarray(0, text.indexOf(0) + 1);
  const wanted = Math.LN2 * parts.languageModel.costs(line).reduce((a, b) => a + b);
  for (let round = 0; round < 2; round++) {
    fluency.read(fluency.start, line, 0, line.length);
    expect(fluency.cost).toBeCloseTo(wanted, 4);
    fluency.stateCount = Infinity;
    fluency.tidy();
  }
  const costAlone = costsAlone(text, parts.languageModel);
  for (let start = 0; start + 3 < line.length; start++) {
    fluency.read(fluency.nowhere, text, start, start + 3);
    expect(costAlone(start, 3)).toBeCloseTo(fluency.cost, 4);
  }
});
