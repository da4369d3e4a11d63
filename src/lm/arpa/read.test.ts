import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { udhrLines } from "../../../scripts/udhr.js";
import { MARK_STYLES } from "../marks.ts";
import { scoreLines } from "../score.ts";
import { trainTextModel } from "../trainer.ts";
import { importArpa } from "./read.ts";
import { arpaText } from "./write.ts";

const exported = (model, job) => [...arpaText(model, job)].join("");

/** The bits of each word and of the line's end, without those that spell unknown words. */
function unitCosts(model, words) {
  const { coder, unitModel } = model.component();
  return [...unitModel.costs(Int32Array.from([...words, ""].flatMap((word) => coder.encode(word))))];
}

/** `entries` maps an n-gram to its log probability and perhaps its back-off. */
function arpaOf(entries, order) {
  const sections = Array.from({ length: order }, (_, depth) =>
    [...entries]
      .filter(([ngram]) => ngram.split(" ").length === depth + 1)
      .map(([ngram, [probability, ...backoff]]) => [probability, ngram, ...backoff].join("\t")),
  );
  const counts = sections.map((rows, depth) => `ngram ${depth + 1}=${rows.length}`);
  const bodies = sections.flatMap((rows, depth) => ["", `\\${depth + 1}-grams:`, ...rows]);
  return ["\\data\\", ...counts, ...bodies, "", "\\end\\", ""].join("\n");
}

function backOff(entries, ngram) {
  const listed = entries.get(ngram.join(" "));
  if (listed) return listed[0];
  return (entries.get(ngram.slice(0, -1).join(" "))?.[1] ?? 0) + backOff(entries, ngram.slice(1));
}

function expectOracle(model, entries, order, words) {
  const line = ["<s>", ...words.map((word) => (entries.has(word) ? word : "<unk>")), "</s>"];
  unitCosts(model, words).forEach((bits, at) => {
    expect(-bits * Math.log10(2)).toBeCloseTo(backOff(entries, line.slice(0, at + 2).slice(-order)), 4);
  });
}

const ENTRIES = new Map([
  ["<unk>", [-2]],
  ["<s>", [-99, -0.3]],
  ["</s>", [-0.7]],
  ["é", [-0.5, -0.2]],
  ["b", [-0.6, 0.1]],
  ["<s> é", [-0.2]],
  ["é b", [-0.4]],
  ["b </s>", [-0.1]],
]);
const ARPA = arpaOf(ENTRIES, 2);

describe("export, then import", () => {
  const zulu = udhrLines("zul");
  const awkward = "<s> </s> <unk> <UNK> <w> a+b + &#43; ￭ \\end\\ 😀";
  const text = [...zulu.slice(5, 30), awkward, awkward, awkward];

  it.each([
    ...MARK_STYLES.map((marks) => ({ unit: "bpe", marks, vocabularySize: 150 })),
    { unit: "character", marks: "both", foldCase: true, smoothing: "katz", pruneCounts: [0, 1] },
    { unit: "character", marks: "right", quantize: 6 },
    { unit: "token", order: 1 },
    { unit: "token" },
    { unit: "word", foldCase: true, pruneCounts: [0, 0, 1000] },
  ])("scores the same with %o", async (options) => {
    const model = await trainTextModel(text, { order: 4, ...options });
    const { marks, foldCase } = options;
    const unit = model.component().coder.cutting?.segmenter ?? options.unit;
    const lines = [...zulu.slice(0, 8), awkward, "", "ж"];
    const after = await scoreLines(await importArpa(exported(model), { unit, marks, foldCase }), lines);
    expect([...after]).toEqual(Array.from(await scoreLines(model, lines), (bits) => expect.closeTo(bits, 2)));
  });

  it.each(MARK_STYLES)("warns when another tool's file with %s marks is read in another style", async (marks) => {
    const model = await trainTextModel(text, { unit: "syllable", order: 2, marks });
    const unit = model.component().coder.cutting.segmenter;
    for (const options of [{}, { unit, marks }, { unit, marks: "left" }, { unit, marks: "both" }]) {
      const warnings = [];
      await importArpa(exported(model).replace(/^#.*\n/, ""), {
        ...options,
        onWarning: (warning) => warnings.push(warning),
      });
      expect(warnings).toEqual(options.marks === marks ? [] : [expect.stringContaining(`"${marks}" marks`)]);
    }
  });

  it("warns of an order that stock KenLM does not load", async () => {
    const warnings = [];
    exported(await trainTextModel(["a b"], { unit: "token", order: 7 }), { onWarning: (text) => warnings.push(text) });
    expect(warnings).toEqual([expect.stringContaining("KENLM_MAX_ORDER=7")]);
  });
});

describe("importArpa", () => {
  it("backs off as the format says, though contexts and suffixes are missing and rows are in any order", () => {
    const log = fc.integer({ min: -300, max: -1 }).map((value) => value / 100);
    const words = (most) => fc.array(fc.constantFrom("é", "b", "<unk>"), { maxLength: most });
    const ngram = fc
      .tuple(fc.subarray(["<s>"]), words(4), fc.subarray(["</s>"]))
      .map((parts) => parts.flat())
      .filter(({ length }) => length > 1 && length <= 5);
    const rows = fc.array(fc.tuple(ngram, fc.array(log, { minLength: 1, maxLength: 2 })), {
      maxLength: 30,
      size: "max",
    });
    return fc.assert(
      fc.asyncProperty(rows, words(8), async (listed, probe) => {
        const entries = new Map([...ENTRIES, ...listed.map(([units, values]) => [units.join(" "), values])]);
        const model = await importArpa(arpaOf(entries, 5));
        const inner = listed.map(([units]) => units.filter((unit) => !unit.endsWith("s>")));
        for (const line of [probe, ...inner, inner.flat()]) expectOracle(model, entries, 5, line);
      }),
      { numRuns: 40 },
    );
  });

  it.each([
    ["spaces for tabs", ARPA.replaceAll("\t", "  ")],
    ["CRLF and a BOM", `\ufeff${ARPA.replaceAll("\n", "\r\n")}`],
    ["a preamble, and no last line end", `Made by a tool\n\n${ARPA.trimEnd()}`],
    ["no blank lines", ARPA.replaceAll("\n\n", "\n")],
    ["padded counts", ARPA.replace("ngram 1=", "ngram  1=   ")],
    ["decomposed letters", ARPA.normalize("NFD")],
    ["<UNK>", ARPA.replace("<unk>", "<UNK>")],
    ["<UNK> as a word beside <unk>", arpaOf(new Map([...ENTRIES, ["<UNK>", [-3]], ["b <UNK>", [-1]]]), 2)],
    ["-inf and exponents", ARPA.replace("-99", "-inf").replace("-0.5", "-5E-01")],
    ["n-grams that cross a line's end", arpaOf(new Map([...ENTRIES, ["</s> <s>", [0]], ["<s> <s>", [-1]]]), 2)],
    ["a back-off on </s>", ARPA.replace("\t</s>", "\t</s>\t-2")],
  ])("reads a file with %s", async (_, text) => {
    const model = await importArpa(text);
    for (const line of [[], ["é", "b"], ["b", "x", "é", "é"]]) expectOracle(model, ENTRIES, 2, line);
  });

  it.each([
    ["no <unk>", arpaOf(new Map([...ENTRIES].slice(1)), 2)],
    ["<unk> at -99", ARPA.replace("-2\t<unk>", "-99\t<unk>")],
  ])("gives an unknown word a high, finite cost in a file with %s", async (_, text) => {
    const model = await importArpa(text);
    expectOracle(model, ENTRIES, 2, ["b", "é"]);
    expect((await scoreLines(model, ["x"]))[0]).toSatisfy((bits) => bits > 100 && bits < 200);
  });

  it.each([
    ["sawubona", "this is not an ARPA file"],
    [ARPA.replace("\\end\\", ""), "the ARPA file is cut off"],
    ["\\data\\\n\\end\\", 'line 2: expected "ngram 1="'],
    [ARPA.replace("ngram 2=3", "ngram 3=3"), 'line 3: expected "ngram 2="'],
    [ARPA.replace("ngram 2=3", "ngram 2=4"), "the header promises 4 2-grams, and 3 are listed"],
    [ARPA.replace("\\2-grams:", "\\3-grams:"), "line 12: expected \\2-grams:"],
    [ARPA.replace("-0.5", "-0,5"), 'line 9: expected a logarithm such as -1.25, and found "-0,5"'],
    [ARPA.replace("-0.5", "0.5"), "line 9: the log probability 0.5 is above 0"],
    [ARPA.replace("é b", "é"), "line 14: expected a log probability, 2 units"],
    [ARPA.replace("é b", "é c"), 'line 14: "c" is not among the unigrams'],
    [ARPA.replace("\tb\t", "\té\t"), 'line 10: the unigram "é" is listed twice'],
    [ARPA.replace("b </s>", "é b"), "a 2-gram is listed twice"],
    [arpaOf(ENTRIES, 17), "line 18: the order is over 16"],
  ])("refuses malformed file %#, saying why", async (text, message) => {
    await expect(importArpa(text)).rejects.toMatchObject({
      name: "IzwiError",
      message: expect.stringContaining(message),
    });
  });
});
