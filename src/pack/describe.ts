import { mapValues, type Stored } from "../core/model.ts";
import { storedBytes } from "../core/model-file.ts";

export interface Description {
  kind: string;
  /** In its arrays and those of its parts. */
  bytes: number;
  settings: Record<string, unknown>;
  parts: Record<string, Description>;
}

/** What a stored model holds and the settings that made it. This reads, and so checks, every array. */
export function describeModel(stored: Stored): Description {
  const { kind, settings, parts = {} } = stored;
  return { kind, bytes: storedBytes(stored), settings, parts: mapValues(parts, describeModel) };
}
