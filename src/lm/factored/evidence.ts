// What each vertex makes of the tuning text on its own. This does not depend on the graph, so a search needs it once.
import { walk } from "../classes/walk.ts";
import { BUCKETS, Flow } from "./flow.ts";
import { FactoredStepper, type Node, type Parts, sharesOf } from "./stepper.ts";
import type { Table } from "./table.ts";

/** For each unit of a text: the bucket of the vertex's context, and its own probability for the unit. */
export interface Evidence {
  buckets: Uint8Array;
  probabilities: Float32Array;
}

export class Witness {
  private readonly text: Int32Array;
  private readonly parts: Pick<Parts, "factors" | "unigrams">;
  private readonly shares: Float32Array[];
  readonly top: Evidence;
  readonly unigrams: Evidence;

  constructor(text: Int32Array, { factors, unigrams, ngrams }: Pick<Parts, "factors" | "unigrams" | "ngrams">) {
    this.text = text;
    this.parts = { factors, unigrams };
    this.shares = factors.map((factor) => sharesOf(factor, unigrams));
    this.top = this.hear(0, { nodes: [], tables: [], children: [[1]], ngrams });
    this.unigrams = this.hear(1, { nodes: [], tables: [], children: [[1]] });
  }

  of(node: Node, table: Table): Evidence {
    return this.hear(1, { nodes: [node], tables: [table], children: [[1], [2]] });
  }

  /** Runs the model's own stepper over a graph of little else, so that fitting and scoring cannot disagree. */
  private hear(vertex: number, graph: Pick<Parts, "nodes" | "tables" | "children" | "ngrams">): Evidence {
    const gates = new Float32Array(new Flow(graph.children).takers.length * BUCKETS).fill(1);
    const buckets = new Uint8Array(this.text.length);
    const probabilities = new Float32Array(this.text.length);
    walk(new FactoredStepper({ ...this.parts, ...graph, gates }, this.shares), this.text, ({ flow, own }, at) => {
      buckets[at] = flow.buckets[vertex];
      probabilities[at] = own[vertex];
    });
    return { buckets, probabilities };
  }
}
