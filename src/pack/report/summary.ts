import { type Choice, type Findings, NGRAM_CHOICE, type TextSize, type Trial } from "../findings.ts";
import { bits, count, counted, interval, percent } from "../format.ts";
import { type Html, html, table } from "./html.ts";
import { isMixture, rankUnits } from "./ranking.ts";

/** With fewer dev lines than this, the reader is told not to lean on the bootstrap. */
const FEW_LINES = 100;

const modelName = ({ unit, order }: Pick<Trial, "unit" | "order">) => `${unit} at order ${order}`;
export const textSize = ({ words, lines }: Pick<TextSize, "words" | "lines">): string =>
  `${counted(words, "word")} in ${counted(lines, "line")}`;

/** The top of the report: what was chosen, how good it is, and how far to trust that. */
export function summary(findings: Findings): Html {
  const { language, train, dev, choice } = findings;
  const [best] = rankUnits(findings);
  const { components, gain } = choice;
  const chosen = isMixture(choice) ? `a mixture of ${components.length} models` : modelName(components[0]);
  const rival = findings.architectures?.models.find(
    ({ name }) => name === findings.architectures?.packed && name !== NGRAM_CHOICE,
  );
  const opening = rival
    ? html`<h1>The choice is “${rival.name}”</h1>
<p class="lead">It needs <strong>${bits(rival.dev.line.bitsPerCharacter)} bits per character</strong> to encode the dev
text. But for the sections on architectures, this page is about the n-gram models that it beat, of which ${chosen} was
chosen.</p>`
    : html`<h1>The choice is ${chosen}</h1>`;
  return html`<header>
<p class="eyebrow">izwi build · ${language.name} (${language.code})</p>
${opening}
<p class="lead">${rival ? "That one" : "It"} needs <strong>${bits(choice.bitsPerCharacter)} bits per character</strong> to encode the dev text;
fewer is better. ${verdict(choice, best)}
${gain.bitsPerCharacter < 0 ? "The best trial did not fit the size of the pack, or is too slow for what it saves." : ""}</p>
<dl class="figures">
${keyFigure(rival ? "Chosen n-grams" : "Chosen model", bits(choice.bitsPerCharacter), `95% interval ${interval(choice)}`)}
${keyFigure("Best single trial", bits(best.bitsPerCharacter), modelName(best))}
${keyFigure("Paired gain", bits(gain.bitsPerCharacter), `95% interval ${interval(gain)}`)}
</dl>
${fewLinesWarning(dev)}
<p class="note">The models were trained on ${textSize(train)} and compared on a dev text of ${textSize(dev)}.
${dev.heldOut && !rival ? "The dev text was held out from your corpus; after the comparison, the pack is trained on both parts." : ""}
Dev figures are a little optimistic, because discounts${isMixture(choice) ? " and mixture weights" : ""} were fitted on
the same text. For a figure to publish, run <code>izwi lm eval</code> on a separate test text.</p>
</header>
<section>
<h2>What is in the ${rival ? "n-gram model" : "model"}</h2>
${members(choice)}
</section>`;
}

const keyFigure = (name: string, value: string, detail: string) =>
  html`<div><dt>${name}</dt><dd><strong>${value}</strong> bits/char</dd><dd>${detail}</dd></div>`;

export const fewLinesWarning = ({ lines }: TextSize): Html =>
  lines >= FEW_LINES
    ? html``
    : html`<p class="warning"><strong>The dev text has only ${counted(lines, "line")}.</strong> The intervals are rough and
probably too narrow, and another sample could rank the units differently.</p>`;

function verdict({ gain }: Choice, best: Trial): string {
  const size = Math.abs(gain.bitsPerCharacter);
  const rival = `the best single trial, ${modelName(best)}`;
  if (bits(size) === bits(0)) return `That is the same as ${rival}.`;
  const direction = gain.bitsPerCharacter > 0 ? "better" : "worse";
  const comparison = `That is ${percent(size / best.bitsPerCharacter)} ${direction} than ${rival}`;
  if (gain.low <= 0 && gain.high >= 0)
    return `${comparison}, but the difference could be chance: its interval spans zero.`;
  return `${comparison}, and the interval of the ${gain.low > 0 ? "gain" : "loss"} is clear of zero.`;
}

function members(choice: Choice): Html {
  const rows = choice.components
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ unit, order, ngrams, weight }) => [
      unit,
      order,
      count(ngrams),
      html`<span class="bar"><span style="width: ${percent(weight)}"></span></span><span class="share">${percent(weight)}</span>`,
    ]);
  const mixing = "A mixture blends its members’ predictions by weight, so one unit can make up for another’s mistakes.";
  return html`<p class="note">A model predicts text one <em>unit</em> at a time: a word, a character or a piece of a word.
At <em>order</em> 6 it sees the five units before. ${isMixture(choice) ? mixing : ""}</p>
${table("The chosen model, as it was compared", ["Unit", "Order", "N-grams", "Weight"], rows)}`;
}
