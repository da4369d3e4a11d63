import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const drafts = new Set<string>();

/** Lends `write` a new path in `folder`. Whatever is left there is removed afterwards, even after Ctrl-C. */
export async function withDraft(folder: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = join(folder, `.izwi-${randomUUID()}.tmp`);
  // Signals are caught only while there is a draft: a handler would make Ctrl-C wait for any long computation.
  if (drafts.size === 0) listen("prependListener");
  drafts.add(draft);
  try {
    await write(draft);
  } finally {
    rmSync(draft, { force: true });
    // A signal that has been caught is delivered only when the event loop next polls, and would be lost with its handler.
    await setImmediate();
    await setImmediate();
    drafts.delete(draft);
    if (drafts.size === 0) listen("off");
  }
}

function listen(change: "prependListener" | "off"): void {
  process[change]("exit", removeDrafts);
  for (const signal of ENDING_SIGNALS) process[change](signal, endBy);
}

function removeDrafts(): void {
  for (const draft of drafts) rmSync(draft, { force: true });
}

function endBy(signal: NodeJS.Signals): void {
  // A program with a handler of its own decides for itself whether to end.
  if (process.listenerCount(signal) > 1) return;
  removeDrafts();
  listen("off");
  process.kill(process.pid, signal);
}
