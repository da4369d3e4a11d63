// Back-off graphs: the edges that a set of nodes implies, and graphs as text.
import { IzwiError } from "../../core/errors.ts";
import type { Graph, Node } from "./stepper.ts";

/** The first factor is the unit itself. */
export const WORD = 0;
export const MOST_NODES = 64;
const MOST_LAG = 8;
const MOST_PARENTS = 8;
const UNIGRAMS = "unigrams";

export const reachOf = ({ parents }: Node): number => Math.max(...parents.map(({ lag }) => lag));

/** With its parents in one order and each once, so that equal nodes have equal names. */
export function nodeOf(target: number, parents: Node["parents"]): Node {
  const once = new Map(parents.map((parent) => [`${parent.factor}-${parent.lag}`, parent]));
  return { target, parents: [...once.values()].sort((a, b) => a.lag - b.lag || a.factor - b.factor) };
}

export const nameOfNode = ({ target, parents }: Node, names: readonly string[]): string =>
  `${names[target]} | ${parents.map(({ factor, lag }) => `${names[factor]}-${lag}`).join(" ")}`;

/** Whether `lower` only drops parents of `upper`, or takes a factor where that has the whole word. */
function isBelow(lower: Node, upper: Node): boolean {
  const covers = (fine: number, coarse: number) => fine === coarse || fine === WORD;
  return (
    covers(upper.target, lower.target) &&
    lower.parents.every(({ factor, lag }) => upper.parents.some((own) => own.lag === lag && covers(own.factor, factor)))
  );
}

/** Each node backs off to the nearest of those that are more general. */
export function impliedGraph(nodes: readonly Node[]): Graph {
  const below = nodes.map((upper) =>
    [...nodes.keys()].filter((at) => isBelow(nodes[at], upper) && !isBelow(upper, nodes[at])),
  );
  return arrange(
    nodes,
    below.map((all) => all.filter((lower) => !all.some((between) => below[between].includes(lower)))),
  );
}

/**
 * Numbers the vertices as `Flow` needs them. `edges` holds places in `nodes`, where one past the last is the unigrams.
 * The top backs off to the nodes that no other does, and a node with no edge to the unigrams.
 */
function arrange(nodes: readonly Node[], edges: readonly number[][]): Graph {
  const order: number[] = [];
  while (order.length < nodes.length) {
    const left = [...nodes.keys()].filter((at) => !order.includes(at));
    const free = left.find((at) => !left.some((other) => edges[other].includes(at)));
    if (free === undefined)
      throw new IzwiError("a node backs off to itself, directly or through others; remove an arrow");
    order.push(free);
  }
  const vertices = (places: number[]) =>
    (places.length > 0 ? places : [nodes.length]).map((at) => order.indexOf(at) + 1 || nodes.length + 1);
  const roots = order.filter((at) => !edges.some((children) => children.includes(at)));
  return {
    nodes: order.map((at) => nodes[at]),
    children: [roots, ...order.map((at) => edges[at])].map((places) => vertices(places).sort((a, b) => a - b)),
  };
}

/** A line for each node, which `parseGraph` reads as the same graph. */
export function graphLines({ nodes, children }: Graph, names: readonly string[]): string[] {
  const labels = ["", ...nodes.map((node) => nameOfNode(node, names)), UNIGRAMS];
  return nodes.map((_, at) => `${labels[at + 1]} -> ${children[at + 1].map((vertex) => labels[vertex]).join(", ")}`);
}

function parseNode(text: string, names: readonly string[], line: number): Node {
  const refuse = (reason: string) => new IzwiError(reason, { line });
  const factorOf = (name: string) => {
    if (names.includes(name)) return names.indexOf(name);
    throw refuse(`there is no factor "${name}"; use one of ${names.join(", ")}`);
  };
  const [, target, rest] = /^(\S+?)\s*\|\s*([^|]+)$/.exec(text) ?? [];
  if (!target)
    throw refuse(`"${text}" is no node; write a factor, a bar and its parents, as in "stem | stem-1 word-2"`);
  const parents = rest.split(/\s+/).map((parent) => {
    const [, name, lag] = /^(.+)-(\d+)$/.exec(parent) ?? [];
    if (Number(lag) >= 1 && Number(lag) <= MOST_LAG) return { factor: factorOf(name), lag: Number(lag) };
    throw refuse(`"${parent}" is no parent; write a factor and how far back it is, from word-1 to word-${MOST_LAG}`);
  });
  if (parents.length > MOST_PARENTS) throw refuse(`a node may have at most ${MOST_PARENTS} parents; drop some`);
  return nodeOf(factorOf(target), parents);
}

/** Each line has a node and, after an arrow, those that it backs off to in parallel. `#` begins a comment. */
export function parseGraph(lines: readonly string[], names: readonly string[]): Graph {
  const rules = lines.flatMap((written, index) => {
    const text = written.replace(/#.*/, "").trim().normalize().toLowerCase();
    if (text === "") return [];
    const [head, tail, more] = text.split(/->|→/);
    if (more !== undefined) throw new IzwiError("this line has two arrows; give each its own", { line: index + 1 });
    const parse = (node: string) => parseNode(node.trim(), names, index + 1);
    const children = tail?.split(",").map((child) => (child.trim() === UNIGRAMS ? undefined : parse(child)));
    return [{ node: parse(head), children: children ?? [] }];
  });
  // Nodes that have a line keep its place, so that a recorded graph gives the same model again.
  const mentioned = [...rules.map(({ node }) => node), ...rules.flatMap(({ children }) => children)];
  const byName = new Map(mentioned.filter((node) => node !== undefined).map((node) => [nameOfNode(node, names), node]));
  if (byName.size === 0 || byName.size > MOST_NODES) {
    throw new IzwiError(`the graph has ${byName.size} nodes; give from 1 to ${MOST_NODES}, one on each line`);
  }
  const placeOf = (node?: Node) => (node ? [...byName.keys()].indexOf(nameOfNode(node, names)) : byName.size);
  const edges = Array.from(byName, () => new Set<number>());
  for (const { node, children } of rules) for (const child of children) edges[placeOf(node)].add(placeOf(child));
  return arrange(
    [...byName.values()],
    edges.map((children) => [...children]),
  );
}
