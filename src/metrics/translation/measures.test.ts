// Every figure here is sacreBLEU 2.6's, with its default settings.
import fc from "fast-check";
import { expect, test } from "vitest";
import { BLEU_STATISTICS, BleuReferences, bleuOf } from "./bleu.ts";
import { ChrfReferences, chrfOf } from "./chrf.ts";
import { MEASURE_NAMES, MEASURES } from "./measures.ts";
import { tokenize13a } from "./tokenize.ts";

const words = (count: number, word: (at: number) => unknown) =>
  Array.from({ length: count }, (_, at) => word(at)).join(" ");
const run = (from: number, to: number, prefix = "w") => words(to - from, (at) => `${prefix}${from + at}`);

test.each([
  ["1,000.5, 3-4 a-b e.g. it's", "1,000.5 , 3 - 4 a-b e . g . it's"],
  ["..5 a..b 5.,5", ". .5 a . . b 5 . , 5"],
  ["&amp;lt;b&gt; &quot;x&quot; &apos;", '< b > " x " & apos ;'],
  ["a<skipped>b (c)/[d]", "ab ( c ) / [ d ]"],
  ["well-\nknown end-\n", "wellknown end-"],
])("13a tokenises %j", (line, tokens) => {
  expect(tokenize13a(line)).toEqual(tokens.split(" "));
});

test.each([
  ["a perfect short line", "Thank you", "Thank you", [100, 0, 0]],
  ["orders with no match", "a b c d e", "e d c b a", [20, 15.9736, 80]],
  ["no match", "a b c d", "x y", [0, 0, 200]],
  ["two empty lines", "", "", [0, 0, 0]],
  ["an empty reference", "a b", "", [0, 0, 100]],
  ["an empty hypothesis", "", "a b", [0, 0, 100]],
  ["a reference of three letters", "abcdefgh", "abc", [65.566, 0, 100]],
  ["Python's white space", "a\u0085b\u001cc d\ufeffe", "a b c d e", [55.1692, 46.3078, 40]],
  ["special lower case", "ΟΔΟΣ İ", "οδος i\u0307", [0, 0, 0]],
  ["the longest shift", `${run(10, 30)} ${run(0, 10)}`, run(0, 30), [96.935, 94.4834, 3.3333]],
  ["a shift too long", `${run(11, 30)} ${run(0, 11)}`, run(0, 30), [96.724, 94.4834, 6.6667]],
  ["the farthest shift", `${run(1, 51)} w0`, run(0, 51), [99.0441, 98.465, 1.9608]],
  ["a shift too far", `${run(1, 52)} w0`, run(0, 52), [98.9493, 98.4958, 3.8462]],
  [
    "a path off the beam",
    `${run(0, 60, "x")} ${run(0, 70)}`,
    `${run(0, 70)} ${run(0, 60, "y")}`,
    [60.9538, 53.3023, 100],
  ],
  ["a far longer reference", "w3 w150", run(0, 200), [0.5133, 0, 99.5]],
  ["a far longer hypothesis", run(0, 200), "w3 w150", [2.0026, 0.2118, 9900]],
  [
    "too many shifts to try",
    words(60, (at) => at ** 2 % 7),
    words(60, (at) => at ** 3 % 5),
    [17.3023, 5.3465, 46.6667],
  ],
  [
    "too many over several rounds",
    words(400, (at) => `w${at % 10 < 2 ? at ^ 1 : at}`),
    run(0, 400),
    [94.996, 67.9498, 18.5],
  ],
])("chrF, BLEU and TER of %s", (_, hypothesis, reference, figures) => {
  const scores = MEASURE_NAMES.map((name) => {
    const { References, scoreOf } = MEASURES[name];
    return Number(scoreOf(new References([reference]).statistics(hypothesis)).toFixed(4));
  });
  expect(scores).toEqual(figures);
});

const tokens = fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 12 });

test("BLEU's matches are those of plain counting, however often the references are used", () => {
  const ngrams = (line: string[], order: number) =>
    line.slice(order - 1).map((_, at) => line.slice(at, at + order).join());
  const count = (all: string[], ngram: string) => all.filter((other) => other === ngram).length;
  fc.assert(
    fc.property(fc.array(tokens, { minLength: 1, maxLength: 3 }), fc.array(tokens), (references, hypotheses) => {
      const ready = new BleuReferences(references);
      for (const hypothesis of hypotheses) {
        const own = [1, 2, 3, 4].map((order) => ngrams(hypothesis, order));
        const matches = own.map((all, order) =>
          [...new Set(all)].reduce((total, ngram) => {
            const most = Math.max(...references.map((reference) => count(ngrams(reference, order + 1), ngram)));
            return total + Math.min(most, count(all, ngram));
          }, 0),
        );
        const gap = (length: number) => Math.abs(length - hypothesis.length);
        const [closest] = references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b);
        const row = [hypothesis.length, closest, ...matches, ...own.map(({ length }) => length)];
        expect(row).toHaveLength(BLEU_STATISTICS);
        expect([...ready.statistics(hypothesis)]).toEqual(row);
        expect([...ready.statistics(hypothesis.join(" "))]).toEqual(row);
      }
    }),
  );
});

test("fractional sums score as whole ones do", () => {
  const [hypothesis, references] = ["the cat sat on a mat", ["the cat sat on the old mat"]];
  const decayed = (row: Int32Array) => Array.from(row, (value) => value * 0.03);
  const bleu = new BleuReferences(references).statistics(hypothesis);
  const chrf = new ChrfReferences(references).statistics(hypothesis);
  expect(bleuOf(decayed(bleu))).toBeCloseTo(bleuOf(bleu), 10);
  expect(chrfOf(decayed(chrf))).toBeCloseTo(chrfOf(chrf), 10);
});
