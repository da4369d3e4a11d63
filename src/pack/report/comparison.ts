import type { Comparison, SystemResult } from "../../translate/compare.ts";
import type { Translation } from "../../translate/draft.ts";
import type { AlignedPair, Example } from "../../translate/findings.ts";
import { count, percent } from "../format.ts";
import { type Html, html, table } from "./html.ts";
import { page, section } from "./page.ts";

export const COMPARISON_COLUMNS = ["Symmetrisation", "Unit", "BLEU", "p", "chrF", "TER", "Unknown words"];

export const comparisonRow = ({ symmetrization, unit, scores, unknownWords }: SystemResult): string[] => [
  symmetrization,
  unit,
  scores.bleu.toFixed(2),
  scores.pValues?.bleu.toFixed(3) ?? "",
  scores.chrf.toFixed(2),
  scores.ter.toFixed(2),
  percent(unknownWords),
];

/** A comparison of translation systems as one HTML page. */
export function renderComparison({ languages, pairs, systems, examples, alignments }: Comparison): string {
  const best = systems.reduce((a, b) => (b.scores.bleu > a.scores.bleu ? b : a));
  const rows = systems.map((system) => {
    const [first, ...others] = comparisonRow(system);
    return [
      system === best ? html`${first} <span class="chosen" role="img" aria-label="best">◆</span>` : first,
      ...others,
    ];
  });
  const direction = `${languages.source} to ${languages.target}`;
  return page(
    `${direction} · izwi mt compare`,
    html`<p class="eyebrow">izwi mt compare</p>
<h1>${direction}</h1>
<p class="lead">The best system, at ${best.scores.bleu.toFixed(2)} BLEU, is ${best.unit} with ${best.symmetrization}.</p>
<p class="note">Trained on ${count(pairs.training)} pairs, ${pairs.tuning > 0 ? `tuned on ${count(pairs.tuning)}` : "not tuned"},
and tested on ${count(pairs.test)}.</p>
${section(
  "Unit by symmetrisation",
  html`Higher is better for BLEU and chrF, lower for TER. p is from a paired bootstrap of BLEU against the
${systems[0].unit} system with the same symmetrisation: below 0.05, the difference is unlikely to be chance. An unknown
word is one that was passed through untranslated, or of which letters were left out.`,
  table("Every system on the test text", COMPARISON_COLUMNS, rows),
)}
${section(
  "Examples",
  html`Each unit’s best system, on the short sentences where the last gains most over the first, then on those where it
loses most. So they are extremes, not a sample. Each phrase stands over the source that it translates:
<span class="phrase">learnt</span> <span class="phrase copy">copied</span> <span class="phrase unknown">unknown</span>. ∅ is left out.`,
  html`${examples.map(example)}`,
)}
${section(
  "Word alignments",
  html`One training pair, as each unit’s best system aligns it. A square links a source unit to a target unit.`,
  html`${alignments.map(picture)}`,
)}`,
  );
}

function example({ source, reference, translations }: Example): Html {
  const phrasesOf = ({ text, phrases }: Translation) =>
    phrases.map(
      ({ start, end, sourceStart, sourceEnd, origin }) =>
        html`<span class="phrase ${origin}">${text.slice(start, end) || "∅"}<small>${source.slice(sourceStart, sourceEnd)}</small></span> `,
    );
  return html`<div class="example">
<h3>${source}</h3>
<dl><dt>reference</dt><dd>${reference}</dd>
${translations.map(({ unit, translation }) => html`<dt>${unit}</dt><dd>${phrasesOf(translation)}</dd>\n`)}</dl>
</div>`;
}

function picture({ unit, symmetrization, source, target, links }: AlignedPair): Html {
  const cell = (column: number, row: number) =>
    links.some(([from, to]) => from === column && to === row)
      ? html`<td class="link" aria-label="linked"></td>`
      : html`<td></td>`;
  const caption = `${unit}, ${symmetrization}`;
  return html`<div class="table" role="region" aria-label="${caption}" tabindex="0"><table class="alignment">
<caption>${caption}</caption>
<thead><tr><td></td>${source.map((piece) => html`<th scope="col"><span>${piece}</span></th>`)}</tr></thead>
<tbody>${target.map((word, row) => html`<tr><th scope="row">${word}</th>${source.map((_, column) => cell(column, row))}</tr>\n`)}</tbody>
</table></div>`;
}
