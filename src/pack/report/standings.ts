// Architectures side by side, as rows of text for a terminal or a page.
import type { Architectures, Figures, ModelResult, Standings } from "../findings.ts";
import { asSize, bits, interval, roughCount } from "../format.ts";

const figuresOf = ({ line, document }: Figures) => [
  bits(line.bitsPerCharacter),
  interval(line),
  bits(document.bitsPerCharacter),
];

/** The first row is the heading. */
export function standingsRows({ models }: Standings): string[][] {
  const tested = models.some(({ test }) => test) ? ["test", "95% interval", "as document"] : [];
  return [
    ["model", "dev", "95% interval", "as document", ...tested, "size", "training", "chars/s"],
    ...models.map((model) => [
      model.name,
      ...figuresOf(model.dev),
      ...(model.test ? figuresOf(model.test) : []),
      ...costsOf(model),
    ]),
  ];
}

export const costsOf = ({ bytes, trainingSeconds, charactersPerSecond }: ModelResult): string[] => [
  asSize(bytes),
  `${trainingSeconds.toFixed(trainingSeconds < 10 ? 1 : 0)} s`,
  roughCount(charactersPerSecond),
];

/** A sentence for each model that was not trained, or was better than the packed one but too large. */
export function standingsNotes({ models, skipped, packed }: Standings & Partial<Architectures>): string[] {
  const rank = models.findIndex(({ name }) => name === packed);
  return [
    ...skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}.`),
    ...models
      .slice(0, Math.max(0, rank))
      .map(({ name, bytes }) => `Better, but too large for the pack: ${name} (${asSize(bytes)}).`),
  ];
}
