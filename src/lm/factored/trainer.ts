import { sum } from "../../core/arrays.ts";
import { IzwiError, inFile, requireInteger } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import type { Corpus } from "../../text/corpus.ts";
import { nameOf, readLines } from "../../text/lines.ts";
import { startThreads } from "../classes/clustering.ts";
import { type GroundworkOptions, layGroundwork, requireWholeNgrams } from "../classes/groundwork.ts";
import type { Counted } from "../classes/members.ts";
import { Component } from "../component.ts";
import type { UnitChoice } from "../component-trainer.ts";
import type { NgramOptions } from "../ngram/trainer.ts";
import { nameOfUnit } from "../units.ts";
import { countTable, Windows } from "./count.ts";
import { Witness } from "./evidence.ts";
import { type FactorSources, factorNames, learnFactors, readFactorSources } from "./factors.ts";
import { fitGates } from "./gates.ts";
import { graphLines, impliedGraph, MOST_NODES, nodeOf, parseGraph } from "./graph.ts";
import { FactoredModel } from "./model.ts";
import type { FactoredOptions } from "./options.ts";
import { searchGraph } from "./search.ts";
import type { Factor, Graph, Node } from "./stepper.ts";

type Options = FactoredOptions & GroundworkOptions;

const DEFAULT_NODES = 16;
const DEFAULT_LEAST_COUNT = 2;
/** The search sees about so many of the tuning units, in stretches. The final fit sees them all. */
const SEARCH_UNITS = 50_000;
const STRETCH = 1000;
const FINAL_PASSES = 5;

/** Checks the options and reads their files, before any long work. Gives the trainer of a component. */
export async function factoredTrainer(options: FactoredOptions & Partial<NgramOptions> & Job) {
  const { backoffGraph, backoffNodes } = options;
  requireWholeNgrams("factored", options);
  if (backoffNodes !== undefined) requireInteger("the number of back-off nodes", backoffNodes, 1, MOST_NODES);
  if (backoffGraph !== undefined && backoffNodes !== undefined) {
    throw new IzwiError("a back-off graph is not searched for when one is given; leave out --backoff-nodes");
  }
  const sources = await readFactorSources(options);
  const lines = backoffGraph === undefined ? undefined : await readLines(backoffGraph);
  // A failure here comes again with the first real task.
  const started = options.clustering === "brown" ? undefined : startThreads(options).catch(() => {});
  return async (train: Corpus, unit: UnitChoice, settled: Options) => {
    await started;
    const names = factorNames(sources, !unit.cutting);
    const given = lines && (await inFile(nameOf(backoffGraph ?? ""), () => parseGraph(lines, names)));
    return trainComponent(train, unit, settled, sources, given);
  };
}

async function trainComponent(
  train: Corpus,
  unit: UnitChoice,
  options: Options,
  sources: FactorSources,
  given?: Graph,
) {
  const { alone = false, order, minContextCount, backoffNodes = DEFAULT_NODES } = options;
  const { items, counted, prepare } = await layGroundwork(train, unit, options);
  const [factors, { speller, coder, tuning, recounted, ofUnits }] = await Promise.all([
    learnFactors(items, counted.levels, unit.cutting, sources, options),
    prepare(),
  ]);
  const names = factors.map(({ name }) => name);
  const counterOf = ({ text }: Counted) => {
    const windows = new Windows(text);
    return (node: Node, onlyFor?: Windows) =>
      countTable(node, factors, windows, minContextCount ?? DEFAULT_LEAST_COUNT, onlyFor);
  };
  const count = counterOf(counted);
  const trial = { factors, unigrams: unigramsOf(counted), ngrams: ofUnits?.trial.ngrams };

  const search = () => {
    const stride = Math.max(1, Math.round(tuning.length / SEARCH_UNITS));
    const sample = tuning.filter((_, at) => Math.floor(at / STRETCH) % stride === 0);
    const witness = new Witness(sample, trial);
    const sampled = new Windows(sample);
    const evidenceOf = (node: Node) => witness.of(node, count(node, sampled));
    return searchGraph({ names, witness, evidenceOf, mostNodes: backoffNodes }, options);
  };
  const graph = given ?? (tuning.length > 0 ? await search() : untunedGraph(factors, backoffNodes));

  const witness = new Witness(tuning, trial);
  const recount = recounted && counterOf(recounted);
  const evidence = [witness.top];
  const tables = [];
  for (const node of graph.nodes) {
    await checkpoint(options, "counting factors", tables.length, graph.nodes.length);
    const table = count(node);
    evidence.push(witness.of(node, table));
    tables.push(recount ? recount(node) : table);
  }
  const { gates } = await fitGates(graph.children, [...evidence, witness.unigrams], FINAL_PASSES, options);

  const used = withoutUnused(factors, graph.nodes);
  const unigrams = unigramsOf(recounted ?? counted);
  const parts = { ...used, children: graph.children, tables, gates, unigrams, ngrams: ofUnits?.final.ngrams };
  const model = new FactoredModel(parts, {
    factors: Object.fromEntries(used.factors.map(({ name, size }) => [name, size])),
    graph: graphLines(graph, names),
    searched: !given && tuning.length > 0,
    segmenter: unit.cutting ? undefined : nameOfUnit(sources.factorSegmenter ?? "unigram"),
    clustering: sources.clustering ?? "exchange",
    order,
    minContextCount,
    alone,
  });
  return new Component(unit.name, coder, model, speller);
}

function unigramsOf({ masses }: Counted): Float32Array {
  const total = sum(masses);
  return Float32Array.from(masses, (mass) => mass / total);
}

/** With no text to search on, each factor is predicted from itself. */
const untunedGraph = (factors: Factor[], mostNodes: number): Graph =>
  impliedGraph(factors.slice(0, mostNodes).map((_, factor) => nodeOf(factor, [{ factor, lag: 1 }])));

function withoutUnused(factors: Factor[], nodes: Node[]) {
  const used = [...factors.keys()].filter((at) =>
    nodes.some(({ target, parents }) => target === at || parents.some(({ factor }) => factor === at)),
  );
  return {
    factors: used.map((at) => factors[at]),
    nodes: nodes.map(({ target, parents }) => ({
      target: used.indexOf(target),
      parents: parents.map(({ factor, lag }) => ({ factor: used.indexOf(factor), lag })),
    })),
  };
}
