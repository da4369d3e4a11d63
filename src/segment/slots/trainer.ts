import { checkpoint, type Job } from "../../core/job.ts";
import { seededRandom, shuffle } from "../../core/random.ts";
import type { WordCounts } from "../../text/corpus.ts";
import { isVowel, type LanguageProfile, languageProfile } from "../../text/language.ts";
import type { Gold } from "../gold.ts";
import { commonestRuns } from "../letter-runs.ts";
import { Analyzer } from "./analyzer.ts";
import { type Analysis, Grammar } from "./grammar.ts";
import { Inventory } from "./inventory.ts";
import { labelledRuns, placeLabelled } from "./labelled.ts";
import { Letters } from "./letters.ts";
import { SlotSegmenter } from "./model.ts";
import { chooseTemplate } from "./template.ts";

export interface SlotOptions extends Job {
  /** The default is the generic profile. */
  language?: LanguageProfile;
  /** Labelled words, whose morphs must spell them. */
  gold?: Gold;
  /** The model of a related language, which gives its template and a head start. */
  related?: SlotSegmenter;
}

/** More words, or longer ones, cost time and teach little. */
const MOST_WORDS = 16_000;
const LONGEST_WORD = 32;
const SWEEPS = 20;
/** The model is the average of this many of the last sweeps. */
const AVERAGED_SWEEPS = 8;
/** What a labelled word, and a word of the related language, count for beside an unlabelled one. */
const LABELLED_WEIGHT = 16;
const RELATED_WEIGHT = 0.1;
const STAGE = "sampling analyses";

/** Learns the morphs of each slot from a text's distinct words, by Gibbs sampling of their analyses. */
export async function trainSlots(words: WordCounts, options: SlotOptions = {}): Promise<SlotSegmenter> {
  const { language = languageProfile() } = options;
  const related = options.related?.grammar;
  const labelled = labelledRuns(options.gold);
  const unlabelled = commonestRuns(words, MOST_WORDS, LONGEST_WORD).filter((run) => !labelled.has(run));
  const runs = [...labelled.keys(), ...unlabelled];

  const relatedStems = Array.from(related?.stemCounts() ?? [], ([, stem]) => stem);
  const letters = Letters.of([...runs, ...relatedStems], (letter) => isVowel(letter, language.syllables));
  const template = chooseTemplate(runs, letters.vowels, language, related?.slots);
  const inventory = new Inventory(template.slots);
  for (const shape of template.shapes) inventory.propose(shape, runs);
  const given = placeLabelled([...labelled.values()], template, letters, inventory);
  const borrowed = related?.fillers.map((filler) => inventory.add(filler)) ?? [];

  const fillers = inventory.fillers();
  const startingGrammar = () => {
    const grammar = new Grammar(letters, template.slots, fillers);
    for (const analysis of given) grammar.add(analysis, LABELLED_WEIGHT);
    if (related) grammar.borrow(related, borrowed, RELATED_WEIGHT);
    return grammar;
  };
  const average = startingGrammar();
  for await (const analyses of samples(unlabelled, startingGrammar(), options)) {
    for (const analysis of analyses) average.add(analysis, 1 / AVERAGED_SWEEPS);
  }
  // Storing rounds the counts, and the model must cut the same before and after.
  return SlotSegmenter.load(new SlotSegmenter(average).store());
}

/** The analyses of all the runs, after each of the last sweeps. */
async function* samples(runs: string[], grammar: Grammar, job: Job): AsyncGenerator<Analysis[]> {
  const analyzer = new Analyzer(grammar);
  const random = seededRandom(job.seed);
  shuffle(runs, random);
  // All are drawn before any is counted. Otherwise the first few words would settle the template for the rest.
  const analyses = runs.map((run) => analyzer.sample(run, random));
  for (const analysis of analyses) grammar.add(analysis, 1);
  for (let sweep = 1; sweep <= SWEEPS; sweep++) {
    // Words that share a stem are all forgotten first. Drawn one at a time, each would hold the others to a bad stem.
    for (const family of byStem(analyses)) {
      for (const run of family) grammar.add(analyses[run], -1);
      for (const run of family) {
        analyses[run] = analyzer.sample(runs[run], random);
        grammar.add(analyses[run], 1);
      }
    }
    grammar.letters.fitBigrams(Array.from(grammar.stemCounts(), ([, stem]) => stem));
    await checkpoint(job, STAGE, sweep, SWEEPS);
    if (sweep > SWEEPS - AVERAGED_SWEEPS) yield analyses;
  }
}

/** The indexes of the analyses, in groups that share a stem. */
function byStem(analyses: readonly Analysis[]): Iterable<number[]> {
  const families = new Map<string, number[]>();
  for (const [index, { stem }] of analyses.entries()) {
    const family = families.get(stem) ?? [];
    family.push(index);
    families.set(stem, family);
  }
  return families.values();
}
