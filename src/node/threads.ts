import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";
import type { NumberArray } from "../core/arrays.ts";
import { IzwiError, requireInteger } from "../core/errors.ts";
import { type Executor, inPlace, type Task } from "../core/executor.ts";
import { mapValues, type Stored } from "../core/model.ts";

const MAX_THREADS = 256;

/** An executor on worker threads. They start when it is first used, and `close` stops them. */
export class ThreadPool implements Executor {
  readonly threads: number;
  private pool?: Promise<Tinypool>;

  constructor(threads = availableParallelism()) {
    requireInteger("the number of threads", threads, 1, MAX_THREADS);
    this.threads = threads;
  }

  async share(stored: Stored): Promise<Stored> {
    if (this.threads === 1) return stored;
    await this.start();
    return withSharedArrays(stored);
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output> {
    if (this.threads === 1) return inPlace.run(task, input, signal);
    const { output, refusal } = await (await this.start())
      .run({ name: task.name, input }, { signal })
      .catch((error) => {
        throw signal?.aborted ? signal.reason : error;
      });
    if (refusal) throw new IzwiError(refusal.reason, refusal.place);
    return output;
  }

  private start(): Promise<Tinypool> {
    this.pool ??= import("tinypool").then(
      ({ Tinypool }) =>
        new Tinypool({
          filename: new URL("./worker.js", import.meta.url).href,
          minThreads: Math.min(2, this.threads),
          maxThreads: this.threads,
          useAtomics: false,
          idleTimeout: 10_000,
        }),
    );
    return this.pool;
  }

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }
}

function withSharedArrays({ arrays = {}, parts = {}, ...rest }: Stored): Stored {
  return { ...rest, arrays: mapValues(arrays, inSharedMemory), parts: mapValues(parts, withSharedArrays) };
}

function inSharedMemory(array: NumberArray): NumberArray {
  if (array.buffer instanceof SharedArrayBuffer) return array;
  const shared = new (array.constructor as new (buffer: SharedArrayBuffer) => NumberArray)(
    new SharedArrayBuffer(array.byteLength),
  );
  shared.set(array);
  return shared;
}
