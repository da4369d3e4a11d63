import { sum } from "../../core/arrays.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { AnchorFinder, bandAround } from "./band.ts";
import { BeadModel } from "./bead-model.ts";
import { type Bitext, onOneLine } from "./bitext.ts";
import type { Example } from "./lexicon.ts";
import { learnWords, lengthRatio, oneToOne } from "./models.ts";
import { Search, type Step } from "./search.ts";
import { indexSides, type Sides } from "./sides.ts";

/** A document and its translation, as sentences. They need not be equally many. */
export interface DocumentPair {
  source: readonly string[];
  target: readonly string[];
  /** For messages. */
  name?: string;
}

/** Sentences that translate each other, by their indices. In a gap, one side has none. */
export interface Bead {
  source: number[];
  target: number[];
  /** The natural log of how much likelier they are as a translation than as unrelated text; 0 for a gap. */
  score: number;
}

/** What one pass leaves for the next: beads to learn from, and beads to search near. */
interface Findings {
  likely: Example[];
  sure: Example[];
}

const PASSES = 3;
const MOST_EXAMPLES = 10_000;
const LEAST_EXAMPLES = 300;
/** A bead is sure if the steps within so many of it score so much on average, a gap counting as a poor bead. */
const NEIGHBOURS = 10;
const GAP_SUPPORT = -2;
const SURE = 0.5;
/** Documents seem unrelated if they have this many beads, and a smaller share of them scores so much. */
const FITS = { leastBeads: 20, share: 0.25, score: 2 };
const ROWS_AT_ONCE = 256;
const HAS_TEXT = /[^\s\p{Cf}]/u;

/**
 * The beads of each pair of documents, in order. Each sentence that is not blank is in exactly one. The first pass goes
 * by length and by what is written alike on both sides; later ones add a lexicon learnt from all the documents.
 */
export async function alignSentences(documents: readonly DocumentPair[], job: Job = {}): Promise<Bead[][]> {
  const [source, target] = [documents.map(({ source }) => source), documents.map(({ target }) => target)].map(gather);
  const sides = indexSides(source.sentences, target.sentences);
  const spans = documents.map(
    (_, at): Example => [source.starts[at], source.starts[at + 1], target.starts[at], target.starts[at + 1]],
  );
  let paths: Step[][] = [];
  for (let pass = 0; pass < PASSES; pass++) {
    paths = await alignOnce(sides, spans, findingsOf(paths), `aligning sentences (${pass + 1} of ${PASSES})`, job);
  }
  const alignments = paths.map((path) =>
    path.map(({ span: [from, fromEnd, to, toEnd], score }) => ({
      source: source.indices.slice(from, fromEnd),
      target: target.indices.slice(to, toEnd),
      score,
    })),
  );
  for (const [index, beads] of alignments.entries()) warnIfUnrelated(beads, documents[index].name, job);
  return alignments;
}

export const isGap = ({ source, target }: Bead): boolean => source.length === 0 || target.length === 0;

function warnIfUnrelated(beads: readonly Bead[], name: string | undefined, job: Job): void {
  const fitting = beads.filter(({ score }) => score > FITS.score).length;
  if (beads.length < FITS.leastBeads || fitting >= FITS.share * beads.length) return;
  job.onWarning?.(`${name ?? "a document"} has little in common with its translation; check that they belong together`);
}

/** The text of the beads that have both sides. */
export function alignedText(document: DocumentPair, beads: readonly Bead[]): Bitext {
  const pairs = beads.filter((bead) => !isGap(bead));
  const textOf = (side: "source" | "target") =>
    pairs.map((bead) => bead[side].map((index) => onOneLine(document[side][index]).trim()).join(" "));
  return { source: textOf("source"), target: textOf("target") };
}

/** The sentences of all documents that are not blank, the index of each in its own, and where each document starts. */
function gather(documents: (readonly string[])[]) {
  const gathered = { sentences: [] as string[], indices: [] as number[], starts: [0] };
  for (const document of documents) {
    for (const [index, sentence] of document.entries()) {
      if (!HAS_TEXT.test(sentence)) continue;
      gathered.sentences.push(sentence);
      gathered.indices.push(index);
    }
    gathered.starts.push(gathered.sentences.length);
  }
  return gathered;
}

async function alignOnce(sides: Sides, documents: Example[], found: Findings, stage: string, job: Job) {
  const { source, target, featureCount } = sides;
  const words = learnWords(sides, found.likely, MOST_EXAMPLES);
  const finder = new AnchorFinder(words.forward, featureCount, found.sure);
  const anchors = documents.map((document) => finder.anchors(document));
  const measured = found.likely.length > 0 ? found.likely : anchors.flat().map(([from, to]) => oneToOne(from, to));
  const models = { ...words, beads: new BeadModel(sides, lengthRatio(sides, measured), found.likely) };

  const paths: Step[][] = [];
  for (const [index, document] of documents.entries()) {
    const [start, end] = document;
    const search = new Search(
      models,
      document,
      bandAround(anchors[index], document, source.lengths.length + target.lengths.length),
    );
    for (let row = 0; row <= end - start; row++) {
      if (row % ROWS_AT_ONCE === 0) await checkpoint(job, stage, start + row, source.lengths.length);
      search.fillRow(row);
    }
    paths.push(search.bestPath());
  }
  return paths;
}

/** The beads that have both sides, each with the mean score of the steps around it. */
function withSupport(path: readonly Step[]): { span: Example; support: number }[] {
  const skips = ({ span }: Step) => span[0] === span[1] || span[2] === span[3];
  const scores = Float64Array.from(path, (step) => (skips(step) ? GAP_SUPPORT : step.score));
  return path.flatMap((step, at) => {
    const around = scores.subarray(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
    return skips(step) ? [] : { span: step.span, support: sum(around) / around.length };
  });
}

/** Lengths alone make any two texts seem to fit a little, so doubtful beads are learnt from only for want of sure ones. */
function findingsOf(paths: readonly Step[][]): Findings {
  const beads = paths.flatMap(withSupport);
  const supports = Float64Array.from(beads, ({ support }) => support).sort();
  const needed = Math.min(SURE, supports.at(-LEAST_EXAMPLES) ?? Number.NEGATIVE_INFINITY);
  const spansFrom = (least: number) => beads.filter(({ support }) => support >= least).map(({ span }) => span);
  return { likely: spansFrom(needed), sure: spansFrom(SURE) };
}
