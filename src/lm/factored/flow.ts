// Generalised parallel back-off (Bilmes and Kirchhoff 2003) by weighted means. Probability flows down the graph from
// its top. Each vertex keeps a part for what it has seen in this context, and divides the rest among its children. The
// parts depend on the history alone, never on the unit predicted, so the result sums to 1 with no normaliser.
//
// Vertex 0 is the top, whose own part is what the n-gram model has seen. The nodes follow, each before its children,
// and last come the unigrams. `gates` has a row for each vertex's own part, followed by one for each of its children.
// A row has a weight for each bucket of the vertex that it would give to.

export const BANDS = 16;
export const SIZES = 8;
/** The bucket of a context that was never seen. */
export const UNSEEN = BANDS * SIZES;
export const BUCKETS = UNSEEN + 1;
export const BANDS_PER_ROOT_BIT = 6;

/** Contexts are told apart by how much was seen of them, and by the bits of what their discounts leave over. */
export const bucketOf = (size: number, backoffBits: number): number =>
  Math.min(SIZES - 1, size) * BANDS + Math.min(BANDS - 1, Math.floor(BANDS_PER_ROOT_BIT * Math.sqrt(backoffBits)));

export class Flow {
  /** For each vertex: the bucket of its context, which the caller sets; */
  readonly buckets: Uint8Array;
  /** what reaches it, over the sum of its gates; */
  readonly scales: Float64Array;
  /** and what it keeps. These sum to 1. */
  readonly kept: Float64Array;
  /** The rows of vertex `v` are those from `starts[v]` up to `starts[v + 1]`. */
  readonly starts: Int32Array;
  /** For each row, the vertex that it gives to. */
  readonly takers: Int32Array;
  readonly reached: Float64Array;

  /** `children` has a list for every vertex but the unigrams. */
  constructor(children: readonly (readonly number[])[]) {
    const rows = [...children, []].map((below, vertex) => [vertex, ...below]);
    this.takers = Int32Array.from(rows.flat());
    this.starts = new Int32Array(rows.length + 1);
    for (const [vertex, { length }] of rows.entries()) this.starts[vertex + 1] = this.starts[vertex] + length;
    this.buckets = new Uint8Array(rows.length);
    this.scales = new Float64Array(rows.length);
    this.kept = new Float64Array(rows.length);
    this.reached = new Float64Array(rows.length);
  }

  spread(gates: Float32Array): void {
    const { buckets, scales, kept, starts, takers, reached } = this;
    reached.fill(0)[0] = 1;
    for (let vertex = 0; vertex < kept.length; vertex++) {
      const own = starts[vertex];
      const end = starts[vertex + 1];
      let total = 0;
      for (let row = own; row < end; row++) total += gates[row * BUCKETS + buckets[takers[row]]];
      const scale = reached[vertex] / total;
      scales[vertex] = scale;
      kept[vertex] = scale * gates[own * BUCKETS + buckets[vertex]];
      for (let row = own + 1; row < end; row++)
        reached[takers[row]] += scale * gates[row * BUCKETS + buckets[takers[row]]];
    }
  }
}
