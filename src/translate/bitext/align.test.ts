import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toyBitext } from "../../../test/toy-bitext.ts";
import { alignedText, alignSentences } from "./align.ts";
import { type Anchor, longestChain } from "./band.ts";
import { Evidence, PAD, WIDEST } from "./evidence.ts";
import { learnLexicon, TOPICAL } from "./lexicon.ts";
import { listAt } from "./lists.ts";
import { oneToOne } from "./models.ts";
import { indexSides } from "./sides.ts";

const rowsOf = async (source: string[], target: string[]) =>
  (await alignSentences([{ source, target }]))[0].map((bead) => `${bead.source}|${bead.target}`);
const shareOf = (wanted: string[], found: string[]) =>
  wanted.filter((row) => found.includes(row)).length / wanted.length;

describe("alignSentences", () => {
  it("finds merged and untranslated sentences, and passes over blank lines", async () => {
    const { source, target } = toyBitext(300);
    source.splice(200, 2, `${source[200]} ${source[201]}`);
    target.splice(100, 3, target.slice(100, 103).join(" "));
    target[50] = " ";
    expect(await rowsOf(source, target)).toEqual(
      expect.arrayContaining(["0|0", "49|49", "50|", "51|51", "100,101,102|100", "200|198,199", "298|297"]),
    );
  });

  it("recovers after long missing stretches, with no word in common", async () => {
    const { source, target } = toyBitext(3000);
    const found = await rowsOf(source.toSpliced(2200, 300), target.toSpliced(500, 900));
    const between = Array.from({ length: 800 }, (_, at) => `${1400 + at}|${500 + at}`);
    expect(shareOf(between, found)).toBeGreaterThan(0.99);
  });

  it("aligns a short document by the lexicon of the others", async () => {
    const { source, target } = toyBitext(420);
    // Each has a first sentence of its own, so length and position both mislead.
    const short = { source: source.slice(400, 403), target: target.slice(401, 404) };
    const [, beads] = await alignSentences([{ source: source.slice(0, 400), target: target.slice(0, 400) }, short]);
    expect(alignedText(short, beads)).toEqual({ source: source.slice(401, 403), target: target.slice(401, 403) });
  });

  it("warns of documents that do not belong together", async () => {
    const warnings: string[] = [];
    const [one, other] = [toyBitext(200, 1), toyBitext(200, 2)];
    const documents = [one, { source: other.source, target: other.target.toReversed(), name: "b.txt" }];
    await alignSentences(documents, { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringContaining("b.txt has little in common")]);
  });

  it("pairs lines that are all alike one to one", async () => {
    const lines = new Array<string>(3000).fill("ba ba");
    expect(await rowsOf(lines, lines)).toEqual(lines.map((_, at) => `${at}|${at}`));
  });

  it("can be cancelled", async () => {
    await expect(alignSentences([toyBitext(10)], { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });

  it("puts every sentence in exactly one bead, in order", async () => {
    const line = fc.oneof(fc.string({ unit: "grapheme" }), fc.stringMatching(/^[ab1 .]{0,60}$/));
    const lines = fc.array(line, { maxLength: 40, size: "max" });
    const property = fc.asyncProperty(
      fc.array(fc.record({ source: lines, target: lines }), { maxLength: 3 }),
      async (documents) => {
        for (const [index, beads] of (await alignSentences(documents)).entries()) {
          expect(beads.every(({ score }) => Number.isFinite(score))).toBe(true);
          for (const side of ["source", "target"] as const) {
            const filled = documents[index][side].flatMap((text, at) => (/[^\s\p{Cf}]/u.test(text) ? at : []));
            expect(beads.flatMap((bead) => bead[side])).toEqual(filled);
          }
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

it("longestChain is as long as a plain search finds", () => {
  const property = fc.property(fc.array(fc.nat(20), { maxLength: 30 }), (targets) => {
    const longest: number[] = [];
    for (const target of targets) longest.push(1 + Math.max(0, ...longest.filter((_, at) => targets[at] < target)));
    const chain = longestChain(targets.map((target, source): Anchor => [source, target]));
    expect(chain.length).toBe(Math.max(0, ...longest));
    expect(chain.every(([a, b], at) => at === 0 || (a > chain[at - 1][0] && b > chain[at - 1][1]))).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

it("Evidence agrees with its formula, in whatever order it is asked", () => {
  const bitext = toyBitext(200);
  const { source, target, featureCount } = indexSides(bitext.source, bitext.target);
  const examples = bitext.source.map((_, pair) => oneToOne(pair, pair));
  const lexicon = learnLexicon(source, target, featureCount, examples);
  const evidence = new Evidence(source, target, lexicon);
  const lengthOf = (first: number, end: number) => target.lengths.slice(first, end).reduce((a, b) => a + b);

  const plain = (sentence: number, first: number, end: number) => {
    const there = target.features.items.subarray(target.features.starts[first], target.features.starts[end]);
    const words = [...listAt(source.words, sentence)].filter((word) => lexicon.expects[word] >= 0);
    let log = 0;
    for (const feature of new Set(words.map((word) => lexicon.expects[word]))) {
      const p = Math.max(
        ...words.filter((word) => lexicon.expects[word] === feature).map((word) => lexicon.probabilities[word]),
      );
      const rate = lexicon.rates[feature] + (TOPICAL * 200) / lengthOf(0, 200);
      log += Math.log(there.includes(feature) ? 1 - p + p * (0.5 + 1 / (rate * (lengthOf(first, end) + PAD))) : 1 - p);
    }
    return log;
  };
  const place = fc.integer({ min: WIDEST, max: 20 });
  const property = fc.property(place, place, (sentence, end) => {
    const weights = new Float32Array(WIDEST);
    evidence.moveTo(end);
    evidence.weigh(sentence, weights, 0);
    for (const [at, weight] of weights.entries()) expect(weight).toBeCloseTo(plain(sentence, end - at - 1, end), 3);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
