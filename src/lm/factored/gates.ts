// Fits a graph's gates to tuning text by AdaGrad. A gate's logarithm is the sum of its row's terms: one for the row, one
// for the bucket's band and one for its size. With all terms 0, a vertex keeps what its discounts leave it, and its
// children share the rest evenly.
import { checkpoint, type Job } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import type { Evidence } from "./evidence.ts";
import { BANDS, BANDS_PER_ROOT_BIT, BUCKETS, Flow, SIZES, UNSEEN } from "./flow.ts";

/** UNSEEN counts as one more size. */
const TERMS = 1 + BANDS + SIZES + 1;
const BATCH = 200;
const RATE = 0.3;
/** Damps the first steps of a term that few units bear on. */
const FIRST_SQUARES = 4;
/** No gate shuts, so every unit stays possible and no sum overflows. */
const LARGEST_TERM = 4;

/** What is kept over what is passed on, in the middle of each band. */
const ODDS = Float64Array.from({ length: BANDS }, (_, band) => 2 ** (((band + 0.5) / BANDS_PER_ROOT_BIT) ** 2) - 1);

class Fit {
  readonly gates: Float32Array;
  private readonly flow: Flow;
  private readonly evidence: readonly Evidence[];
  private readonly terms: Float64Array;
  private readonly slopes: Float64Array;
  private readonly squares: Float64Array;
  /** For each vertex, the probability that it and those below it give the unit. */
  private readonly below: Float64Array;

  constructor(children: number[][], evidence: readonly Evidence[]) {
    this.flow = new Flow(children);
    this.evidence = evidence;
    const rows = this.flow.takers.length;
    this.gates = new Float32Array(rows * BUCKETS);
    this.terms = new Float64Array(rows * TERMS);
    this.slopes = new Float64Array(rows * TERMS);
    this.squares = new Float64Array(rows * TERMS).fill(FIRST_SQUARES);
    this.below = new Float64Array(evidence.length);
    this.update();
  }

  probability(at: number): number {
    const { flow, evidence } = this;
    for (let vertex = 0; vertex < evidence.length; vertex++) flow.buckets[vertex] = evidence[vertex].buckets[at];
    flow.spread(this.gates);
    let total = 0;
    for (let vertex = 0; vertex < evidence.length; vertex++)
      total += flow.kept[vertex] * evidence[vertex].probabilities[at];
    return total;
  }

  /** Adds the gradient of one unit's log probability to `slopes`. */
  learn(at: number): void {
    const { evidence, gates, below, slopes } = this;
    const { buckets, scales, reached, starts, takers } = this.flow;
    const inverse = 1 / this.probability(at);
    for (let vertex = evidence.length - 1; vertex >= 0; vertex--) {
      const own = evidence[vertex].probabilities[at];
      let total = 0;
      below[vertex] = own;
      for (let row = starts[vertex]; row < starts[vertex + 1]; row++)
        total += gates[row * BUCKETS + buckets[takers[row]]] * below[takers[row]];
      const mean = (total * scales[vertex]) / reached[vertex];
      for (let row = starts[vertex]; row < starts[vertex + 1]; row++) {
        const bucket = buckets[takers[row]];
        const slope = scales[vertex] * gates[row * BUCKETS + bucket] * (below[takers[row]] - mean) * inverse;
        slopes[row * TERMS] += slope;
        slopes[row * TERMS + 1 + BANDS + Math.floor(bucket / BANDS)] += slope;
        if (bucket !== UNSEEN) slopes[row * TERMS + 1 + (bucket % BANDS)] += slope;
      }
      below[vertex] = mean;
    }
  }

  update(): void {
    const { terms, slopes, squares } = this;
    for (let term = 0; term < terms.length; term++) {
      squares[term] += slopes[term] ** 2;
      const moved = terms[term] + (RATE * slopes[term]) / Math.sqrt(squares[term]);
      terms[term] = Math.max(-LARGEST_TERM, Math.min(LARGEST_TERM, moved));
      // The slope is spent, so its place holds the term's factor for `setRow`.
      slopes[term] = Math.exp(terms[term]);
    }
    const { starts } = this.flow;
    for (let vertex = 0; vertex < this.evidence.length; vertex++) {
      const childCount = starts[vertex + 1] - starts[vertex] - 1;
      for (let row = starts[vertex]; row < starts[vertex + 1]; row++)
        this.setRow(row, row === starts[vertex] ? undefined : 1 / childCount);
    }
    slopes.fill(0);
  }

  /** A row without a `share` is a vertex's own. */
  private setRow(row: number, share: number | undefined): void {
    const { gates, slopes: factors } = this;
    const first = row * TERMS;
    for (let size = 0; size < SIZES; size++) {
      const common = factors[first] * factors[first + 1 + BANDS + size];
      for (let band = 0; band < BANDS; band++)
        gates[row * BUCKETS + size * BANDS + band] = common * factors[first + 1 + band] * (share ?? ODDS[band]);
    }
    gates[row * BUCKETS + UNSEEN] = (share ?? 0) * factors[first] * factors[first + TERMS - 1];
  }
}

/** `evidence` is for every vertex. Gives the gates, and each tuning unit's probability under them. */
export async function fitGates(children: number[][], evidence: readonly Evidence[], passes: number, job: Job) {
  const fit = new Fit(children, evidence);
  const { length } = evidence[0].buckets;
  const batches = Array.from({ length: Math.ceil(length / BATCH) }, (_, at) => at * BATCH);
  const random = seededRandom(job.seed);
  for (let pass = 0; pass < passes; pass++) {
    await checkpoint(job, "fitting the back-off weights", pass, passes);
    shuffle(batches, random);
    for (const first of batches) {
      for (let at = first; at < Math.min(length, first + BATCH); at++) fit.learn(at);
      fit.update();
    }
  }
  return { gates: fit.gates, probabilities: new Float64Array(length).map((_, at) => fit.probability(at)) };
}
