import type { Stored } from "./model.ts";

/** Work that another thread can do. Its input and output must survive structured cloning. */
export interface Task<Input, Output> {
  /** How a worker finds the task: see src/node/worker.ts. */
  readonly name: string;
  /** `signal` is given only in place: a thread is cancelled by stopping it. */
  run(input: Input, signal?: AbortSignal): Output | Promise<Output>;
}

/** Runs tasks, perhaps side by side. No result may depend on which executor ran it. */
export interface Executor {
  readonly threads: number;
  /** Gets ready for many tasks on one model, and gives it in a form that need not be copied for each. */
  share(stored: Stored): Promise<Stored>;
  run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output>;
}

export const inPlace: Executor = {
  threads: 1,
  share: async (stored) => stored,
  async run(task, input, signal) {
    signal?.throwIfAborted();
    return task.run(input, signal);
  },
};

/** The results of `work` on a stream's items, in order, with up to `most` under way. None waits for more input. */
export async function* mapInOrder<Item, Result>(
  items: AsyncIterable<Item>,
  most: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  // Each promise is awaited in its turn, and must not count as unhandled before then.
  const quiet = <T>(promise: Promise<T>) => {
    promise.catch(() => {});
    return promise;
  };
  const iterator = items[Symbol.asyncIterator]();
  const underWay: Promise<Result>[] = [];
  try {
    for (let next = quiet(iterator.next()); ; ) {
      const firstDone = underWay.slice(0, 1).map((result) => result.then(() => undefined));
      const step = underWay.length < most ? await Promise.race([...firstDone, next]) : await firstDone[0];
      if (step?.done) break;
      if (step) {
        underWay.push(quiet(work(step.value)));
        next = quiet(iterator.next());
      } else yield await (underWay.shift() as Promise<Result>);
    }
    for (const result of underWay) yield await result;
  } finally {
    void quiet(Promise.resolve(iterator.return?.()));
  }
}
