import fc from "fast-check";
import { expect, test } from "vitest";
import type { Alignment } from "./links.ts";
import { pharaohLines } from "./pharaoh.ts";
import { SYMMETRIZATIONS, symmetrize } from "./symmetrize.ts";

/** For each token of each side, the position that it links to, or -1. */
type Choices = { ofSource: number[]; ofTarget: number[] };

const gridOf = ({ ofSource, ofTarget }: Choices) =>
  ofSource.flatMap((_, source) => ofTarget.map((_, target) => [source, target]));

function alignmentOf(pairs: Choices[]): Alignment {
  const cells = pairs.flatMap((pair) => gridOf(pair).map(([source, target]) => ({ source, target, ...pair })));
  const starts = [0];
  for (const pair of pairs) starts.push(starts[starts.length - 1] + gridOf(pair).length);
  return {
    starts: Int32Array.from(starts),
    sources: Int32Array.from(cells, ({ source }) => source),
    targets: Int32Array.from(cells, ({ target }) => target),
    forward: Float32Array.from(cells, ({ source, target, ofTarget }) => (ofTarget[target] === source ? 0.7 : 0.04)),
    backward: Float32Array.from(cells, ({ source, target, ofSource }) => (ofSource[source] === target ? 0.7 : 0.04)),
    tokens: Int32Array.of(1, 1),
    skipped: Int32Array.of(0, 0),
  };
}

/** Koehn's pseudocode, visiting the grid in Moses's order. */
function plainly(pair: Choices, method: string): string {
  const bySource = ([source, target]: number[]) => pair.ofSource[source] === target;
  const byTarget = ([source, target]: number[]) => pair.ofTarget[target] === source;
  const grid = gridOf(pair).sort((one, other) => one[1] - other[1]);
  const union = grid.filter((link) => bySource(link) || byTarget(link));
  const links =
    {
      union,
      "source-to-target": grid.filter(bySource),
      "target-to-source": grid.filter(byTarget),
    }[method] ?? grid.filter(bySource).filter(byTarget);
  const freeEnds = (link: number[]) => [0, 1].filter((side) => links.every((old) => old[side] !== link[side])).length;
  const steps = [
    [0, -1],
    [-1, 0],
    [0, 1],
    [1, 0],
    [-1, -1],
    [1, -1],
    [-1, 1],
    [1, 1],
  ];
  for (let size = -1; method.startsWith("grow") && size < links.length; ) {
    size = links.length;
    for (const link of grid) {
      for (const [across, down] of links.includes(link) ? steps.slice(0, method === "grow" ? 4 : 8) : []) {
        const next = union.find(([source, target]) => source === link[0] + across && target === link[1] + down);
        if (next && freeEnds(next) > 0) links.push(next);
      }
    }
  }
  for (const link of method.includes("final") ? [...grid.filter(byTarget), ...grid.filter(bySource)] : []) {
    if (freeEnds(link) >= (method.endsWith("and") ? 2 : 1)) links.push(link);
  }
  return links
    .map((link) => link.join("-"))
    .sort()
    .join(" ");
}

const choices = (length: number, positions: number) =>
  fc.array(fc.integer({ min: -1, max: positions - 1 }), { minLength: length, maxLength: length });
const pair = fc
  .tuple(fc.nat(7), fc.nat(7))
  .chain(([sources, targets]) =>
    fc.record({ ofSource: choices(sources, targets), ofTarget: choices(targets, sources) }),
  );

test.each(SYMMETRIZATIONS.slice(1))("%s gives what its plain definition does", (method) => {
  fc.assert(
    fc.property(fc.array(pair), (pairs) => {
      expect(pharaohLines(symmetrize(alignmentOf(pairs), method))).toEqual(pairs.map((one) => plainly(one, method)));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("the default trusts the direction that links more tokens", () => {
  const alignment = alignmentOf([{ ofSource: [0, 0, 0], ofTarget: [1] }]);
  expect(pharaohLines(symmetrize(alignment))).toEqual(["1-0"]);
  expect(pharaohLines(symmetrize(alignment, "posterior", 0.3))).toEqual(["0-0 1-0 2-0"]);
  expect(pharaohLines(symmetrize({ ...alignment, tokens: Int32Array.of(3, 1) }))).toEqual(["0-0 1-0 2-0"]);
});
