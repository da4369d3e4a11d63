import type { Stored } from "./model.ts";

/** Where a long run leaves its finished stages. A name says all that went into its stage, so none is ever stale. */
export interface Checkpoints {
  load(name: string): Promise<Stored | undefined>;
  save(name: string, stored: Stored): Promise<void>;
}

/** A stage's result from an earlier run or, failing that, made now and saved. */
export async function resumed(
  checkpoints: Checkpoints | undefined,
  name: string,
  make: () => Promise<Stored>,
): Promise<Stored> {
  const earlier = await checkpoints?.load(name);
  if (earlier) return earlier;
  const made = await make();
  await checkpoints?.save(name, made);
  return made;
}
