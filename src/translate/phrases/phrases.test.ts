import fc from "fast-check";
import { expect, test } from "vitest";
import { hashBytes, Vocabulary } from "../../core/vocabulary.ts";
import { wordSegmenter } from "../../segment/plain.ts";
import { SyllableSegmenter } from "../../segment/syllable/model.ts";
import { readCorpus } from "../../text/corpus.ts";
import { languageProfile } from "../../text/language.ts";
import { FEATURE } from "../features.ts";
import { SourceCutter } from "../units/source.ts";
import { estimatePhrases } from "./estimate.ts";
import { extractPhrases } from "./extract.ts";
import { linkPath } from "./linked.ts";
import { ATOM, atomCountIn, DETAILS, PHRASE, POSITION, targetLengthIn, WIDTH } from "./occurrences.ts";
import { cutSource } from "./source-text.ts";
import { ORIENTATION_COSTS } from "./table.ts";
import { countTargets } from "./targets.ts";

const zulu = languageProfile("zul");
const LIMITS = { words: 3, pieces: 255 };

/** Each pair is its source, its target, and its links on each path as "0-1 1-0". */
async function aligned(pairs, segmenters = [wordSegmenter]) {
  const cutter = new SourceCutter(zulu, segmenters, new Vocabulary());
  const source = cutSource(await readCorpus(pairs.map(([line]) => line)), cutter);
  const target = await readCorpus(pairs.map(([, line]) => line));
  const paths = segmenters.map((_, path) => {
    const lines = pairs.map((pair) => (pair[2 + path].match(/\S+/g) ?? []).map((link) => link.split("-")));
    const starts = Int32Array.from([[], ...lines], (_, line) => lines.slice(0, line).flat().length);
    const [sources, targets] = [0, 1].map((side) => Int32Array.from(lines.flat(), (link) => Number(link[side])));
    return linkPath(source, path, source.unitsOn(path), target, { starts, sources, targets });
  });
  return { source, target, paths };
}

/** Gives the translations of a phrase, each with its row's values by column. */
async function tableOf(pairs, segmenters = undefined) {
  const text = await aligned(pairs, segmenters);
  const table = await estimatePhrases(await extractPhrases(text, LIMITS, {}), text, () => 0, {});
  return (letters) => {
    const bytes = new TextEncoder().encode(letters);
    const phrase = table.find(bytes, 0, bytes.length, hashBytes(bytes, 0, bytes.length));
    const found = {};
    for (let pair = table.arrays.firstPairs[phrase]; pair < table.arrays.firstPairs[phrase + 1]; pair++) {
      const words = Array.from(table.targetOf(pair), (unit) => text.target.words[unit]);
      found[words.join(" ")] = (column) => table.valueOf(pair, column);
    }
    return found;
  };
}

const words = (choices) => fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 6 });
const linkedPair = fc
  .tuple(
    words(["umama", "ubaba", "inja"]),
    words(["a", "b"]),
    fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { maxLength: 7 }),
  )
  .map(([source, target, links]) => {
    const fitting = links.map(([from, to]) => `${from % source.length}-${to % target.length}`);
    return [source.join(" "), target.join(" "), [...new Set(fitting)].sort().join(" ")];
  });

function spansIn({ fields }) {
  return Array.from({ length: fields.length / WIDTH }, (_, index) => {
    const at = WIDTH * index;
    const [start, from, details] = [fields[at + ATOM], fields[at + POSITION], fields[at + DETAILS]];
    return { start, end: start + atomCountIn(details), from, to: from + targetLengthIn(details), at };
  });
}

test("extraction finds the pairs of the textbook's definition", async () => {
  await fc.assert(
    fc.asyncProperty(linkedPair, async (pair) => {
      const [sources, targets] = pair.slice(0, 2).map((line) => line.split(" ").length);
      const links = (pair[2].match(/\S+/g) ?? []).map((link) => link.split("-").map(Number));
      const wanted = [];
      for (let start = 0; start < sources; start++) {
        for (let end = start + 1; end <= Math.min(sources, start + LIMITS.words); end++) {
          for (let from = 0; from < targets; from++) {
            for (let to = from + 1; to <= targets; to++) {
              const inside = links.filter(([source]) => source >= start && source < end).map(([, target]) => target);
              const agrees = links.every(([s, t]) => (s >= start && s < end) === (t >= from && t < to));
              const isTight = Math.min(...inside) - from <= 2 && to - 1 - Math.max(...inside) <= 2;
              if (inside.length > 0 && agrees && isTight) wanted.push([start, end, from, to].join());
            }
          }
        }
      }
      const found = spansIn(await extractPhrases(await aligned([pair]), LIMITS, {}));
      expect(found.map(({ start, end, from, to }) => [start, end, from, to].join()).sort()).toEqual(wanted.sort());
    }),
  );
});

test("target phrases get the same number exactly when they have the same units", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(linkedPair, { minLength: 1, maxLength: 8 }), async (pairs) => {
      const text = await aligned(pairs);
      const occurrences = await extractPhrases(text, LIMITS, {});
      countTargets(occurrences, text.target);
      const spans = spansIn(occurrences);
      const texts = spans.map(({ from, to }) => text.target.ids.slice(from, to).join());
      const numbers = spans.map(({ at }) => occurrences.fields[at + PHRASE]);
      expect(numbers.map((number) => numbers.indexOf(number))).toEqual(texts.map((units) => texts.indexOf(units)));
    }),
  );
});

test("phrase and lexical probabilities are discounted counts", async () => {
  const dog = ["inja", "dog", "0-0"];
  const translations = await tableOf([dog, dog, dog, ["inja", "hound", "0-0"], ["ikati", "dog", "0-0"]]);
  const chance = (column) => Math.exp(-translations(" inja ").dog(column));
  // Of three distinct pairs, two have "dog" and two have "inja".
  expect(chance(FEATURE.direct)).toBeCloseTo((3 - 0.8 + 2 * 0.8 * (2 / 3)) / 4, 1);
  expect(chance(FEATURE.inverse)).toBeCloseTo((3 - 0.8 + 2 * 0.8 * (2 / 3)) / 4, 1);
  expect(Math.abs(chance(FEATURE.lexicalDirect) - 2.5 / 4)).toBeLessThan(0.1);
  expect(translations(" inja ").hound(FEATURE.rarePair)).toBe(1);
  expect(translations(" inkomo ")).toEqual({});
});

test("an adjective is learnt to swap with the phrase after it", async () => {
  const translations = await tableOf(Array(9).fill(["inja enkulu iyaluma", "big dog bites", "0-1 1-0 2-2"]));
  const likeliest = (value, first) => {
    const costs = [0, 1, 2].map((way) => value(ORIENTATION_COSTS + first + way));
    return ["monotone", "swap", "jump"][costs.indexOf(Math.min(...costs))];
  };
  expect([0, 3].map((side) => likeliest(translations(" enkulu ").big, side))).toEqual(["jump", "swap"]);
  expect([0, 3].map((side) => likeliest(translations(" inja ").dog, side))).toEqual(["swap", "monotone"]);
});

test("paths pool their phrases by letters, and a stem is learnt although its prefix shares its link", async () => {
  const pair = ["izithunywa zami", "my messengers", "0-1 1-0", "0-1 1-1 2-1 3-1 5-0"];
  const translations = await tableOf([pair], [wordSegmenter, new SyllableSegmenter(zulu)]);
  expect(translations(" izithunywa ").messengers(FEATURE.disputed)).toBe(0);
  expect(translations("thunywa ").messengers(FEATURE.disputed)).toBe(0.5);
  expect(Object.keys(translations("mi "))).toEqual(["my"]);
  expect(Object.keys(translations(" za"))).toEqual([""]);
});

test("no pair loses, changes or adds a number", async () => {
  const translations = await tableOf([
    ["isigaba 12", "section 12", "0-0 1-1"],
    ["isigaba 13", "section 31", "0-0 1-1"],
    ["isigaba 14", "section", "0-0"],
    ["isigaba", "section 15", "0-0"],
  ]);
  expect(Object.keys(translations(" isigaba 12 "))).toEqual(["section 12"]);
  expect(Object.keys(translations(" isigaba "))).toEqual(["section"]);
  for (const letters of [" 13 ", " isigaba 13 ", " 14 ", " isigaba 14 "]) expect(translations(letters)).toEqual({});
});
