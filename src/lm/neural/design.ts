// The size of a network and the pace of its training. They follow from the options and the text, never from the clock.
import { sum } from "../../core/arrays.ts";
import { padded } from "../../neural/matrix.ts";
import type { NeuralOptions } from "./options.ts";
import type { Shape } from "./shape.ts";
import type { Folding } from "./syllabus.ts";

/** A batch is always cut into so many parts, whatever the threads, since the sum of their gradients depends on it. */
export const SHARDS = 2;
/** How many units of each stream a step takes, and so how far back a gradient goes. */
export const SPAN = 32;

export interface Design extends Folding {
  shape: Shape;
  /** In each shard. */
  streams: number;
  dropout: number;
  learningRate: number;
  /** After so many steps, the square of the learning rate has halved. */
  halfLife: number;
  weightDecay: number;
  /** How many units, and so about how many steps, come before fine-tuning. */
  pretraining: number;
  pretrainingSteps: number;
  stepsPerExam: number;
  /** How much of the dev text an exam reads. */
  examUnits: number;
}

// What a laptop's thread takes for a unit in training, and to count one.
const SECONDS_PER_WEIGHT = 1.4e-10;
const SECONDS_BESIDE = 35e-6;
const SECONDS_TO_COUNT = 0.5e-6;
/** About how many the advisers give. */
const SIGNALS = 48;
const MOST_EPOCHS = 20;

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** `lengths` are the units in the main text and in each related one. */
export function designFor(
  known: Pick<Shape, "outputs" | "rows" | "orders" | "cache">,
  lengths: readonly number[],
  seconds: number,
  options: NeuralOptions,
): Design {
  const total = sum(lengths);
  const threadSeconds = SHARDS * seconds;
  const suited = Math.min(19 * Math.cbrt(threadSeconds), 0.3 * Math.sqrt(total));
  const { hidden = clamp(16 * Math.round(suited / 16), 32, 1024), layers = 2 } = options;
  const { embedding = padded(clamp(hidden / 2, 32, 256)) } = options;
  const weights =
    3 * hidden * (embedding + SIGNALS + (2 * layers - 1) * hidden) + embedding * (layers * hidden + known.outputs);
  // How many units the run is likely to see. A short text stops early.
  const affordable = Math.min(MOST_EPOCHS * total, threadSeconds / (SECONDS_BESIDE + weights * SECONDS_PER_WEIGHT));
  const streams = 8 * clamp(Math.round(Math.sqrt(affordable) / 1200), 1, 8);
  const overfitting = (affordable / total) * Math.sqrt(weights / total);
  const batch = SHARDS * streams * SPAN;
  const pretraining = lengths.length > 1 ? Math.round(Math.min(0.4 * affordable, 3 * total)) : 0;
  const betweenExams = clamp(Math.min(lengths[0] / 2, affordable / 6), 8 * batch, 2e6);
  const countings = (0.1 * threadSeconds) / (SECONDS_TO_COUNT * total * known.orders.length);
  return {
    shape: { ...known, hidden, embedding, layers },
    folds: clamp(Math.floor(countings), 2, 10),
    mostUnits: Math.round(clamp(1.2 * affordable, 1e4, 16e6)),
    streams,
    dropout: options.dropout ?? Math.round(100 * Math.min(0.35, 0.02 * overfitting)) / 100,
    learningRate: options.learningRate ?? Math.min(0.003, 0.002 * (96 / hidden) ** 0.6),
    halfLife: Math.max(500, Math.round((0.4 * affordable) / batch)),
    weightDecay: 0.4,
    pretraining,
    pretrainingSteps: Math.ceil(pretraining / batch),
    stepsPerExam: Math.round(betweenExams / batch),
    examUnits: Math.round(clamp(betweenExams / 10, 4000, 40_000)),
  };
}
