import { type Executor, inPlace, type Task } from "./executor.ts";

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** What all long work takes, beside its data and its own options. */
export interface Job {
  seed?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
  executor?: Executor;
}

const PAUSE_EVERY_MS = 50;
let lastPause = 0;

/** Reports progress, and throws if the job is cancelled. Now and then it lets the event loop deliver a cancellation. */
export async function checkpoint(job: Job, stage: string, done: number, total: number): Promise<void> {
  job.onProgress?.({ stage, done, total });
  if (!job.signal) return;
  if (performance.now() - lastPause > PAUSE_EVERY_MS) {
    await new Promise((resume) => setTimeout(resume));
    lastPause = performance.now();
  }
  job.signal.throwIfAborted();
}

/** Runs a task on each input, as many at once as the job has threads. The outputs are in the order of the inputs. */
export async function runEach<Input, Output>(
  job: Job,
  stage: string,
  task: Task<Input, Output>,
  inputs: readonly Input[],
): Promise<Output[]> {
  const executor = inputs.length > 1 ? (job.executor ?? inPlace) : inPlace;
  return workEach({ ...job, executor }, stage, inputs, (input) => executor.run(task, input, job.signal));
}

/** The same for work that sends its own tasks to the job's executor. */
export async function workEach<Input, Output>(
  job: Job,
  stage: string,
  inputs: readonly Input[],
  workOn: (input: Input, index: number) => Promise<Output>,
): Promise<Output[]> {
  const outputs = new Array<Output>(inputs.length);
  let started = 0;
  let finished = 0;
  const work = async () => {
    while (started < inputs.length) {
      const index = started++;
      outputs[index] = await workOn(inputs[index], index);
      await checkpoint(job, stage, ++finished, inputs.length);
    }
  };
  await checkpoint(job, stage, 0, inputs.length);
  try {
    await Promise.all(Array.from({ length: job.executor?.threads ?? 1 }, work));
  } finally {
    // After a failure, the other threads must take no more.
    started = inputs.length;
  }
  return outputs;
}
