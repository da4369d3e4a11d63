import { type Html, html } from "./html.ts";

// Series colours also paint the labels, so each has the contrast that text needs on its background.
const LIGHT_SERIES = [
  "#1f62b5",
  "#b4500e",
  "#1c7a45",
  "#8a45b0",
  "#c0324f",
  "#0b7583",
  "#7d6600",
  "#59626d",
  "#b0368c",
  "#54720f",
];
const DARK_SERIES = [
  "#7db2f5",
  "#f2a066",
  "#6fcb94",
  "#c99bea",
  "#f58ba0",
  "#5fc9d6",
  "#d8c160",
  "#aab3be",
  "#ee92d3",
  "#aed063",
];

export const SERIES_COLOURS: string[] = LIGHT_SERIES.map((_, index) => `var(--series-${index})`);

const series = (colours: string[]) => colours.map((colour, index) => `--series-${index}: ${colour};`).join(" ");

export const STYLE: Html = html`<style>
:root {
  color-scheme: light dark;
  --paper: #fdfcfa; --panel: #f3f1ec; --ink: #1e2226; --muted: #5b636b; --rule: #e3e0d9;
  --accent: #0a6e62; --piece: #dcece7; --other-piece: #f0e7d5; --warning: #a35c00;
  ${series(LIGHT_SERIES)}
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #15181b; --panel: #1f2428; --ink: #e6e4df; --muted: #9fa7ae; --rule: #2f353b;
    --accent: #58cdb9; --piece: #1f3f3b; --other-piece: #3d3627; --warning: #e6ab55;
    ${series(DARK_SERIES)}
  }
}
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.55 system-ui, sans-serif; }
main { max-width: 760px; margin: auto; padding: 3.5rem 1rem 5rem; overflow-wrap: break-word; }
section { margin-top: 3.25rem; }
h1 { margin: 0.4rem 0 1rem; font-size: clamp(1.7rem, 6vw, 2.4rem); line-height: 1.15; letter-spacing: -0.02em; }
h2 { margin: 0 0 0.4rem; font-size: 1.3rem; line-height: 1.3; }
h3 { margin: 0; font-size: 0.875rem; }
code { font-size: 0.9em; white-space: nowrap; }
figure { margin: 0; }
.eyebrow { margin: 0; color: var(--accent); font-weight: 600; }
.lead { font-size: 1.15rem; }
.note { margin: 0 0 1.25rem; color: var(--muted); font-size: 0.94rem; }
.warning { margin: 0 0 1.25rem; padding-left: 1rem; border-left: 3px solid var(--warning); }
.chosen { color: var(--accent); }

.figures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0.75rem; margin: 1.75rem 0; }
.figures div { padding: 0.9rem; border-radius: 8px; background: var(--panel); }
.figures dt { font-size: 0.875rem; font-weight: 600; }
.figures dd { margin: 0; color: var(--muted); font-size: 0.78rem; }
.figures strong { color: var(--ink); font-size: 1.9rem; line-height: 1.35; }
.figures div:first-child strong { color: var(--accent); }

.chart svg { display: block; width: 100%; height: auto; overflow: visible; font-size: 12.5px; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); gap: 1.25rem 0.75rem; }
.panels h3 { padding-left: 18%; }
.panels svg { overflow: hidden; font-size: 11.5px; }
.narrow { display: none; max-width: 440px; }

summary { margin: 0.5rem 0; color: var(--accent); font-size: 0.875rem; cursor: pointer; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
caption { padding-top: 0.5rem; caption-side: bottom; color: var(--muted); font-size: 0.8rem; text-align: left; }
th, td { padding: 0.35rem 0.5rem; border-bottom: 1px solid var(--rule); font-weight: 400; text-align: right; }
th:first-child { text-align: left; }
tbody { white-space: nowrap; }
thead th { border-color: var(--muted); font-weight: 600; vertical-align: bottom; }
tr:has(.chosen) { background: var(--panel); }
.bar { display: inline-flex; width: min(12rem, 14vw); height: 0.55rem; margin-right: 0.6rem; background: var(--rule); }
.bar span { background: var(--accent); }
.share { display: inline-block; width: 3.4em; }

.example { margin-top: 1.5rem; padding-top: 1rem; border-top: 1px solid var(--rule); }
.example h3 { font-size: 1rem; }
.example dl { display: grid; grid-template-columns: 11rem minmax(0, 1fr); gap: 0.5rem; margin: 0.75rem 0 0; }
.example dt { font-size: 0.875rem; line-height: 1.8; }
.example small { color: var(--muted); }
.example dd { margin: 0; line-height: 1.7; }
.word { display: inline-block; max-width: 100%; margin-right: 0.45em; }
.word span { padding: 0.1em 0.14em; background: var(--piece); }
.word span + span { border-left: 1px solid var(--muted); }
.word span:nth-child(even) { background: var(--other-piece); }
.phrase { display: inline-flex; flex-direction: column; margin-bottom: 0.3rem; padding: 0.1em 0.3em; background: var(--piece); line-height: 1.3; }
.phrase.copy { background: var(--other-piece); }
.phrase.unknown { background: none; color: var(--warning); }
.alignment { width: auto; margin-bottom: 1.5rem; }
.alignment th, .alignment td { padding: 0 0.3rem; border: 1px solid var(--rule); font-weight: 400; text-align: right; }
.alignment thead th { padding: 0.3rem 0; }
.alignment thead span { writing-mode: vertical-rl; rotate: 180deg; }
.alignment .link { background: var(--accent); print-color-adjust: exact; }

@media (max-width: 640px) {
  main { padding-top: 2rem; }
  table { font-size: 0.75rem; }
  th, td { padding-inline: 0.2rem; }
  .wide { display: none; }
  .narrow { display: block; }
  .figures, .example dl { grid-template-columns: minmax(0, 1fr); }
  .example dl { gap: 0; }
  .example dd { margin-bottom: 0.6rem; }
}
@media print {
  figure, .example { break-inside: avoid; }
  h2 { break-after: avoid; }
}
</style>`;
