import { IzwiError, requireInteger, requireOneOf } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import type { Corpus } from "../../text/corpus.ts";
import { nameOf } from "../../text/lines.ts";
import { Component } from "../component.ts";
import type { UnitChoice } from "../component-trainer.ts";
import { MAX_ORDER } from "../ngram/levels.ts";
import type { NgramOptions } from "../ngram/trainer.ts";
import { readClassFile } from "./class-file.ts";
import { checkClustering, type Listing, learnClasses, listedClasses, sizesOf, startThreads } from "./clustering.ts";
import { layGroundwork, requireWholeNgrams } from "./groundwork.ts";
import { bigramsOf } from "./items.ts";
import { direct, throughClass } from "./members.ts";
import { CLASS_FORMS, ClassModel } from "./model.ts";
import type { ClassOptions } from "./options.ts";
import { fitSituations } from "./weights.ts";

type Options = ClassOptions & NgramOptions & Job & { dev?: Corpus };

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
  const { alone = false, clustering = "exchange", classForm = "through-class", order } = options;
  const { classOrder = order, minContextCount, signal, onProgress } = options;
  const { items, counted, prepare } = await layGroundwork(train, unit, options);
  const bigrams = bigramsOf(items, counted.levels[1]);
  const [sets, { speller, coder, tuning, estimate, ofUnits }] = await Promise.all([
    Promise.all(
      listing
        ? [listedClasses(items, unit.cutting?.marks, bigrams, listing, options)]
        : sizesOf(options).map((most) => learnClasses(items, bigrams, most, options)),
    ),
    prepare(),
  ]);

  const members = ofUnits ? [ofUnits] : [];
  for (const classes of sets) {
    const own = { order: classOrder, minContextCount, signal, onProgress };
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
  const { classes, clustering, classFile, classForm, classOrder } = options;
  checkClustering(options);
  if (classForm !== undefined) requireOneOf("the class form", classForm, CLASS_FORMS);
  if (classOrder !== undefined) requireInteger("the order of classes", classOrder, 1, MAX_ORDER);
  if (classFile !== undefined && (classes ?? clustering) !== undefined) {
    throw new IzwiError("a class file gives the classes; leave out --classes and --clustering");
  }
  requireWholeNgrams("class", options);
}
