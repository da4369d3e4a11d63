import fc from "fast-check";
import { expect, test } from "vitest";
import { trainCrf } from "./crf.ts";
import { applyScript, editDistance, editScript } from "./edit-script.ts";
import { BARE, FeatureLattice } from "./feature-lattice.ts";
import { HashedNgrams } from "./hashed-ngrams.ts";
import { Tally } from "./tally.ts";

const word = fc.string({ unit: fc.constantFrom(..."abc"), maxLength: 7 });

/** A chain with two tags at each step, whose state is the tag before. */
function buildChain(bits, into, right) {
  into.clear();
  for (let at = 0; at < bits.length; at++) {
    for (const before of at === 0 ? [0] : [0, 1]) {
      for (const tag of [0, 1]) {
        const part = into.part(BARE, 0);
        into.feature(4 * bits[at] + 2 * before + tag);
        if (right && tag !== right[at]) into.markWrong(1);
        into.lattice.addEdge(at === bits.length - 1 ? 2 * at + 1 : 2 * at + 1 + tag, part);
      }
      into.lattice.closeNode();
    }
  }
}

test("learns running parity, which needs the tag before, and applies it to longer input", async () => {
  const parities = (bits) => bits.map((_, at) => bits.slice(0, at + 1).reduce((a, b) => a ^ b));
  const examples = Array.from({ length: 32 }, (_, n) => [1, 2, 4, 8, 16].map((bit) => +((n & bit) > 0)));
  const weights = await trainCrf({
    bits: 10,
    epochs: Array(8).fill([...examples.keys()]),
    build(example, into) {
      buildChain(examples[example], into, parities(examples[example]));
      return 1;
    },
  });
  const scored = new FeatureLattice(weights);
  const bits = [1, 1, 0, 1, 0, 0, 1, 1, 1, 0, 1];
  buildChain(bits, scored);
  expect(scored.lattice.best(scored.scores).map((edge) => edge % 2)).toEqual(parities(bits));
});

test("an edit script turns its source into its target", () => {
  fc.assert(fc.property(word, word, (a, b) => applyScript(editScript(a, b), a) === b));
  expect(applyScript(editScript("hamba", "bahambile"), "funda")).toBe("bafundile");
});

test("edit distance follows its definition", () => {
  const plain = (a, b) =>
    a && b
      ? Math.min(plain(a.slice(1), b) + 1, plain(a, b.slice(1)) + 1, plain(a.slice(1), b.slice(1)) + +(a[0] !== b[0]))
      : a.length + b.length;
  fc.assert(fc.property(word, word, (a, b) => editDistance(a, b) === plain(a, b)));
});

test("a tally counts as a map does, through growth and removal", () => {
  const tally = new Tally();
  const plain = new Map();
  const hashes = fc.sample(fc.integer(), { numRuns: 3000, seed: 1 });
  for (const [some, amount] of [
    [hashes, 2],
    [hashes.slice(1000), -2],
  ]) {
    for (const hash of some)
      expect(tally.add(hash, amount)).toBe(plain.set(hash, (plain.get(hash) ?? 0) + amount).get(hash));
  }
  expect(hashes.map((hash) => tally.count(hash))).toEqual(hashes.map((hash) => plain.get(hash)));
});

test("hashed n-grams give the chances of Kneser-Ney, worked by hand", () => {
  const ngrams = new HashedNgrams(new Tally(), 1, 2);
  for (const symbols of [[7], [7], [8, 7]]) ngrams.learn(symbols);
  // Distinct symbols before: 7 has two, 8 has one and the end has one.
  const alone = (before) => (before - 0.8 + 0.8 * 3 * 0.1) / 4;
  const first = (2 - 0.8 + 0.8 * 2 * alone(2)) / 3;
  const end = (3 - 0.8 + 0.8 * alone(1)) / 3;
  expect(ngrams.logProbability([7], () => 0.1)).toBeCloseTo(Math.log(first * end), 12);
});
