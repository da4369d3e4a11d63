import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { seededRandom } from "../src/core/random.ts";
import { trainTextModel } from "../src/lm/trainer.ts";
import { trainWordModel } from "../src/lm/words/trainer.ts";
import { Predictor } from "../src/predict/index.ts";
import { SpellChecker } from "../src/spell/index.ts";
import { countWords } from "../src/text/corpus.ts";
import { languageProfile } from "../src/text/language.ts";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul");
const corpus = file("train.txt", lines.slice(10).join("\n"));
const dev = file("dev.txt", lines.slice(0, 10).join("\n"));

function run(args, input = "") {
  const { status, stdout, stderr } = izwi(args, input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}
function train(name, ...flags) {
  run(["lm", "train", corpus, "--unit", "word", "--type", "class", ...flags, "-o", file(name)]);
  return file(name);
}
function exported(model) {
  run(["lm", "export", "-m", model, "--format", "classes", "-o", `${model}.tsv`]);
  return readFileSync(`${model}.tsv`, "utf8");
}

it("exports Brown's bit strings, and takes them back as a class file", () => {
  const rows = exported(train("brown", "--clustering", "brown", "--classes", 8));
  expect(rows).toMatch(/^([^\t\n]+\t[01]+\n)+$/);
  expect(new Set(rows.match(/\t.*/g)).size).toBe(8);
  expect(exported(train("again", "--class-file", file("brown.tsv")))).toBe(rows);
});

it("trains the same bytes on any number of threads", () => {
  // Enough different bigrams for clustering to go to a thread.
  const random = seededRandom();
  const words = lines.join(" ").split(" ");
  const drawn = Array.from(
    { length: 40_000 },
    (_, at) => words[Math.floor(random() * words.length)] + (at % 9 ? " " : "\n"),
  );
  const more = file("more.txt", drawn.join(""));
  const [one, two] = [1, 2].map((threads) =>
    readFileSync(train(`on${threads}`, more, "--classes", "5,20", "--threads", threads)),
  );
  expect(one.equals(two)).toBe(true);
  expect(exported(file("on1"))).toMatch(/^noma\t\d\t\d+$/m);
});

it("mixes class models over two units, which then need fewer bits than either", () => {
  const model = train("mixture", "--unit", "syllable", "--classes", 10, "--dev", dev);
  const { bitsPerCharacter, components } = JSON.parse(run(["lm", "eval", "-m", model, dev, "--json"]));
  expect(bitsPerCharacter).toBeLessThan(Math.min(...components.map((component) => component.bitsPerCharacter)));
});

it.each(["word", "syllable"])("serves prediction and spelling, over %ss", async (unit) => {
  const language = languageProfile("zul");
  const text = [...lines, ...Array(9).fill("Abantu bahlala kahle")];
  const textModel = await trainTextModel(text, { type: "class", classes: 20, unit, language });
  const models = {
    language,
    textModel,
    words: await trainWordModel(await countWords(text), { language }),
    threshold: 0,
  };
  expect(JSON.stringify(new Predictor(models).predict("Abantu bahlala ", { top: 1 }))).toContain("kahle");
  const finding = new SpellChecker(models).check("Abantu bahlaal kahle").find(({ word }) => word === "bahlaal");
  expect(finding.suggestions[0]).toBe("bahlala");
});

it("names the file and line of a bad row of classes", () => {
  const flags = ["--type", "class", "--class-file", file("tags.txt", "noma CONJ\nfuthi\n"), "-o", file("refused")];
  expect(izwi(["lm", "train", corpus, ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("tags.txt:2: this row has one column"),
  });
});
