import { IzwiError, requireInteger, requireOneOf } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { Corpus } from "../../text/corpus.ts";
import { nameOf } from "../../text/lines.ts";
import { Component } from "../component.ts";
import { spellerFor, spreadSample, type UnitChoice } from "../component-trainer.ts";
import { holdOut } from "../hold-out.ts";
import { countNgrams } from "../ngram/count.ts";
import { MAX_ORDER } from "../ngram/levels.ts";
import type { NgramOptions } from "../ngram/trainer.ts";
import { UnitCoder } from "../unit-coder.ts";
import { readClassFile } from "./class-file.ts";
import { type Listing, learnClasses, listedClasses, MOST_CLASSES, startThreads } from "./clustering.ts";
import { bigramsOf, itemsOf, massesOf } from "./items.ts";
import { type Counted, direct, type Estimator, mapped, overUnits, throughClass } from "./members.ts";
import { CLASS_FORMS, CLUSTERINGS, ClassModel } from "./model.ts";
import { bitsOfOpenings } from "./openings.ts";
import type { ClassOptions } from "./options.ts";
import { fitSituations } from "./weights.ts";

type Options = ClassOptions & NgramOptions & Job & { dev?: Corpus };

const DEFAULT_CLASSES = [50, 200, 800];
const MOST_SETS_OF_CLASSES = 8;

const sizesOf = ({ classes }: ClassOptions) => [classes ?? DEFAULT_CLASSES].flat();

/** Checks the options and reads the class file, before any long work. Gives the trainer of a component. */
export async function classTrainer(options: ClassOptions & Partial<NgramOptions> & Job) {
  check(options);
  const { classFile } = options;
  const listing =
    classFile === undefined ? undefined : { listed: await readClassFile(classFile), file: nameOf(classFile) };
  // A failure here comes again with the first real task.
  const started = listing || options.clustering === "brown" ? undefined : startThreads(options).catch(() => {});
  return async (train: Corpus, unit: UnitChoice, settled: Options) => {
    await started;
    return trainComponent(train, unit, settled, listing);
  };
}

async function trainComponent(train: Corpus, unit: UnitChoice, options: Options, listing?: Listing) {
  const { dev, alone = false, clustering = "exchange", classForm = "through-class", order } = options;
  const { classOrder = order, minContextCount, signal, onProgress } = options;
  const shared = { minContextCount, signal, onProgress };
  const plain = UnitCoder.learn(train, unit.cutting);
  const whole = plain.encodeCorpus(train);
  // Classes flatter the text they were learnt on, so the weights are fitted on text that clustering has not seen.
  const { kept, held } = dev ? { kept: whole, held: new Int32Array() } : holdOut(whole);
  const items = itemsOf(plain, kept);
  const count = async (text: Int32Array): Promise<Counted> => {
    const levels = await countNgrams(text, plain.units.size, { ...shared, order: Math.max(2, order) });
    return { text, levels, masses: massesOf(items, levels, alone || order === 1) };
  };
  const counted = await count(kept);

  /** What needs no classes, and so can be done while other threads learn them. */
  const prepare = async () => {
    const speller = await spellerFor(plain, dev, options);
    const coder = speller ? new UnitCoder(items.units, undefined, bitsOfOpenings(items.openings, speller)) : plain;
    const asIfNew = items.groupOf.map((group, id) => (speller && counted.levels[0].counts[id] === 0 ? group : id));
    const tuning = dev ? spreadSample(coder.encodeCorpus(dev)) : mapped(held, asIfNew);
    const recounted = kept === whole ? undefined : await count(whole);
    /** A member to fit the weights with, and the one to keep, which has counted the held-out text too. */
    const estimate = async (estimator: Estimator) => {
      const { member, discounts } = await estimator(counted, tuning.length > 0 ? tuning : undefined);
      return { trial: member, final: recounted ? (await estimator(recounted, discounts)).member : member };
    };
    const members = alone ? [] : [await estimate(overUnits(coder, { ...shared, order }))];
    return { speller, coder, tuning, estimate, members };
  };
  const bigrams = bigramsOf(items, counted.levels[1]);
  const [sets, { speller, coder, tuning, estimate, members }] = await Promise.all([
    Promise.all(
      listing
        ? [listedClasses(items, unit.cutting?.marks, bigrams, listing, options)]
        : sizesOf(options).map((most) => learnClasses(items, bigrams, most, options)),
    ),
    prepare(),
  ]);

  for (const classes of sets) {
    const own = { ...shared, order: classOrder };
    members.push(await estimate(classForm === "direct" ? direct(classes, items, own) : throughClass(classes, own)));
  }
  const weights = fitSituations(
    members.map(({ trial }) => trial),
    alone,
    tuning,
  );
  const classes = sets.map(({ names }) => names.length);
  const recipe = {
    classes,
    clustering: listing ? "file" : clustering,
    classForm,
    order,
    classOrder,
    minContextCount,
    alone,
  };
  return new Component(
    unit.name,
    coder,
    new ClassModel(
      members.map(({ final }) => final),
      weights,
      recipe,
    ),
    speller,
  );
}

function check(options: ClassOptions & Partial<NgramOptions>): void {
  const { classes, clustering, classFile, classForm, classOrder, smoothing = "kneser-ney" } = options;
  requireInteger("the number of sets of classes", sizesOf(options).length, 1, MOST_SETS_OF_CLASSES);
  for (const size of sizesOf(options)) requireInteger("the number of classes", size, 1, MOST_CLASSES);
  if (clustering !== undefined) requireOneOf("the clustering", clustering, CLUSTERINGS);
  if (classForm !== undefined) requireOneOf("the class form", classForm, CLASS_FORMS);
  if (classOrder !== undefined) requireInteger("the order of classes", classOrder, 1, MAX_ORDER);
  if (classFile !== undefined && (classes ?? clustering) !== undefined) {
    throw new IzwiError("a class file gives the classes; leave out --classes and --clustering");
  }
  if (smoothing !== "kneser-ney" || (options.pruneCounts ?? options.pruneEntropy ?? options.quantize) !== undefined) {
    throw new IzwiError(
      "a class model needs whole Kneser-Ney n-grams; leave out --smoothing, --prune-counts, --prune-entropy and --quantize (--min-context-count makes it smaller)",
    );
  }
}
