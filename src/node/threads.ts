import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import { IzwiError, requireInteger } from "../core/errors.ts";
import { type Executor, inPlace, type Task } from "../core/executor.ts";

const MAX_THREADS = 256;

/** An executor on worker threads. They start when it is first used, and `close` stops them. */
export class ThreadPool implements Executor {
  readonly threads: number;
  private pool?: Promise<Tinypool>;

  constructor(threads = availableParallelism()) {
    requireInteger("the number of threads", threads, 1, MAX_THREADS);
    this.threads = threads;
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output> {
    if (this.threads === 1) return inPlace.run(task, input, signal);
    this.pool ??= import("tinypool").then(
      ({ Tinypool }) =>
        new Tinypool({
          filename: new URL("./worker.js", import.meta.url).href,
          minThreads: Math.min(2, this.threads),
          maxThreads: this.threads,
          idleTimeout: 10_000,
        }),
    );
    const { output, refusal } = await (await this.pool).run({ name: task.name, input }, { signal }).catch((error) => {
      throw signal?.aborted ? signal.reason : error;
    });
    if (refusal) throw new IzwiError(refusal.reason, refusal.place);
    return output;
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }
}
