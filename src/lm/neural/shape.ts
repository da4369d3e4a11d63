import * as v from "valibot";

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const Shape = v.object({
  embedding: count,
  hidden: count,
  layers: count,
  outputs: count,
  /** Of the embedding table: the outputs', and then the factors'. */
  rows: count,
  /** Of the n-gram models that advise it. */
  orders: v.pipe(v.array(count), v.minLength(1)),
  cache: v.boolean(),
});
export type Shape = v.InferOutput<typeof Shape>;
