import type { Findings, UnitStudy } from "../findings.ts";
import { bits, count, counted } from "../format.ts";
import { standingsSections } from "./architectures.ts";
import { learningCurves, vocabularyGrowth } from "./growth-charts.ts";
import { type Html, html, table } from "./html.ts";
import { CHOSEN_MARK, page, section } from "./page.ts";
import { isChosen, isMixture, rankUnits } from "./ranking.ts";
import { summary } from "./summary.ts";
import { orderCharts, rankingChart } from "./trial-charts.ts";

/** A build's report as one HTML page that needs no script and no other file. `document` is only used to draw plots. */
export function renderReport(findings: Findings, studies: UnitStudy[], document: Document): string {
  const units = rankUnits(findings).map(({ unit }) => unit);
  const ranked = studies.toSorted((a, b) => units.indexOf(a.unit) - units.indexOf(b.unit));
  const marked = isMixture(findings.choice) ? "the members of the mixture" : "the chosen unit and order";
  return page(
    `${findings.language.name} language model · izwi build`,
    html`${summary(findings)}${findings.architectures ? standingsSections(findings.architectures, document) : ""}
${section(
  "How the units compare",
  html`Each unit at its best order; further left is better. Bars are 95% bootstrap intervals over the dev lines. A hard
line is hard for every model, so two bars can overlap although one model is steadily better. The paired interval of the
gain allows for this, by comparing two models on the same lines. Units that are morphs are slow to cut, so
one is chosen only where it saves clearly more than the others.`,
  rankingChart(findings, document),
)}
${section(
  "Bits per character by order",
  html`Trials with their 95% intervals, on shared axes; lower is better, and the worst may run off the top. Where a curve
goes flat, a longer context adds size and little else. ${CHOSEN_MARK} marks ${marked}, and the dashed line is the chosen
model’s figure.`,
  orderCharts(findings, document),
)}
${section(
  "Would more text help?",
  html`Learning curves: each unit at its best order, trained on more and more of the text and scored on the same dev
text. A curve that is still falling at the right would gain from more text of this kind.`,
  learningCurves(ranked, document),
)}
${section(
  "How the vocabulary grows",
  html`The distinct units met so far. A line that keeps climbing means new text keeps bringing units the model has never
seen. A flat line means it has met nearly all of them.`,
  vocabularyGrowth(ranked, document),
)}
${section(
  "The same sentences in each unit",
  html`Lines of the dev text, with a stroke at each cut. Small pieces are each seen often, but need a higher order to
reach as far back. Pieces that predict well need not be morphemes.`,
  examples(ranked, findings.language.code),
)}
${section(
  "Every trial",
  html`Bits per character is the cost of the whole dev text divided by its characters, counting one for each line’s end.
Unlike perplexity, it can be compared across units. ${CHOSEN_MARK} marks ${marked}.`,
  trialTable(findings, units),
)}`,
  );
}

function examples(studies: readonly UnitStudy[], language: string): Html {
  const word = (pieces: string[]) =>
    html`<span class="word">${pieces.map((piece) => html`<span>${piece}</span>`)}</span> `;
  const segmentation = (unit: string, words: string[][]) =>
    html`<dt>${unit} <small>${counted(words.flat().length, "piece")}</small></dt><dd lang="${language}">${words.map(word)}</dd>\n`;
  const lines = studies.at(0)?.examples ?? [];
  return html`${lines.map(
    (words, line) => html`<div class="example">
<h3 lang="${language}">${words.map((pieces) => pieces.join("")).join(" ")}</h3>
<dl>${studies.map(({ unit, examples }) => segmentation(unit, examples[line]))}</dl>
</div>`,
  )}`;
}

function trialTable({ trials, choice }: Findings, units: readonly string[]): Html {
  const rows = trials
    .toSorted((a, b) => units.indexOf(a.unit) - units.indexOf(b.unit) || a.order - b.order)
    .map((trial) => [
      html`${trial.unit} ${isChosen(choice, trial) ? CHOSEN_MARK : ""}`,
      trial.order,
      bits(trial.bitsPerCharacter),
      `${bits(trial.low)}–${bits(trial.high)}`,
      count(trial.ngrams),
    ]);
  return table(
    "Trials on the dev text, best unit first",
    ["Unit", "Order", "Bits per char", "95% interval", "N-grams"],
    rows,
  );
}
