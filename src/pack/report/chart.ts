import * as Plot from "@observablehq/plot";
import { type Html, html } from "./html.ts";

export const INK = "currentColor";
export const MUTED = "var(--muted)";
export const ACCENT = "var(--accent)";
export const GRID = { stroke: "var(--rule)", strokeOpacity: 1 };

/**
 * Draws a plot as inline SVG. `label` is what a screen reader says in its place.
 * Use no markers or clipping: Plot numbers their ids with a global counter, so equal data would give different bytes.
 */
export function chart(document: Document, label: string, options: Plot.PlotOptions): Html {
  const svg = Plot.plot({ document, ...options });
  // The page's style sheet serves every plot, in light and dark.
  svg.querySelector("style")?.remove();
  return html`<div class="chart" role="img" aria-label="${label}">${{ markup: svg.outerHTML }}</div>`;
}

/** Draws a plot for a wide screen and again for a phone, because scaling one drawing would shrink its text. */
export const responsive = (draw: (width: number) => Html): Html =>
  html`<div class="wide">${draw(760)}</div><div class="narrow">${draw(360)}</div>`;

/** About how many pixels the longest of these labels takes: text cannot be measured without a browser. */
export const labelWidth = (labels: readonly string[]): number => 7 * Math.max(...labels.map(({ length }) => length));
