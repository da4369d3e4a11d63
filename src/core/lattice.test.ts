import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sum } from "./arrays.ts";
import { Lattice } from "./lattice.ts";
import { seededRandom } from "./random.ts";

const LABELS = 6;
const label = fc.nat(LABELS - 1);
/** For each node, its edges as [reach, label]. */
const graphs = fc.array(fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), label), { minLength: 1, maxLength: 3 }), {
  maxLength: 6,
});
const scoreTables = fc
  .array(fc.integer({ min: -12, max: 4 }), { minLength: LABELS, maxLength: LABELS })
  .map((scores) => Float64Array.from(scores, (score) => score / 4));

// One lattice serves every test, as it does in use.
const lattice = new Lattice();

/** Builds the lattice, and lists all its paths. */
function build(graph, scores) {
  lattice.clear();
  let count = 0;
  const nodes = graph.map((edges, node) => {
    const built = edges.map(([reach, label]) => {
      const target = Math.min(graph.length, node + reach);
      lattice.addEdge(target, label);
      return { edge: count++, target, label };
    });
    lattice.closeNode();
    return built;
  });
  const pathsFrom = (node) =>
    node === graph.length
      ? [{ edges: [], score: 0 }]
      : nodes[node].flatMap(({ edge, target, label }) =>
          pathsFrom(target).map(({ edges, score }) => ({ edges: [edge, ...edges], score: score + scores[label] })),
        );
  return pathsFrom(0).sort((a, b) => b.score - a.score);
}

describe("Lattice, beside a list of all its paths", () => {
  it("finds the best", () => {
    fc.assert(
      fc.property(graphs, scoreTables, (graph, scores) => {
        const paths = build(graph, scores);
        expect(paths).toContainEqual({ edges: lattice.best(scores), score: paths[0].score });
      }),
    );
  });

  it("finds the n best, each once", () => {
    fc.assert(
      fc.property(graphs, scoreTables, fc.integer({ min: 1, max: 30 }), (graph, scores, count) => {
        const paths = build(graph, scores);
        const found = lattice.nBest(scores, count);
        expect(found.map(({ score }) => score)).toEqual(paths.slice(0, count).map(({ score }) => score));
        expect(paths).toEqual(expect.arrayContaining(found));
        expect(new Set(found.map(({ edges }) => String(edges))).size).toBe(found.length);
      }),
    );
  });

  it("gives the expected count of each label", () => {
    fc.assert(
      fc.property(graphs, scoreTables, (graph, scores) => {
        const paths = build(graph, scores);
        const total = sum(paths.map(({ score }) => Math.exp(score)));
        const expected = new Float64Array(LABELS);
        for (const { edges, score } of paths) {
          for (const edge of edges) expected[lattice.labelOf(edge)] += (3 * Math.exp(score)) / total;
        }
        const counts = new Float64Array(LABELS);
        expect(lattice.addMarginals(scores.map(Math.exp), 3, counts) / total).toBeCloseTo(1, 9);
        for (const [label, count] of counts.entries()) expect(count).toBeCloseTo(expected[label], 9);
      }),
    );
  });

  it("samples paths by their sharpened probability", () => {
    const scores = Float64Array.of(-1, -2.5, -0.3, -4);
    const graph = [0, 2, 0].map((label) => [
      [1, label],
      [2, label + 1],
    ]);
    const paths = build(graph, scores);
    const random = seededRandom();
    const drawn = Array.from({ length: 20_000 }, () => String(lattice.sample(scores, 0.5, random)));
    const total = sum(paths.map(({ score }) => Math.exp(score / 2)));
    for (const { edges, score } of paths) {
      const share = drawn.filter((path) => path === String(edges)).length / drawn.length;
      expect(Math.abs(share - Math.exp(score / 2) / total)).toBeLessThan(0.01);
    }
  });

  it("grows, and searches where probabilities would underflow", () => {
    lattice.clear();
    for (let node = 0; node < 5000; node++) {
      for (const label of [0, 1]) lattice.addEdge(node + 1, label);
      lattice.closeNode();
    }
    const scores = Float64Array.of(-200, -100);
    expect(lattice.sample(scores, 1, seededRandom())).toEqual(lattice.best(scores));
    expect(lattice.nBest(scores, 2).map(({ score }) => score)).toEqual([-500_000, -500_100]);
  });
});
