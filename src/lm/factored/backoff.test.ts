import { expect, it } from "vitest";
import { sum } from "../../core/arrays.ts";
import { seededRandom } from "../../core/random.ts";
import { countTable, Windows } from "./count.ts";
import { Witness } from "./evidence.ts";
import { BUCKETS, bucketOf, Flow, UNSEEN } from "./flow.ts";
import { fitGates } from "./gates.ts";
import { graphLines, impliedGraph, parseGraph } from "./graph.ts";
import { FactoredModel } from "./model.ts";

const UNITS = 14;
const random = seededRandom();
const names = ["word", "stem", "tag"];
const factors = [UNITS, 5, 3].map((kinds, at) => {
  const ids = new Int32Array(UNITS).map((_, unit) => unit && 1 + ((unit - 1) % kinds));
  return { name: names[at], ids, size: Math.max(...ids) + 1 };
});
const unigrams = new Float32Array(UNITS).map((_, unit) => (unit + 1) / ((UNITS * (UNITS + 1)) / 2));
const drawLines = (count) =>
  Array.from({ length: count }, () => [
    ...Array.from({ length: random() * 6 }, () => 1 + Math.floor(random() ** 2 * 13)),
    0,
  ]);
const lines = drawLines(120);
const windows = new Windows(Int32Array.from(lines.flat()));
const graph = parseGraph(
  [
    "word | word-1 word-2 -> stem | stem-1 tag-1 tag-3, word | tag-2",
    "stem | stem-1 tag-1 tag-3 -> tag | tag-1, unigrams",
    "word | tag-2 -> tag | tag-1",
    "stem | word-1",
  ],
  names,
);

/** The targets that were seen in the context of a history. */
function targetsSeen({ target, parents }, history, leastCount) {
  const reach = Math.max(...parents.map(({ lag }) => lag));
  const windowOf = (units) => Array.from({ length: reach + 1 }, (_, lag) => units.at(-1 - lag) ?? 0);
  const contextOf = (window) => parents.map(({ factor, lag }) => factors[factor].ids[window[lag]]).join();
  const all = lines.flatMap((line) => line.map((_, at) => windowOf(line.slice(0, at + 1))));
  const isNgram = target === 0 && parents.every(({ factor }) => factor === 0);
  const counted = isNgram ? all : [...new Map(all.map((window) => [window.join(), window])).values()];
  const seen = counted.filter((window) => contextOf(window) === contextOf(windowOf([...history, 0])));
  return parents.length > 1 && seen.length < leastCount ? [] : seen.map(([unit]) => factors[target].ids[unit]);
}

/** Back-off as it is defined: a weighted mean of a vertex's own estimate and its children's. */
function plainDistribution({ nodes, tables, children, gates }, history, leastCount) {
  const estimates = nodes.map((node, at) => {
    const seen = targetsSeen(node, history, leastCount);
    if (seen.length === 0) return { bucket: UNSEEN, own: () => 0 };
    const countOf = (value) => seen.filter((other) => other === value).length;
    const discounted = (value) => countOf(value) - tables[at].estimates.discounts[Math.min(3, countOf(value))];
    const total = sum([...new Set(seen)].map(discounted));
    const { ids } = factors[node.target];
    const share = (unit) => unigrams[unit] / sum(unigrams.filter((_, other) => ids[other] === ids[unit]));
    return {
      bucket: bucketOf(seen.length.toString(2).length >> 1, -Math.log2(1 - total / seen.length)),
      own: (unit) => (discounted(ids[unit]) / total) * share(unit),
    };
  });
  const vertices = [{ bucket: UNSEEN, own: () => 0 }, ...estimates, { bucket: 0 }];
  const backOff = (vertex, unit) => {
    if (vertex > nodes.length) return unigrams[unit];
    const firstRow = vertex + children.slice(0, vertex).flat().length;
    const weights = [vertex, ...children[vertex]].map(
      (to, at) => gates[(firstRow + at) * BUCKETS + vertices[to].bucket],
    );
    const values = [vertices[vertex].own(unit), ...children[vertex].map((child) => backOff(child, unit))];
    return sum(values.map((value, at) => value * weights[at])) / sum(weights);
  };
  return Array.from(unigrams, (_, unit) => backOff(0, unit));
}

const modelOf = (tables, gates) =>
  new FactoredModel({ ...graph, factors, tables, gates, unigrams }, { factors: {}, graph: [], alone: true });

it.each([1, 2, 4])("backs off as the plain recursion does, with contexts counted %i times or more", (leastCount) => {
  const { takers, starts } = new Flow(graph.children);
  const isShut = (at) => at % BUCKETS === UNSEEN && starts.includes(Math.floor(at / BUCKETS));
  const gates = new Float32Array(takers.length * BUCKETS).map((_, at) => (isShut(at) ? 0 : 0.1 + random()));
  const model = modelOf(
    graph.nodes.map((node) => countTable(node, factors, windows, leastCount)),
    gates,
  );
  for (const line of drawLines(25)) {
    const history = line.slice(0, -1);
    const expected = plainDistribution(model.parts, history, leastCount);
    expect([...model.distribution(history)]).toEqual(expected.map((probability) => expect.closeTo(probability, 6)));
  }
});

it("fits gates that lower the cost, and under which the model scores as the fit says", async () => {
  const tuning = Int32Array.from(drawLines(400).flat());
  const tables = graph.nodes.map((node) => countTable(node, factors, windows, 1));
  const witness = new Witness(tuning, { factors, unigrams });
  const evidence = [witness.top, ...graph.nodes.map((node, at) => witness.of(node, tables[at])), witness.unigrams];
  const [unfitted, fitted] = await Promise.all([0, 5].map((passes) => fitGates(graph.children, evidence, passes, {})));
  const bitsOf = ({ probabilities }) => sum(probabilities.map((probability) => -Math.log2(probability)));
  expect(bitsOf(fitted)).toBeLessThan(0.98 * bitsOf(unfitted));
  expect(sum(modelOf(tables, fitted.gates).costs(tuning))).toBeCloseTo(bitsOf(fitted), 1);
});

it("joins each node to the nearest more general ones", () => {
  const { nodes } = parseGraph(
    ["tag | tag-1", "tag | tag-2", "tag | tag-1 tag-2", "word | word-1 tag-2", "stem | tag-1"],
    names,
  );
  expect(graphLines(impliedGraph(nodes), names)).toEqual([
    "word | word-1 tag-2 -> tag | tag-1 tag-2, stem | tag-1",
    "tag | tag-1 tag-2 -> tag | tag-1, tag | tag-2",
    "tag | tag-1 -> unigrams",
    "tag | tag-2 -> unigrams",
    "stem | tag-1 -> unigrams",
  ]);
});
