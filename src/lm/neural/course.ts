import { sum } from "../../core/arrays.ts";
import { type Executor, inPlace } from "../../core/executor.ts";
import type { Job } from "../../core/job.ts";
import { arrayOf, partOf, type Stored } from "../../core/model.ts";
import { DEFAULT_SEED, scramble, seededRandom } from "../../core/random.ts";
import type { Matrix } from "../../neural/matrix.ts";
import { Optimizer } from "../../neural/optimizer.ts";
import { type Parameter, storedWeights, type Weights } from "../../neural/parameters.ts";
import { NgramModel } from "../ngram/model.ts";
import { type Design, SHARDS, SPAN } from "./design.ts";
import { Feed } from "./feed.ts";
import { forgetRun, type Lesson, lessonTask, type Outcome } from "./lesson.ts";
import { Network } from "./network.ts";
import type { Syllabus } from "./syllabus.ts";
import { timetable } from "./timetable.ts";
import { loadUnitTable } from "./unit-table.ts";

const WARM_UP_STEPS = 20;
/** The average weighs step t by about t to this power, and so rests mostly on the last fifth of the run. */
const AVERAGING_POWER = 8;

let runs = 0;
const liveRuns = new Set<number>();

/** A network in training. What it is after some steps does not depend on how many more are to come. */
export class Course {
  step = 0;
  private readonly run = ++runs;
  private readonly design: Design;
  private readonly seed: number;
  private readonly signal: AbortSignal | undefined;
  private readonly executor: Executor;
  private readonly parameters;
  private readonly optimizer: Optimizer;
  private readonly averages: Map<Parameter, Matrix>;
  private readonly incoming: Map<Parameter, Matrix>;
  private readonly feeds: Feed[];
  private readonly syllabus: Promise<Stored>;
  private readonly weights: Promise<Stored>;
  private readonly gradients: Promise<Stored>[];
  private memories: Float32Array[][];

  constructor(syllabus: Syllabus, design: Design, { seed = DEFAULT_SEED, signal, executor = inPlace }: Job) {
    const random = seededRandom(seed);
    const network = new Network(design.shape, loadUnitTable(syllabus.stored));
    network.initialize(NgramModel.load(syllabus.ngrams.ngrams1), random);
    const { parameters } = network;
    this.design = design;
    this.seed = seed;
    this.signal = signal;
    this.executor = executor;
    this.parameters = parameters;
    this.optimizer = new Optimizer(parameters, { executor, signal });
    this.averages = new Map(parameters.all.map((parameter) => [parameter, parameter.weights.another()]));
    this.incoming = new Map(parameters.all.map((parameter) => [parameter, parameter.weights.another()]));
    for (const [{ weights }, average] of this.averages) average.copy(weights);
    const lines = timetable(syllabus, design.pretraining, random);
    this.feeds = Array.from({ length: SHARDS }, () => new Feed(syllabus.units, lines, design.streams));
    this.memories = this.feeds.map(() => []);
    this.syllabus = executor.share(syllabus.stored);
    this.weights = executor.share(storedWeights(parameters.copy()));
    this.gradients = this.feeds.map(() => executor.share(storedWeights(parameters.copy())));
  }

  /** Takes a step, and gives the bits per unit of its batch. */
  async advance(): Promise<number> {
    const { design, parameters } = this;
    const step = ++this.step;
    const weights = await this.weights;
    for (const parameter of parameters.all)
      arrayOf(weights, parameter.name, Float32Array).set(parameter.weights.values);
    const gradients = await Promise.all(this.gradients);
    const outcomes = await Promise.all(
      this.feeds.map((feed, shard) =>
        this.teach({
          run: this.run,
          liveRuns: [...liveRuns.add(this.run)],
          weights,
          streams: design.streams,
          batch: feed.next(SPAN),
          dropout: { rate: design.dropout, seed: scramble(scramble(this.seed) + SHARDS * step + shard) },
          memory: this.memories[shard],
          gradients: gradients[shard],
        }),
      ),
    );
    this.memories = outcomes.map(({ memory }) => memory);
    for (const [{ name, gradient }, incoming] of this.incoming) {
      for (const [shard, outcome] of outcomes.entries()) {
        incoming.values.set(arrayOf(outcome.gradients, name, Float32Array));
        gradient.combine(shard === 0 ? 0 : 1, incoming, 1);
      }
    }
    const share = Math.min(1, step / WARM_UP_STEPS) / Math.sqrt(1 + step / design.halfLife);
    await this.optimizer.step(step, share * design.learningRate, design.weightDecay);
    const latest = (AVERAGING_POWER + 1) / (AVERAGING_POWER + step);
    for (const [parameter, average] of this.averages) average.combine(1 - latest, parameter.weights, latest);
    return sum(outcomes.map(({ bits }) => bits)) / (SHARDS * design.streams * SPAN);
  }

  /** The running average of the weights. It does what a falling learning rate would, but needs no end to fall towards. */
  averaged(): Weights {
    return this.parameters.copy((parameter) => this.averages.get(parameter) as Matrix);
  }

  save(): Stored {
    const memories = this.memories.map((memory, shard) => [
      `memory${shard}`,
      storedWeights(Object.fromEntries(memory.entries())),
    ]);
    const parts = {
      weights: storedWeights(this.parameters.copy()),
      averages: storedWeights(this.averaged()),
      optimizer: storedWeights(this.optimizer.save()),
      ...Object.fromEntries(memories),
    };
    return { kind: "course", settings: { step: this.step }, parts };
  }

  /** Goes on from what `save` gave. It must have taken no step itself. */
  restore(saved: Stored): void {
    this.parameters.load(partOf(saved, "weights"));
    for (const [{ name }, average] of this.averages)
      average.values.set(arrayOf(partOf(saved, "averages"), name, Float32Array));
    this.optimizer.restore(partOf(saved, "optimizer"));
    this.memories = this.feeds.map((_, shard) => Object.values(partOf(saved, `memory${shard}`).arrays as Weights));
    for (; this.step < Number(saved.settings.step); this.step++) for (const feed of this.feeds) feed.next(SPAN);
  }

  close(): void {
    liveRuns.delete(this.run);
    forgetRun(this.run);
  }

  private async teach(lesson: Lesson): Promise<Outcome> {
    const send = (input: Lesson) => this.executor.run(lessonTask, input, this.signal);
    return (await send(lesson)) ?? ((await send({ ...lesson, syllabus: await this.syllabus })) as Outcome);
  }
}
