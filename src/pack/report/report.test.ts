import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { renderReport } from "./report.ts";

const estimate = (bitsPerCharacter, margin = 0.015) => ({
  bitsPerCharacter,
  low: bitsPerCharacter - margin,
  high: bitsPerCharacter + margin,
});

function render({ name = "syllable", gain = estimate(0.04, 0.003), sizes = [1000, 2000], devLines = 300 } = {}) {
  const findings = {
    language: { code: name, name },
    train: { lines: 4000, words: 2000, characters: 90_000 },
    dev: { lines: devLines, words: 200, characters: 9000, heldOut: true },
    trials: [
      { unit: "word", order: 2, ngrams: 3000, ...estimate(1.62) },
      { unit: name, order: 3, ngrams: 4000, ...estimate(1.55) },
      { unit: name, order: 6, ngrams: 12_000, ...estimate(1.4) },
    ],
    choice: {
      ...estimate(1.4 - gain.bitsPerCharacter),
      gain,
      components: [
        { unit: "word", order: 2, ngrams: 3000, weight: 0.25 },
        { unit: name, order: 6, ngrams: 9000, weight: 0.75 },
      ],
    },
  };
  const growth = sizes.map((words) => ({ words, bitsPerCharacter: 2 - words / 4000, types: words / 2 }));
  const studies = [
    { unit: "word", order: 2, growth, examples: [[["sawubona"], [name]]] },
    { unit: name, order: 6, growth, examples: [[["sa", "wu", "bo", "na"], [name]]] },
  ];
  return renderReport(findings, studies, parseHTML("<html></html>").document);
}

const select = (page, selector) => [...parseHTML(page).document.querySelectorAll(selector)];
const texts = (page, selector) => select(page, selector).map((node) => node.textContent.replace(/\s+/g, " ").trim());
const rows = (page) => select(page, "tr").map((row) => [...row.children].map((cell) => cell.textContent.trim()));

test("shows the choice, its members, the trials and the segmentations", () => {
  const page = render();
  expect(texts(page, "h1")).toEqual(["The choice is a mixture of 2 models"]);
  expect(texts(page, ".figures strong")).toEqual(["1.360", "1.400", "0.040"]);
  expect(page).toContain("0.037 to 0.043");
  expect(rows(page)).toContainEqual(["syllable", "6", "9,000", "75.0%"]);
  expect(rows(page)).toContainEqual(["syllable ◆", "6", "1.400", "1.385–1.415", "12,000"]);
  expect(rows(page)).toContainEqual(["syllable", "3", "1.550", "1.535–1.565", "4,000"]);
  expect(rows(page)).toContainEqual(["word", "500", "1,000"]);
  expect(texts(page, ".word span")).toEqual(["sa", "wu", "bo", "na", "syllable", "sawubona", "syllable"]);
  expect(select(page, ".wide svg")).toHaveLength(3);
  expect(select(page, ".panels svg")).toHaveLength(2);
  expect(page).not.toMatch(/NaN|undefined|only \d+ lines/);
});

test.each([
  [estimate(0.04, 0.003), /2\.9% better than .* syllable at order 6, .* gain is clear of zero\.$/],
  [estimate(0.007, 0.01), /0\.5% better .* could be chance/],
  [estimate(-0.014, 0.003), /1\.0% worse .* loss is clear of zero\. .* did not fit/],
  [estimate(0, 0), /the same as the best single trial/],
])("puts a gain of %o into honest words", (gain, words) => {
  expect(texts(render({ gain }), ".lead")[0]).toMatch(words);
});

test("says when there is too little text for intervals and curves", () => {
  const page = render({ sizes: [900], devLines: 3 });
  expect(page).toContain("only 3 lines");
  expect(page).toContain("There is no curve");
  expect(page).not.toContain("NaN");
});

test("keeps the user's text as text", () => {
  const name = `"></title></svg><script>alert(1)</script>&amp;`;
  const page = render({ name });
  expect(page).not.toContain("<script");
  for (const selector of [".word span", "tbody th", "svg text"]) expect(texts(page, selector)).toContain(name);
  expect(select(page, "dd[lang]")[0].getAttribute("lang")).toBe(name);
});

test("needs no script or other file, and is the same each time", () => {
  const page = render();
  expect(page).not.toMatch(/<script|src=|href="(?!data:)|url\(|@import/);
  expect(render()).toBe(page);
});
