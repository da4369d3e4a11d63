// Lends a translator to the threads of a job. Each revives it once, from memory that they all share.
import { inPlace, type Task } from "../core/executor.ts";
import type { Job } from "../core/job.ts";
import type { Loader, Stored } from "../core/model.ts";
import type { Weights } from "./features.ts";
import { TranslationModel } from "./model.ts";
import { type SearchOptions, Translator } from "./translator.ts";

interface Loan {
  /** Tells a thread whether it has this model already. */
  id: string;
  model: Stored;
  weights: Weights;
  search: SearchOptions;
}

/** Work on some lines with a translator. */
export interface Errand<Input, Output> {
  name: string;
  run(translator: Translator, input: Input): Output;
}

/** The task that runs an errand on a thread. `load` revives a model's parts. */
export function taskOf<Input, Output>(errand: Errand<Input, Output>, load: Loader): Task<[Loan, Input], Output> {
  let held: { id: string; model: TranslationModel; settings?: string; translator?: Translator } | undefined;
  return {
    name: errand.name,
    run([{ id, model, weights, search }, input]) {
      if (held?.id !== id) held = { id, model: TranslationModel.load(model, load) };
      const settings = JSON.stringify([weights, search]);
      if (!held.translator || held.settings !== settings) {
        held = { ...held, settings, translator: new Translator(held.model.with(weights), search) };
      }
      return errand.run(held.translator as Translator, input);
    },
  };
}

export class Workers {
  private readonly job: Job;
  private readonly search: SearchOptions;
  private readonly id = crypto.randomUUID();
  private model: TranslationModel;
  private local: Translator | undefined;
  private shared: Promise<Stored> | undefined;

  constructor(model: TranslationModel, { beam, distortionLimit, ...job }: SearchOptions & Job) {
    this.model = model;
    this.search = { beam, distortionLimit };
    this.job = job;
  }

  setWeights(weights: Weights): void {
    this.model = this.model.with(weights);
    this.local = undefined;
  }

  /** On this thread. */
  runHere<Input, Output>(errand: Errand<Input, Output>, input: Input): Output {
    this.job.signal?.throwIfAborted();
    this.local ??= new Translator(this.model, this.search);
    return errand.run(this.local, input);
  }

  /** On any thread. */
  async run<Input, Output>(errand: Errand<Input, Output>, input: Input): Promise<Output> {
    const { executor = inPlace, signal } = this.job;
    if (executor.threads === 1) return this.runHere(errand, input);
    this.shared ??= executor.share(this.model.store());
    const loan = { id: this.id, weights: this.model.parts.weights, search: this.search, model: await this.shared };
    const task: Task<[Loan, Input], Output> = { name: errand.name, run: () => this.runHere(errand, input) };
    return executor.run(task, [loan, input], signal);
  }
}
