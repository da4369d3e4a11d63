import { once } from "node:events";
import type { Job, Progress } from "../core/job.ts";
import { type Content, writeAtomically } from "../node/output.ts";
import { ThreadPool } from "../node/threads.ts";

export const warn = (message: string): void => console.error(`izwi: warning: ${message}`);

/** Sends results to the file, if one is named, or to standard output as fast as its reader takes them. */
export async function emit(content: Content, file?: string): Promise<void> {
  if (file !== undefined) return writeAtomically(file, content);
  for await (const chunk of typeof content === "string" ? [content] : content) {
    if (!process.stdout.write(chunk)) await once(process.stdout, "drain");
  }
}

export const asJson = (value: unknown): string => `${JSON.stringify(value)}\n`;

/** Rows as aligned columns: the first `labels` of them to the left, the others to the right. */
export function asTable(rows: readonly (readonly string[])[], labels = 1): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    column < labels ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => `${row.map(pad).join("  ").trimEnd()}\n`).join("");
}

export async function withThreads<T>(
  flags: { threads?: number },
  work: (executor: ThreadPool) => Promise<T>,
): Promise<T> {
  const executor = new ThreadPool(flags.threads);
  try {
    return await work(executor);
  } finally {
    await executor.close();
  }
}

/** Does long work with threads, warnings and, on a terminal, a progress bar. */
export async function withJob<T>(
  flags: { seed?: number; threads?: number },
  work: (job: Job) => Promise<T>,
): Promise<T> {
  const bar = process.stderr.isTTY ? await progressBar() : undefined;
  const onWarning = (message: string) => {
    bar?.clear();
    warn(message);
  };
  try {
    return await withThreads(flags, (executor) =>
      work({ seed: flags.seed, executor, onProgress: bar?.show, onWarning }),
    );
  } finally {
    bar?.clear();
  }
}

async function progressBar() {
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const bar = new SingleBar(
    { format: "{bar} {stage} {amount}", clearOnComplete: true, barsize: 30 },
    Presets.shades_classic,
  );
  return {
    show({ stage, done, total }: Progress) {
      // Only reading has no known end, and it counts bytes.
      const amount = Number.isFinite(total) ? `${Math.floor((100 * done) / total)}%` : `${Math.round(done / 1e6)} MB`;
      if (bar.isActive) bar.update(done / total, { stage, amount });
      else bar.start(1, done / total, { stage, amount });
    },
    clear: () => bar.stop(),
  };
}
