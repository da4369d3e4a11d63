// A greedy search for the back-off graph. It starts with nodes of one parent as candidates. In each round it adds the
// candidate that promises most, keeps it if the refitted graph needs fewer bits, and makes candidates of its variants.
import { checkpoint, type Job } from "../../core/job.ts";
import type { Evidence, Witness } from "./evidence.ts";
import { BANDS, SIZES } from "./flow.ts";
import { fitGates } from "./gates.ts";
import { impliedGraph, nameOfNode, nodeOf, reachOf, WORD } from "./graph.ts";
import type { Graph, Node } from "./stepper.ts";

const MOST_LAG = 4;
/** A node must save so many bits for each tuning unit, and so many in all, which its gates could not by chance. */
const LEAST_SAVING = 0.002;
const LEAST_TOTAL_SAVING = 20;
const MOST_FAILURES = 3;
/** The weights at which a candidate is tried beside the graph so far. */
const TRIAL_WEIGHTS = [0.02, 0.08, 0.25];

export interface Search {
  names: string[];
  witness: Witness;
  evidenceOf(node: Node): Evidence;
  mostNodes: number;
}

interface Candidate {
  node: Node;
  evidence: Evidence;
  /** As last estimated. It seldom grows as nodes are added, so only the leaders are estimated again. */
  promise: number;
}

export async function searchGraph({ names, witness, evidenceOf, mostNodes }: Search, job: Job): Promise<Graph> {
  const progress = () => checkpoint(job, "searching for the back-off graph", chosen.size, mostNodes);
  const chosen = new Map<Node, Evidence>();
  const fit = async () => {
    const { nodes, children } = impliedGraph([...chosen.keys()]);
    const evidence = [witness.top, ...nodes.map((node) => chosen.get(node) as Evidence), witness.unigrams];
    const { probabilities } = await fitGates(children, evidence, 2, { ...job, onProgress: undefined });
    return { probabilities, bits: probabilities.reduce((bits, probability) => bits - Math.log2(probability), 0) };
  };
  const candidates: Candidate[] = [];
  const offered = new Set<string>();
  const offer = async (nodes: Node[]) => {
    for (const node of nodes) {
      const name = nameOfNode(node, names);
      if (offered.has(name) || reachOf(node) > MOST_LAG) continue;
      offered.add(name);
      await progress();
      candidates.push({ node, evidence: evidenceOf(node), promise: Number.POSITIVE_INFINITY });
    }
  };

  let best = await fit();
  const leastSaving = Math.max(LEAST_TOTAL_SAVING, LEAST_SAVING * best.probabilities.length);
  await offer(firstCandidates([...names.keys()]));
  for (let failures = 0; chosen.size < mostNodes && failures < MOST_FAILURES && candidates.length > 0; ) {
    await progress();
    const { node, evidence } = takeLeader(candidates, best.probabilities, witness.top);
    chosen.set(node, evidence);
    const tried = await fit();
    if (best.bits - tried.bits < leastSaving) {
      chosen.delete(node);
      failures++;
      continue;
    }
    best = tried;
    failures = 0;
    if (chosen.size < mostNodes) await offer(variantsOf(node, [...chosen.keys()]));
  }
  return impliedGraph([...chosen.keys()]);
}

/** Each factor from each of the last unit's. Agreement can skip a word, so a few look two units back. */
const firstCandidates = (factors: number[]): Node[] =>
  factors.flatMap((factor) => [
    ...factors.map((target) => nodeOf(target, [{ factor, lag: 1 }])),
    ...[WORD, factor].map((target) => nodeOf(target, [{ factor, lag: 2 }])),
  ]);

/** The node with its parents a place further back, or with one more there, of a factor that has proved useful. */
function variantsOf(node: Node, chosen: Node[]): Node[] {
  const { target, parents } = node;
  const lag = reachOf(node) + 1;
  const factors = [...new Set(chosen.flatMap((other) => other.parents.map(({ factor }) => factor)))];
  return [
    ...factors.map((factor) => nodeOf(target, [...parents, { factor, lag }])),
    nodeOf(
      target,
      parents.map(({ factor, lag }) => ({ factor, lag: lag + 1 })),
    ),
  ];
}

function takeLeader(candidates: Candidate[], current: Float64Array, top: Evidence): Candidate {
  let leader = 0;
  candidates.sort((a, b) => (a.promise === b.promise ? 0 : b.promise - a.promise));
  for (const [at, candidate] of candidates.entries()) {
    if (at > 0 && candidate.promise <= candidates[leader].promise) break;
    candidate.promise = promiseOf(candidate.evidence, current, top);
    if (candidate.promise > candidates[leader].promise) leader = at;
  }
  return candidates.splice(leader, 1)[0];
}

/** About what mixing a node in would save, with the best trial weight for each size of its context and of the top's. */
function promiseOf({ buckets, probabilities }: Evidence, current: Float64Array, top: Evidence): number {
  const cells = SIZES * (SIZES + 1);
  const savings = TRIAL_WEIGHTS.map((weight) => {
    const saved = new Float64Array(cells);
    const ofMiss = Math.log2(1 - weight);
    for (let at = 0; at < current.length; at++) {
      const size = Math.floor(buckets[at] / BANDS);
      if (size === SIZES) continue;
      const ratio = probabilities[at] / current[at];
      saved[Math.floor(top.buckets[at] / BANDS) * SIZES + size] +=
        ratio === 0 ? ofMiss : Math.log2(1 - weight + weight * ratio);
    }
    return saved;
  });
  return savings[0].reduce((total, _, cell) => total + Math.max(0, ...savings.map((saved) => saved[cell])), 0);
}
