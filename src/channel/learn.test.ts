import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { languageProfile } from "../text/language.ts";
import { pairLines, readCorrections } from "./corrections.ts";
import { EditModel, TYPING } from "./edit-model.ts";
import { learnEdits } from "./learn.ts";

const LINE = "Umama uthenga amanzi kakhulu namuhla";
const ruleFor = ({ rules }: EditModel, meant: string, typed: string) =>
  rules.find((rule) => rule.meant === meant && rule.typed === typed);

test("the rates of a known channel are found again", async () => {
  const random = seededRandom(1);
  const garble = (line: string, from: string, to: string, rate: number) =>
    line.replaceAll(from, () => (random() < rate ? to : from));
  const pairs = Array.from({ length: 2000 }, () => ({
    wrong: garble(garble(garble(LINE, "m", "rn", 1 / 8), "l", "1", 1 / 16), " ", "", 1 / 32),
    right: LINE,
  }));
  const { edits } = await learnEdits(pairs);
  expect(ruleFor(edits, "m", "rn")?.bits).toBeCloseTo(3, 0);
  expect(ruleFor(edits, "l", "1")?.bits).toBeCloseTo(4, 0);
  expect(edits.bits.join).toBeCloseTo(5, 0);
  // The halves of rn are not counted again, and what never happened has become less likely.
  expect(ruleFor(edits, "m", "n")?.bits ?? Infinity).toBeGreaterThan(8);
  expect(edits.bits.swap).toBeGreaterThan(TYPING.swap + 3);
});

test("one pair hardly moves the defaults, and the language's own rules stay", async () => {
  const { edits } = await learnEdits([{ wrong: "habrai", right: "habari" }], { language: languageProfile("swa") });
  expect(edits.bits.swap).toBeLessThan(TYPING.swap);
  for (const [kind, bits] of Object.entries(TYPING)) expect(edits.bits).toHaveProperty(kind, expect.closeTo(bits, 0));
  expect(ruleFor(edits, "ng'", "ng")).toBeDefined();
});

test("a list of mistakes alone does not mean that every word is wrong", async () => {
  const pairs = Array(200).fill({ wrong: "Kable", right: "kahle" });
  const [usual, always] = [await learnEdits(pairs), await learnEdits(pairs, { errorRate: 1 })];
  expect(ruleFor(usual.edits, "h", "b")?.bits).toBeCloseTo(-Math.log2(usual.errorRate), 1);
  expect(usual.errorRate).toBeLessThan(0.1);
  expect(ruleFor(always.edits, "h", "b")?.bits).toBeLessThan(0.2);
});

test("whatever is learnt can be stored and loaded", async () => {
  const pair = fc.record({ wrong: fc.stringMatching(/^a[ab1 .']{0,3}$/), right: fc.stringMatching(/^a[ab ']{0,2}$/) });
  await fc.assert(
    fc.asyncProperty(fc.array(pair, { maxLength: 40, size: "max" }), async (pairs) => {
      const { edits } = await learnEdits([{ wrong: "ab", right: "aa" }, ...pairs]);
      expect(EditModel.load(JSON.parse(JSON.stringify(edits.store())))).toEqual(edits);
    }),
  );
});

test("pairs that do not belong together are passed over, or refused if most are so", async () => {
  const [near, far] = ["Umama uthenga", "Yebo"].map((wrong) => ({ wrong, right: "Umama uthanda" }));
  const warnings: string[] = [];
  expect((await learnEdits([near, far], { onWarning: (warning) => warnings.push(warning) })).pairs).toBe(1);
  expect(warnings).toEqual([expect.stringContaining("1 of the 2 pairs")]);
  await expect(learnEdits([near, far, far])).rejects.toThrow("its own correction");
  await expect(learnEdits([{ wrong: "Yebo.", right: "yebo" }])).rejects.toThrow("nothing to learn");
});

test.each([
  ["plain rows", "kable\tkahle\t1\n"],
  ["a spreadsheet's", '\ufeffMy list\r\n\t\r\n"Wrong"\t"Right"\r\n"kable"\t kahle \r\n'],
  ["columns in another order", "# notes\ncount\tcorrection\ttypo\n3\tkahle\tkable"],
])("%s are read", async (_, text) => {
  expect(await readCorrections(text)).toEqual([{ wrong: "kable", right: "kahle" }]);
});

test("a row with no tab, and texts of unequal length, are refused", async () => {
  await expect(readCorrections("a\tb\n\nkable,kahle")).rejects.toThrow("line 3: this row lacks a column");
  await expect(pairLines("a\nb", "a")).rejects.toThrow("2 lines and the right text has 1");
  expect(await pairLines("a\n\nb\n\f", "c\nd")).toEqual([
    { wrong: "a", right: "c" },
    { wrong: "b", right: "d" },
  ]);
});
