import type { Architectures, ModelComparison, Standings } from "../findings.ts";
import { bits, count, interval } from "../format.ts";
import { type Html, html, table } from "./html.ts";
import { lossSection } from "./loss-charts.ts";
import { CHOSEN_MARK, page, section } from "./page.ts";
import { costsOf, standingsNotes } from "./standings.ts";
import { fewLinesWarning, textSize } from "./summary.ts";
import { intervalChart } from "./trial-charts.ts";

/** A comparison of architectures as one HTML page. `document` is only used to draw plots. */
export function renderModelComparison(comparison: ModelComparison, document: Document): string {
  const { language, train, dev, test, minutes, models } = comparison;
  const [best] = models;
  return page(
    `${language.name} language models · izwi lm compare`,
    html`<header>
<p class="eyebrow">izwi lm compare · ${language.name} (${language.code})</p>
<h1>The best on dev is “${best.name}”</h1>
<p class="lead">It needs <strong>${bits(best.dev.line.bitsPerCharacter)} bits per character</strong> to encode the dev
text${best.test ? `, and ${bits(best.test.line.bitsPerCharacter)} for the test text` : ""}; fewer is better.</p>
${fewLinesWarning(dev)}
<p class="note">The models were trained on ${textSize(train)}, with a budget of ${count(minutes)} min for them all. They
were tuned and ranked on ${dev.heldOut ? "a held-out" : "a dev"} text of ${textSize(dev)}, so its figures are a little
optimistic. ${test ? `The test text, of ${textSize(test)}, decided nothing.` : ""}</p>
</header>
${standingsSections(comparison, document)}`,
  );
}

/** The plot, the tables and the loss curves. The packed model is marked, or else the best. */
export function standingsSections(standings: Standings & Partial<Architectures>, document: Document): Html {
  const { models, packed = models[0].name } = standings;
  const named = (name: string) => html`${name} ${name === packed ? CHOSEN_MARK : ""}`;
  const figuresOn = (text: "dev" | "test") => {
    const rows = models.flatMap(({ name, [text]: figures }) => {
      if (!figures) return [];
      const cells = [figures.line, figures.document].flatMap((each) => [bits(each.bitsPerCharacter), interval(each)]);
      return [[named(name), ...cells]];
    });
    const columns = ["Model", "Lines alone", "95% interval", "As a document", "95% interval"];
    return table(`Bits per character on the ${text} text`, columns, rows);
  };
  const points = models.map(({ name, dev }) => ({ name, ...dev.line, asDocument: dev.document.bitsPerCharacter }));
  const chosen = points.find(({ name }) => name === packed) ?? points[0];
  const curves = models.flatMap(({ name, curves }) =>
    curves.map((curve) => ({ ...curve, name: `${name} · ${curve.unit} units` })),
  );
  return html`${section(
    "How the architectures compare",
    html`Each model on the dev lines, scored alone; further left is better. Bars are 95% bootstrap intervals over the
lines. A ring is the same model with earlier lines as context, where that makes a difference.`,
    html`${standingsNotes(standings).map((note) => html`<p class="warning">${note}</p>`)}
${intervalChart(points, chosen, document)}
${figuresOn("dev")}`,
  )}
${models[0].test ? section("On the test text", html`Still in the order of the dev figures.`, figuresOn("test")) : ""}
${section(
  "What each costs",
  html`Times are by the clock, on the machine that made this page. Speed is that of scoring the dev lines alone.`,
  table(
    "Size and speed",
    ["Model", "Units", "Size", "Training", "Characters a second"],
    models.map((model) => [named(model.name), [...new Set(model.units)].join(", "), ...costsOf(model)]),
  ),
)}
${lossSection(curves, document)}`;
}
