import * as Plot from "@observablehq/plot";
import type { Estimate, Findings, Trial } from "../findings.ts";
import { bits } from "../format.ts";
import { ACCENT, chart, GRID, INK, labelWidth, MUTED, responsive } from "./chart.ts";
import { type Html, html } from "./html.ts";
import { isChosen, rankUnits } from "./ranking.ts";

const CHOSEN = { symbol: "diamond2", fill: ACCENT, r: 5 };
const ROW_HEIGHT = 30;

const span = (estimates: readonly Estimate[]) => [
  Math.min(...estimates.map(({ low }) => low)),
  Math.max(...estimates.map(({ high }) => high)),
];

const choiceRule = (choice: Estimate, rule: typeof Plot.ruleX | typeof Plot.ruleY) =>
  rule([choice.bitsPerCharacter], { stroke: ACCENT, strokeDasharray: "4 3" });

/** The chosen model and each unit's best trial. */
export function rankingChart(findings: Findings, document: Document): Html {
  const chosen = { ...findings.choice, name: "chosen model" };
  const rivals = rankUnits(findings).map((trial) => ({ ...trial, name: `${trial.unit}, order ${trial.order}` }));
  return intervalChart([chosen, ...rivals], chosen, document);
}

type Row = Estimate & { name: string; asDocument?: number };

/** Models one to a row, with their intervals. `chosen` is one of the rows. */
export function intervalChart(rows: readonly Row[], chosen: Row, document: Document): Html {
  const rivals = rows.filter((row) => row !== chosen);
  const rings = rows.flatMap(({ name, bitsPerCharacter, asDocument = bitsPerCharacter }) =>
    asDocument === bitsPerCharacter ? [] : [{ name, bitsPerCharacter: asDocument, low: asDocument, high: asDocument }],
  );
  const names = rows.map(({ name }) => name);
  const label = `Bits per character: ${rows.map((row) => `${row.name}, ${bits(row.bitsPerCharacter)}`).join("; ")}`;
  const point = { x: "bitsPerCharacter", y: "name" };
  const value = {
    y: "name",
    text: (row: Estimate) => bits(row.bitsPerCharacter),
    frameAnchor: "right",
    dx: 48,
  } as const;
  return responsive((width) =>
    chart(document, label, {
      width,
      height: ROW_HEIGHT * rows.length + 48,
      marginTop: 4,
      marginRight: 50,
      marginBottom: 44,
      marginLeft: labelWidth(names) + 10,
      x: {
        domain: span([...rows, ...rings]),
        inset: 8,
        ticks: width / 120,
        tickSize: 0,
        label: "← Bits per character",
      },
      y: { domain: names, label: null, tickSize: 0 },
      marks: [
        Plot.gridX({ ...GRID, ticks: width / 120 }),
        choiceRule(chosen, Plot.ruleX),
        Plot.ruleY(rivals, { y: "name", x1: "low", x2: "high", stroke: MUTED, strokeWidth: 2 }),
        Plot.ruleY([chosen], { y: "name", x1: "low", x2: "high", stroke: ACCENT, strokeWidth: 2 }),
        Plot.dot(rivals, { ...point, fill: INK, r: 3.5 }),
        Plot.dot([chosen], { ...point, ...CHOSEN }),
        rings.length > 0 ? Plot.dot(rings, { ...point, stroke: INK, r: 4 }) : null,
        Plot.text(rivals, value),
        Plot.text([chosen], { ...value, fill: ACCENT, fontWeight: 700 }),
      ],
    }),
  );
}

/** A panel for each unit, all on the same axes, of bits per character against order. */
export function orderCharts(findings: Findings, document: Document): Html {
  const panels = rankUnits(findings).map(
    (best) => html`<div><h3>${best.unit}</h3>${orderChart(findings, best, document)}</div>`,
  );
  return html`<div class="panels">${panels}</div>`;
}

function orderChart(findings: Findings, best: Trial, document: Document): Html {
  const { trials, choice } = findings;
  const own = trials.filter(({ unit }) => unit === best.unit).sort((a, b) => a.order - b.order);
  const orders = [...new Set(trials.map(({ order }) => order))].sort((a, b) => a - b);
  const label = `Bits per character by order for ${best.unit}: lowest at order ${best.order}, ${bits(best.bitsPerCharacter)}`;
  // A short context can score so badly that showing it would flatten every difference that matters.
  const [low, high] = span([...rankUnits(findings), choice]);
  const ceiling = Math.min(span([...trials, choice])[1], high + (high - low) / 5);
  const point = { x: "order", y: "bitsPerCharacter" };
  return chart(document, label, {
    width: 180,
    height: 210,
    marginTop: 8,
    marginRight: 6,
    marginBottom: 38,
    marginLeft: 35,
    x: {
      domain: [orders[0], orders[orders.length - 1]],
      inset: 8,
      ticks: orders.length > 6 ? orders.filter((order) => order % 2 === 0) : orders,
      tickFormat: "d",
      tickSize: 0,
      label: "Order",
      labelAnchor: "center",
      labelArrow: false,
    },
    y: { domain: [low, ceiling], inset: 6, ticks: 5, tickSize: 0, label: null },
    marks: [
      Plot.gridY({ ...GRID, ticks: 5 }),
      choiceRule(choice, Plot.ruleY),
      Plot.line(own, { ...point, stroke: MUTED, strokeWidth: 1 }),
      Plot.ruleX(own, { x: "order", y1: "low", y2: "high", stroke: INK, strokeWidth: 1.25 }),
      Plot.dot(own, { ...point, fill: INK, r: 2 }),
      Plot.dot(own, { ...point, ...CHOSEN, filter: (trial) => isChosen(choice, trial) }),
    ],
  });
}
