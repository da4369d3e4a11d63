import type { Evaluation } from "../../lm/evaluate.ts";
import type { TextModel } from "../../lm/text-model.ts";
import { fileBytes } from "../budget.ts";
import { lossCurves } from "../compare/curves.ts";
import { asSize, bits, percent } from "../format.ts";
import { html, table } from "./html.ts";
import { lossSection } from "./loss-charts.ts";
import { page, section } from "./page.ts";
import { textSize } from "./summary.ts";

/** One trained model as an HTML page: its components, their loss curves and, if it was measured, its figures. */
export function renderModelReport(model: TextModel, document: Document, evaluation?: Evaluation): string {
  const { components, weights, gate } = model;
  const rows = components.map((component, index) => [
    component.unitModel.kind,
    component.unit,
    percent(weights[index]),
    asSize(fileBytes(component.store())),
    ...(evaluation ? [bits(evaluation.components[index].bitsPerCharacter)] : []),
  ]);
  const curves = lossCurves(model).map((curve) => ({ ...curve, name: `${curve.unit} units` }));
  const [{ unit, unitModel }] = components;
  const title =
    components.length > 1
      ? `A mixture of ${components.length} models`
      : `One ${unitModel.kind} model over ${unit} units`;
  const figures = evaluation
    ? html`<p class="lead">It needs <strong>${bits(evaluation.bitsPerCharacter)} bits per character</strong> to encode a
text of ${textSize(evaluation)}; fewer is better.</p>
<p class="note">${evaluation.signature}</p>`
    : "";
  return page(
    `${title} · izwi lm`,
    html`<p class="eyebrow">izwi lm</p>
<h1>${title}</h1>
${figures}
${section(
  "What is in the model",
  html`${gate ? "The weights change from token to token; these say how much each member matters on the whole." : ""}
${curves.length === 0 ? "Only a neural model has a loss curve, and there is none here." : ""}`,
  table("Its components", ["Kind", "Unit", "Weight", "Size", ...(evaluation ? ["Bits per char alone"] : [])], rows),
)}
${lossSection(curves, document)}`,
  );
}
