import type { Job } from "../core/job.ts";
import { type Gold, poolGold, readGold } from "../segment/gold.ts";
import { openText, type ReadOptions } from "./input.ts";

/** Reads files of labelled words, each in its own layout, and pools them. */
export async function readGoldFiles(paths: readonly string[], options: ReadOptions & Job = {}): Promise<Gold> {
  const golds: Gold[] = [];
  for (const path of paths) golds.push(await readGold(openText(path, options), options));
  return poolGold(golds);
}
