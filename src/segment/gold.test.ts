import fc from "fast-check";
import { expect, test } from "vitest";
import { cutsOf, poolGold, readGold } from "./gold.ts";

const CLEAN = "ngiyabona\tngi ya bon a\nmũndũ\tmũ ndũ, mũndũ\nnoma\tnoma\n";
const WORDS = [
  { word: "ngiyabona", analyses: [["ngi", "ya", "bon", "a"]] },
  { word: "mũndũ", analyses: [["mũ", "ndũ"], ["mũndũ"]] },
  { word: "noma", analyses: [["noma"]] },
];

async function readWithWarnings(text) {
  const warnings = [];
  return { ...(await readGold(text, { onWarning: (message) => warnings.push(message) })), warnings };
}

test.each([
  ["clean", CLEAN],
  ["with a byte order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["decomposed", CLEAN.normalize("NFD")],
  ["in capitals", CLEAN.toUpperCase()],
  ["with blank rows", CLEAN.replaceAll("\n", '\n\n\t\t\n""\t""\n')],
  ["padded", CLEAN.replace(/[\t\n ]/g, " $&\u00a0")],
  ["with invisible characters", CLEAN.replace("ngiya", "ngi\u00adya\u200b")],
  ["with a header", `Word\tSegmentation\n${CLEAN}`],
  ["with a title", `Zulu words\nExported\t2026\n\nword\tmorphs\tnote\n${CLEAN}`],
  ["with comments", `# Zulu\tand Gĩkũyũ\n#2026\n${CLEAN}`],
  ["quoted", CLEAN.replace(/[^\t\n]+/g, '"$&"')],
  ["with trailing tabs", CLEAN.replaceAll("\n", "\t\t\n")],
  ["with further columns", CLEAN.replaceAll("\n", "\t110\ta, b\n")],
  ["in SIGMORPHON's way", "ngiyabona\tngi @@ya  @@bon @@ @@a\nmũndũ\tmũ @@ndũ, mũndũ\nnoma\tnoma"],
  ["as segment apply writes", "ngiyabona\tngi@@ ya@@ bon@@ a\nmũndũ\tmũ@@ ndũ, mũndũ\nnoma\tnoma"],
  ["as Morfessor's annotations", "# by Morfessor\nngiyabona ngi ya bon a\nmũndũ mũ ndũ,mũndũ\nnoma noma"],
])("a file that is %s", async (_, text) => {
  expect(await readWithWarnings(text)).toEqual({ words: WORDS, canonical: false, warnings: [] });
});

test("Morfessor's segmentations give one row each, whatever the count", async () => {
  const { words } = await readGold("# Output from Morfessor\n7 noma\n1 ngi + ya + bon + a\n2 c + + + +");
  expect(words).toEqual([WORDS[2], WORDS[0], { word: "c++", analyses: [["c", "+", "+"]] }]);
});

test.each([
  [",\t,", [[","]]],
  ['"\t"', [['"']]],
  ['""""\t""""', [['"']]],
  ["#izwi\t# izwi", [["#", "izwi"]]],
  [
    "kwe4,5%\tkwe 4,5%, kwe 4 , 5 %",
    [
      ["kwe", "4,5%"],
      ["kwe", "4", ",", "5", "%"],
    ],
  ],
  ["ngo-2010\tngo - 2010", [["ngo", "-", "2010"]]],
  ["ng’ombe\tng' ombe", [["ng'", "ombe"]]],
])("the row %j", async (row, analyses) => {
  expect(await readGold(row)).toMatchObject({ words: [{ analyses }], canonical: false });
});

test("any analyses that spell their word are read back", async () => {
  const word = fc.array(fc.constantFrom(..."abũ,-+|4%"), { minLength: 1, maxLength: 12 });
  const cuts = fc.array(fc.array(fc.boolean(), { minLength: 12, maxLength: 12 }), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(word, cuts, async (letters, cuts) => {
      const written = cuts.map((cut) =>
        letters.map((letter, at) => (at > 0 && cut[at] ? ` ${letter}` : letter)).join(""),
      );
      const { words } = await readGold(`${letters.join("")}\t${written.join(", ")}`);
      expect(words).toEqual([{ word: letters.join(""), analyses: written.map((analysis) => analysis.split(" ")) }]);
    }),
  );
});

test("morphs that do not spell their word are canonical, unless they are rare", async () => {
  const slip = "lesicelo\tla i si celo\n";
  for (const text of [slip, CLEAN + slip.repeat(4)]) {
    expect(await readWithWarnings(text)).toMatchObject({ canonical: true, warnings: [] });
  }
  const typo = expect.stringMatching(/^line 4: in 1 of 4 .*taken as canonical/);
  expect(await readWithWarnings(CLEAN + slip)).toMatchObject({ canonical: true, warnings: [typo] });
  const doubt = expect.stringMatching(/^line 100: .*taken as canonical/);
  expect(await readWithWarnings(CLEAN.repeat(33) + slip)).toMatchObject({ canonical: true, warnings: [doubt] });
  const { words, canonical, warnings } = await readWithWarnings(CLEAN.repeat(34) + slip);
  expect([words.length, canonical]).toEqual([102, false]);
  expect(warnings).toEqual([expect.stringMatching(/^line 103: in 1 of 103 .*left out/)]);
});

test("a header in another language is left out with a warning", async () => {
  const warnings = [expect.stringMatching(/^line 1: .*header/)];
  expect(await readWithWarnings(`igama\tizakhi\n${CLEAN}`)).toEqual({ words: WORDS, canonical: false, warnings });
});

test.each([
  ["", /no labelled words/],
  ["word\tmorphs\n\n", /no labelled words/],
  [`${CLEAN}\nukudla`, /^line 5: .*no second column/],
  [`${CLEAN}ukudla\t\t110`, /^line 4: .*no morphs/],
  [`${CLEAN}""\tuku dla`, /^line 4: .*no word/],
  [`${CLEAN}ukudla\tuku dla,`, /^line 4: .*spare comma/],
  [`Zulu words\n${CLEAN}`, /^line 1: .*title/],
  [CLEAN.replaceAll("\t", ","), /^line 1: a comma/],
  [CLEAN.replaceAll("\t", ";"), /^line 1: a semicolon/],
  ["ngiyabona\nnoma", /^line 1: .*no second column/],
  ["5 ngiyabona\n3 noma", /^line 1: .*no second column/],
  ["Bonke abantu bazalwa bekhululekile", /^line 1: .*no second column/],
  ["1 uku + dla\nngi + ya", /^line 2: .*count morph/],
  ["noma\tnoma\nngiyabona\t5\nukudla\t3", /^line 2: .*neither spells/],
  ["uku dla\tukudla", /^line 1: .*space/],
  ["ukudla\tuku\tdla", /column of its own/],
  ["ukudla\tuku-dla", /joined by "-"/],
  ["lesicelo\tla-i-si-celo", /joined by "-"/],
  ["ukudla\tuku|dla, u|ku|dla", /joined by "\|"/],
  ["ukudla\tuku + dla", /joined by "\+"/],
  ["ukudla\tuku, dla", /joined by ","/],
])("%j is refused", async (text, message) => {
  await expect(readGold(text)).rejects.toThrow(message);
});

test("words and analyses have a longest length", async () => {
  const row = (word, morph) => `${"a".repeat(word)}\t${"a".repeat(morph)}`;
  expect((await readGold(row(64, 64))).words).toHaveLength(1);
  await expect(readGold(row(65, 65))).rejects.toThrow("longer than 64");
  await expect(readGold(row(1e6, 1e6))).rejects.toThrow("longer than 64");
  await expect(readGold(row(1, 1e6))).rejects.toThrow("longer than 128");
});

test("a pool is canonical if a part is", async () => {
  const [surface, canonical] = await Promise.all([readGold(CLEAN), readGold("lesicelo\tla i si celo")]);
  expect(poolGold([surface, surface])).toEqual({ words: [...WORDS, ...WORDS], canonical: false });
  expect(poolGold([surface, canonical]).canonical).toBe(true);
});

test("cuts are where the morphs begin", () => {
  expect([cutsOf(["ngi", "ya", "bona"]), cutsOf(["noma"])]).toEqual([[3, 5], []]);
});
