import * as Plot from "@observablehq/plot";
import type { UnitStudy } from "../findings.ts";
import { bits, count, counted, roughCount } from "../format.ts";
import { chart, GRID, labelWidth, responsive } from "./chart.ts";
import { type Html, html, table } from "./html.ts";
import { SERIES_COLOURS } from "./style.ts";

/** What a growth chart plots against the amount of training text. */
interface Measure {
  field: "bitsPerCharacter" | "types";
  name: string;
  format: (value: number) => string;
  axis: (low: number, high: number) => Plot.ScaleOptions;
}

const COST: Measure = {
  field: "bitsPerCharacter",
  name: "Bits per character",
  format: bits,
  axis: (low, high) => ({ domain: [low, high], nice: 6, ticks: 6 }),
};

/** 1, 3, 10, 30 and so on. */
const LOG_TICKS = Array.from({ length: 10 }, (_, power) => [10 ** power, 3 * 10 ** power]).flat();

const TYPES: Measure = {
  field: "types",
  name: "Distinct units",
  format: count,
  axis: (low, high) => ({
    type: "log",
    domain: [low, high],
    ticks: LOG_TICKS.filter((tick) => tick >= low && tick <= high),
    tickFormat: roughCount,
    label: "Distinct units (log scale)",
  }),
};

const WORDS_AXIS: Plot.ScaleOptions = {
  label: "Words of training text (log scale)",
  labelAnchor: "center",
  labelArrow: false,
  tickFormat: roughCount,
  tickSize: 0,
  tickPadding: 12,
};

const FRAME = { top: 32, bottom: 330, left: 40 };
const LINE_HEIGHT = 15;
const LEADER_LENGTH = 22;

/** Bits per character as the training text grows: a line for each unit, and the same figures as a table. */
export const learningCurves = (studies: readonly UnitStudy[], document: Document): Html =>
  growth(studies, document, COST);

/** Distinct units as the training text grows: a line for each unit, and the same figures as a table. */
export const vocabularyGrowth = (studies: readonly UnitStudy[], document: Document): Html =>
  growth(studies, document, TYPES);

function growth(studies: readonly UnitStudy[], document: Document, measure: Measure): Html {
  const sizes = [...new Set(studies.flatMap(({ growth }) => growth.map(({ words }) => words)))].sort((a, b) => a - b);
  const rows = studies.map(({ unit, growth }) => [
    unit,
    ...sizes.map((size) => growth.filter(({ words }) => words === size).map((at) => measure.format(at[measure.field]))),
  ]);
  const columns = ["Unit", ...sizes.map((size) => counted(size, "word"))];
  const figures = table(`${measure.name} by amount of training text`, columns, rows);
  if (sizes.length < 2)
    return html`<p class="note">There is no curve, because the text is too short to measure at several sizes.</p>${figures}`;
  return html`${responsive((width) => growthChart(studies, document, measure, sizes, width))}
<details><summary>Show the figures</summary>${figures}</details>`;
}

function growthChart(
  studies: readonly UnitStudy[],
  document: Document,
  { field, name, axis }: Measure,
  sizes: readonly number[],
  width: number,
): Html {
  const units = studies.map(({ unit }) => unit);
  const points = studies.flatMap(({ unit, growth }) => growth.map((at) => ({ unit, x: at.words, y: at[field] })));
  const values = points.map(({ y }) => y);
  const yAxis = axis(Math.min(...values), Math.max(...values));
  const marginRight = LEADER_LENGTH + labelWidth(units) + 12;
  const right = width - marginRight;

  // Each line is named at its end. The names are placed in pixels, so the scales are made before the plot.
  const x = Plot.scale({ x: { type: "log", domain: [sizes[0], sizes.at(-1)], range: [FRAME.left + 12, right] } });
  const y = Plot.scale({ y: { ...yAxis, range: [FRAME.bottom, FRAME.top] } });
  const ends = points.filter(({ unit }, index) => unit !== points[index + 1]?.unit).sort((a, b) => b.y - a.y);
  const labels = spreadOut(ends.map((end) => y.apply(end.y))).map((height, index) => ({
    unit: ends[index].unit,
    x: x.invert?.(right + LEADER_LENGTH),
    y: y.invert?.(height),
  }));

  const place = { x: "x", y: "y" };
  return chart(document, `${name} against words of training text, for each unit. The figures follow as a table.`, {
    width,
    height: FRAME.bottom + 48,
    marginTop: FRAME.top,
    marginRight,
    marginBottom: 48,
    marginLeft: FRAME.left,
    x: { ...x, ...WORDS_AXIS, ticks: sizes },
    y: { label: name, ...yAxis, ...y, tickSize: 0, labelArrow: false },
    color: { domain: units, range: SERIES_COLOURS },
    symbol: { domain: units },
    marks: [
      Plot.gridY({ ...GRID, ticks: yAxis.ticks }),
      Plot.line(points, { ...place, stroke: "unit" }),
      Plot.line([...ends, ...labels], { ...place, stroke: "unit", strokeWidth: 1, strokeDasharray: "1 3" }),
      Plot.dot([...points, ...labels], { ...place, fill: "unit", symbol: "unit", r: 3.5 }),
      Plot.text(labels, { ...place, text: "unit", fill: "unit", textAnchor: "start", dx: 9 }),
    ],
  });
}

/** Moves ascending pixel heights a line apart, keeping them above the axis, so that no label covers another. */
function spreadOut(heights: readonly number[]): number[] {
  let previous = Number.NEGATIVE_INFINITY;
  return heights.map((height, index) => {
    const lowest = FRAME.bottom - LINE_HEIGHT * (heights.length - 1 - index);
    previous = Math.min(Math.max(height, previous + LINE_HEIGHT), lowest);
    return previous;
  });
}
