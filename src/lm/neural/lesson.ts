// One thread's share of a training step.
import { sum } from "../../core/arrays.ts";
import type { Task } from "../../core/executor.ts";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { Advisers } from "./advisers.ts";
import { loadNgrams } from "./model.ts";
import { Network } from "./network.ts";
import { type Batch, type Dropout, Pass } from "./pass.ts";
import type { LinkedText } from "./repeats.ts";
import { Shape } from "./shape.ts";
import { loadUnitTable } from "./unit-table.ts";

export interface Lesson {
  /** Tells one training run from another. */
  run: number;
  /** A thread is not told when a run ends, so this says which it should keep. */
  liveRuns: number[];
  /** Left out unless a thread has asked for it: even in shared memory, its many arrays take long to send. */
  syllabus?: Stored;
  weights: Stored;
  streams: number;
  batch: Batch;
  dropout: Dropout;
  /** What the streams remember from the last step. */
  memory: Float32Array[];
  /** Where to put the gradients. It is given back, which costs nothing if the memory is shared. */
  gradients: Stored;
}

export type Outcome = Pick<Lesson, "memory" | "gradients"> & { bits: number };

class Pupil {
  private readonly network: Network;
  private readonly pass: Pass;
  private readonly text: LinkedText;
  private readonly foldStarts: Int32Array;
  private readonly advisers: Advisers[];

  constructor(syllabus: Stored, { streams, batch }: Lesson) {
    const shape = settingsOf(syllabus, Shape);
    const table = loadUnitTable(syllabus);
    this.network = new Network(shape, table);
    this.pass = new Pass(this.network, streams, batch.positions.length / streams);
    this.text = { units: arrayOf(syllabus, "units", Int32Array), links: arrayOf(syllabus, "links", Int32Array) };
    this.foldStarts = arrayOf(syllabus, "foldStarts", Int32Array);
    this.advisers = Array.from(
      this.foldStarts.subarray(1),
      (_, fold) => new Advisers(loadNgrams(syllabus, shape, `${fold}.`), table, shape.cache),
    );
  }

  learn({ weights, batch, dropout, memory, gradients }: Lesson): Outcome {
    const { network, pass } = this;
    network.load(weights);
    pass.state.forEach((matrix, index) => {
      if (memory[index]) matrix.values.set(memory[index]);
      else matrix.clear();
    });
    pass.forward(this.text, batch, this.advisersAt, dropout);
    pass.backward(dropout);
    for (const { name, gradient } of network.parameters.all)
      arrayOf(gradients, name, Float32Array).set(gradient.values);
    return { bits: sum(pass.costs), memory: pass.state.map(({ values }) => values.slice()), gradients };
  }

  private readonly advisersAt = (at: number): Advisers => this.advisers[foldOf(this.foldStarts, at)];
}

export function foldOf(foldStarts: Int32Array, at: number): number {
  let fold = 0;
  while (foldStarts[fold + 1] <= at) fold++;
  return fold;
}

const pupils = new Map<number, Pupil>();

export const forgetRun = (run: number): boolean => pupils.delete(run);

/** Gives nothing if it needs the syllabus. */
export const lessonTask: Task<Lesson, Outcome | undefined> = {
  name: "learn a lesson",
  run(lesson) {
    const pupil = pupils.get(lesson.run) ?? (lesson.syllabus && new Pupil(lesson.syllabus, lesson));
    if (!pupil) return undefined;
    pupils.set(lesson.run, pupil);
    for (const run of pupils.keys()) if (!lesson.liveRuns.includes(run)) forgetRun(run);
    return pupil.learn(lesson);
  },
};
