import * as Plot from "@observablehq/plot";
import type { LossCurve } from "../findings.ts";
import { bits, count, roughCount } from "../format.ts";
import { ACCENT, chart, GRID, MUTED, responsive } from "./chart.ts";
import { type Html, html } from "./html.ts";
import { section } from "./page.ts";

/** A chart for each curve, under its name. There is no section if there are no curves. */
export function lossSection(curves: readonly (LossCurve & { name: string })[], document: Document): Html {
  if (curves.length === 0) return html``;
  return section(
    "How the networks learnt",
    html`Bits for each unit as training went on: dashed on the training text, solid on the dev text, with a dot where that
was lowest. A dev curve that is still falling at the right would gain from more minutes. Curves over different units cannot
be compared.`,
    html`${curves.map((curve) => html`<h3>${curve.name}</h3>${lossChart(curve, document)}`)}`,
  );
}

function lossChart({ points }: LossCurve, document: Document): Html {
  const lowest = points.reduce((a, b) => (b.dev < a.dev ? b : a));
  const label = `Loss curve: lowest on dev at step ${count(lowest.step)}, ${bits(lowest.dev)} bits for each unit`;
  return responsive((width) =>
    chart(document, label, {
      width,
      height: 260,
      marginTop: 32,
      marginBottom: 44,
      marginLeft: 44,
      x: { label: "Step", labelAnchor: "center", labelArrow: false, ticks: 5, tickFormat: roughCount, tickSize: 0 },
      y: { label: "Bits per unit", labelArrow: false, nice: true, ticks: 5, tickSize: 0 },
      marks: [
        Plot.gridY({ ...GRID, ticks: 5 }),
        Plot.line(points, { x: "step", y: "train", stroke: MUTED, strokeDasharray: "4 3" }),
        Plot.line(points, { x: "step", y: "dev", stroke: ACCENT, strokeWidth: 2 }),
        Plot.dot([lowest], { x: "step", y: "dev", fill: ACCENT, r: 4 }),
        Plot.text([lowest], { x: "step", y: "dev", text: () => bits(lowest.dev), dy: -12, fill: ACCENT }),
      ],
    }),
  );
}
