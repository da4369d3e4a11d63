// When to examine a network, when to stop, and which of its checkpoints to keep.
import type { Checkpoints } from "../../core/checkpoints.ts";
import { inPlace } from "../../core/executor.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { partOf, type Stored } from "../../core/model.ts";
import { fingerprintOf } from "../../core/model-file.ts";
import { storedWeights, type Weights } from "../../neural/parameters.ts";
import { type Allowance, secondsNow } from "../budget.ts";
import { Course } from "./course.ts";
import type { Design } from "./design.ts";
import { examTask } from "./exam.ts";
import type { CurvePoint } from "./model.ts";
import type { Syllabus } from "./syllabus.ts";
import { loadUnitTable } from "./unit-table.ts";

export interface Limits extends Job, Omit<Allowance, "seconds"> {
  checkpoints?: Checkpoints;
}

/** Training stops when so many exams and steps in a row have failed to beat the best by this share. */
const PATIENCE = { exams: 3, steps: 100 };
const LEAST_GAIN = 0.0002;
/** A run has diverged when a batch costs this many bits a unit more than the first did. */
const DIVERGED = 4;

interface History {
  curve: CurvePoint[];
  /** The first batch's bits a unit. */
  opening: number;
  /** Seconds spent on steps and exams, also by the runs that this one resumes. */
  spent: number;
}

const bestOf = (curve: readonly CurvePoint[]) => curve.reduce((best, point) => (point.dev < best.dev ? point : best));

function hasStalled(curve: readonly CurvePoint[], since: number): boolean {
  const now = curve[curve.length - 1].step;
  const points = curve.filter(({ step }) => step >= since);
  const earlier = points.slice(0, -PATIENCE.exams).filter(({ step }) => step <= now - PATIENCE.steps);
  return earlier.length > 0 && bestOf(points).dev > bestOf(earlier).dev * (1 - LEAST_GAIN);
}

/** Trains a network, and gives it as it was at its best exam, in the form that `NeuralModel` loads. */
export async function trainNetwork(
  syllabus: Syllabus,
  dev: Int32Array,
  design: Design,
  limits: Limits,
): Promise<Stored> {
  const { executor = inPlace, checkpoints, seed, signal, minutes } = limits;
  const { dropout, learningRate } = design;
  const course = new Course(syllabus, design, limits);
  const { parts } = await executor.share({ kind: "n-grams", settings: {}, parts: syllabus.ngrams });
  const modelOf = (weights: Weights, curve: CurvePoint[]): Stored => ({
    kind: "neural",
    settings: { ...design.shape, dropout, learningRate, seed, minutes, steps: course.step, curve },
    arrays: { ...loadUnitTable(syllabus.stored), ...weights },
    parts,
  });
  const name = `network-${fingerprintOf({ kind: "run", settings: { design, seed }, arrays: { dev }, parts: { syllabus: syllabus.stored } })}`;

  let history: History = { curve: [], opening: 0, spent: 0 };
  let best = course.averaged();
  const saved = await checkpoints?.load(name);
  if (saved && Number(partOf(saved, "course").settings.step) <= limits.steps) {
    course.restore(partOf(saved, "course"));
    history = structuredClone(saved.settings) as unknown as History;
    best = { ...partOf(saved, "best").arrays } as Weights;
  }
  const { curve } = history;
  const began = secondsNow() - history.spent;
  const deadline = limits.deadline - history.spent;
  let examTime = 0;
  const examine = async (weights: Weights, train?: number) => {
    const start = secondsNow();
    const model = modelOf(weights, []);
    const modes = design.shape.cache ? [false, true] : [false];
    const bits = await Promise.all(
      modes.map((isDocument) => executor.run(examTask, { model, units: dev, isDocument }, signal)),
    );
    const mean = (bits[0] + bits[bits.length - 1]) / 2;
    if (Number.isFinite(mean)) curve.push({ step: course.step, train: train ?? mean, dev: mean });
    if (bestOf(curve).step === course.step) best = weights;
    examTime = secondsNow() - start;
  };

  try {
    if (curve.length === 0) await examine(best);
    const isOver = () => course.step >= limits.steps || secondsNow() + 2 * examTime > deadline;
    for (let total = 0, count = 0, isLast = isOver(); !isLast && !hasStalled(curve, design.pretrainingSteps); ) {
      const bits = await course.advance();
      history.opening ||= bits;
      if (!(bits < history.opening + DIVERGED)) {
        limits.onWarning?.(
          `training diverged at step ${course.step}, so the model is as it was at step ${bestOf(curve).step}; try a lower --learning-rate`,
        );
        break;
      }
      total += bits;
      count++;
      isLast = isOver();
      const isDue = course.step % design.stepsPerExam === 0;
      if (isLast || isDue) await examine(course.averaged(), total / count);
      if (isDue) {
        total = count = 0;
        const settings = { ...history, curve: [...curve], spent: secondsNow() - began };
        await checkpoints?.save(name, {
          kind: "training",
          settings,
          parts: { course: course.save(), best: storedWeights(best) },
        });
      }
      const done = Math.max(course.step / limits.steps, (secondsNow() - began) / (deadline - began));
      await checkpoint(limits, "training the network", Math.min(1, done), 1);
    }
  } finally {
    course.close();
  }
  if (course.step === 0 && limits.steps > 0)
    limits.onWarning?.("there was no time left to train the network, so it adds nothing; give more --minutes");
  else if (course.step <= design.pretrainingSteps && course.step < limits.steps)
    limits.onWarning?.(
      "the run ended before the network was fine-tuned on the main text; give more --minutes or threads",
    );
  return modelOf(best, curve);
}
