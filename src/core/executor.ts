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
  run<Input, Output>(task: Task<Input, Output>, input: Input, signal?: AbortSignal): Promise<Output>;
}

export const inPlace: Executor = {
  threads: 1,
  async run(task, input, signal) {
    signal?.throwIfAborted();
    return task.run(input, signal);
  },
};
