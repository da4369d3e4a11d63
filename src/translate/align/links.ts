/** The links of pair n are those from `starts[n]` up to `starts[n + 1]`: positions in the lines, by source then target. */
export interface Links {
  starts: Int32Array;
  sources: Int32Array;
  targets: Int32Array;
}

/** Every link that either direction finds at all likely. `symmetrize` chooses among them. */
export type Alignment = {
  starts: Int32Array;
  sources: Int32Array;
  targets: Int32Array;
  /** Each link's posterior under the model that gives each target token at most one source token. */
  forward: Float32Array;
  /** The same under the model that gives each source token at most one target token. */
  backward: Float32Array;
  /** How many tokens were aligned: first of the source, then of the target. */
  tokens: Int32Array;
  /** How many pairs were skipped: first those with an empty side, then those that were too long. */
  skipped: Int32Array;
};
