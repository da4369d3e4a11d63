// What --unit names: a method, or a segmenter's file.
import { existsSync } from "node:fs";
import { IzwiError } from "../core/errors.ts";
import { readModel } from "../node/models.ts";
import { loadSegmenterIn } from "../pack/kinds.ts";
import type { Segmenter } from "../segment/segmenter.ts";

export const unitFiles = (units: readonly (string | undefined)[], names: readonly string[]) =>
  units.filter((unit) => unit !== undefined && !names.includes(unit));

export async function readUnit<Name extends string>(unit: string, names: readonly Name[]): Promise<Name | Segmenter> {
  const name = names.find((candidate) => candidate === unit);
  if (name) return name;
  if (existsSync(unit)) return readModel(unit, loadSegmenterIn);
  throw new IzwiError(
    `a unit must be one of ${names.join(", ")} or a segmenter's file, and there is no file "${unit}"`,
  );
}
