// Learns an edit model by counting: how often each edit happened, over how often it could have.
import { sum } from "../core/arrays.ts";
import { IzwiError } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { mapValues } from "../core/model.ts";
import { editDistance } from "../learn/edit-script.ts";
import { type LanguageProfile, languageProfile } from "../text/language.ts";
import { Orthography } from "../text/orthography.ts";
import { type Slip, slipsBetween } from "./align.ts";
import {
  areNear,
  type EditBits,
  EditModel,
  type EditRule,
  LONGEST_RULE,
  TYPING,
  TYPING_CAUTION,
} from "./edit-model.ts";

/** A word or a line, as it came and as it should be. They may be the same. */
export interface Correction {
  wrong: string;
  right: string;
}

export interface LearnOptions extends Job {
  /** For its letters' variants, and for its usual slips, which are kept unless the pairs say otherwise. */
  language?: LanguageProfile;
  /** The share of words that are wrong in the text to be corrected. By default it is the share in the pairs. */
  errorRate?: number;
}

export interface LearntEdits {
  edits: EditModel;
  /** Its rules but the language's own, unless the pairs have made those likelier. */
  newRules: EditRule[];
  /** Those that were learnt from. */
  pairs: number;
  /** The one that the bits are for. */
  errorRate: number;
}

/** In characters. A pair that is longer, or differs by more, is passed over. */
const LONGEST_LINE = 10_000;
const MOST_EDITS = 1000;
/** Where more of the words than this are wrong, the pairs are a list of mistakes, and say nothing of how rare they are. */
const ONLY_MISTAKES = 0.8;
/** What `TYPING` comes to. */
const TYPING_ERROR_RATE = 0.07;
/** The defaults weigh as much as so many letters of text; and for one rule, as so many places where it could apply. */
const PRIOR_LETTERS = 1000;
const PRIOR_PLACES = 10;
const PRIOR_WORDS = 100;
/** An edit needs to be seen so often to get a rule, and gives up this much of its count to chance. */
const LEAST_COUNT = 2;
const DISCOUNT = 0.75;
/** Each rule slows the search. It must save this many bits over its kind, and only the commonest are kept. */
const LEAST_SAVING = 1;
const MOST_RULES = 500;
/** Of about 26 letters, so many are near a key, and so many near either of two. */
const CHOICES = { add: 17, addNear: 9, replace: 20, replaceNear: 5 };
const PAIRS_BETWEEN_CHECKPOINTS = 256;
const IN_WORD = /^[\p{L}\p{M}\p{N}'-]*$/u;
const LETTERS = /^[\p{L}\p{M}'-]*$/u;

type Kind = keyof EditBits;

/** One edit, or a run of them, with the kinds that would explain it without a rule. */
interface Sighting {
  meant: string;
  typed: string;
  kinds: Kind[];
  /** For a run: its edits one by one. */
  parts: Sighting[];
}

function sightingOf({ meant, typed, at }: Slip, line: string): Sighting[] {
  const seen = (kind: Kind) => [{ meant, typed, kinds: [kind], parts: [] }];
  if (meant + typed === " ") return seen(meant === "" ? "split" : "join");
  // The checker looks at words, so what befalls punctuation and numbers would only blur the counts.
  if (!LETTERS.test(meant) || !IN_WORD.test(typed)) return [];
  if (typed === "") return seen("drop");
  if (meant !== "") return seen(areNear(meant, typed) ? "replaceNear" : "replace");
  return seen(areNear(typed, line.charAt(at - 1)) || areNear(typed, line.charAt(at + 1)) ? "addNear" : "add");
}

function sightingsOf(run: Slip[], line: string): Sighting[] {
  const parts = run.flatMap((slip) => sightingOf(slip, line));
  const [meant, typed] = [run.map((slip) => slip.meant).join(""), run.map((slip) => slip.typed).join("")];
  const canBeRule =
    parts.length === run.length && LETTERS.test(meant) && IN_WORD.test(typed) && run.length <= LONGEST_RULE;
  if (run.length === 1 || !canBeRule) return parts;
  if (meant.length === 2 && typed === meant[1] + meant[0]) return [{ meant, typed, kinds: ["swap"], parts: [] }];
  return [{ meant, typed, kinds: parts.flatMap(({ kinds }) => kinds), parts }];
}

class Counts {
  pairs = 0;
  words = 0;
  wrongWords = 0;
  letters = 0;
  spaces = 0;
  /** How often each short string was meant. */
  readonly places = new Map<string, number>();
  readonly sightings = new Map<string, Sighting & { count: number }>();

  /** Gives false if the two are too unlike to be a text and its correction. */
  addPair(meant: string, typed: string): boolean {
    const most = Math.min(MOST_EDITS, Math.max(LONGEST_RULE, Math.ceil(meant.length / 2)));
    const runs = meant !== "" && typed !== "" && meant.length <= LONGEST_LINE && slipsBetween(meant, typed, most);
    if (!runs) return false;
    const words = meant.split(" ");
    this.pairs++;
    this.words += words.length;
    this.wrongWords += Math.min(words.length, editDistance(words, typed.split(" ")));
    this.spaces += words.length - 1;
    this.letters += meant.length - words.length + 1;
    for (const word of words) this.addPlaces(word);
    for (const run of runs) for (const sighting of sightingsOf(run, typed)) this.add(sighting, 1);
    return true;
  }

  add(sighting: Sighting, count: number): void {
    const key = `${sighting.meant}\t${sighting.typed}`;
    const earlier = this.sightings.get(key) ?? { ...sighting, count: 0 };
    earlier.count += count;
    this.sightings.set(key, earlier);
  }

  private addPlaces(word: string): void {
    for (let start = 0; start < word.length; start++) {
      for (let end = start; end <= Math.min(word.length, start + LONGEST_RULE); end++) {
        const place = word.slice(start, end);
        this.places.set(place, (this.places.get(place) ?? 0) + 1);
      }
    }
  }
}

const bitsOf = (probability: number) => Math.max(0.1, Math.round(-100 * Math.log2(probability)) / 100);

/** `dilution` is how much right text each piece of the pairs stands for. */
function estimate(counts: Counts, dilution: number, usual: readonly EditRule[]): { bits: EditBits; rules: EditRule[] } {
  const chanceOf = ({ meant, count }: Sighting & { count: number }) =>
    (count - DISCOUNT) / (dilution * (counts.places.get(meant) ?? 0) + PRIOR_PLACES);
  // Two wrong letters side by side are mostly two slips, while rn for m is one.
  for (const run of [...counts.sightings.values()]) {
    const isOneSlip = run.count >= LEAST_COUNT && run.meant.length !== run.typed.length;
    if (!isOneSlip) for (const part of run.parts) counts.add(part, run.count);
  }
  const sightings = [...counts.sightings.values()].sort((a, b) => b.count - a.count);
  const ruled = new Set(
    sightings
      .filter((seen) => seen.count >= LEAST_COUNT && !(seen.meant + seen.typed).includes(" "))
      .filter((seen) => bitsOf(chanceOf(seen)) + LEAST_SAVING <= sum(seen.kinds.map((kind) => TYPING[kind])))
      .slice(0, MOST_RULES),
  );

  const bits = mapValues(TYPING, (usualBits, kind) => {
    const ofKind = sightings.filter(({ kinds }) => kinds.length === 1 && kinds[0] === kind);
    const count = sum(ofKind.map((seen) => (ruled.has(seen) ? DISCOUNT : seen.count)));
    const choices = CHOICES[kind as keyof typeof CHOICES] ?? 1;
    const places = dilution * (kind === "join" ? counts.spaces : counts.letters);
    return bitsOf((count / choices + PRIOR_LETTERS * 2 ** -usualBits) / (places + PRIOR_LETTERS));
  });
  const rules = [...ruled]
    .map((seen) => ({ seen, bits: bitsOf(chanceOf(seen)) }))
    .filter((rule) => rule.bits < sum(rule.seen.kinds.map((kind) => bits[kind])))
    .map(({ seen: { meant, typed }, bits }) => ({ meant, typed, bits }));
  const unlearnt = usual
    .filter(({ meant, typed }) => !rules.some((rule) => rule.meant === meant && rule.typed === typed))
    .map((rule) => ({
      ...rule,
      bits: bitsOf((2 ** -rule.bits * PRIOR_LETTERS) / ((counts.places.get(rule.meant) ?? 0) + PRIOR_LETTERS)),
    }));
  return { bits, rules: [...rules, ...unlearnt] };
}

/** Learns the bits of each kind of edit, and rules for common ones such as rn for m. Few pairs move the defaults little. */
export async function learnEdits(pairs: readonly Correction[], options: LearnOptions = {}): Promise<LearntEdits> {
  const { language = languageProfile(), onWarning } = options;
  if (options.errorRate !== undefined && !(options.errorRate > 0 && options.errorRate <= 1)) {
    throw new IzwiError(`the error rate is a share of words, above 0 and at most 1, not ${options.errorRate}`);
  }
  const orthography = new Orthography(language);
  const formOf = (text: string) => orthography.lookupForm(text).replace(/\s+/g, " ").trim();
  const counts = new Counts();
  let unlike = 0;
  for (const [index, { wrong, right }] of pairs.entries()) {
    if (index % PAIRS_BETWEEN_CHECKPOINTS === 0) await checkpoint(options, "aligning", index, pairs.length);
    if (!counts.addPair(formOf(right), formOf(wrong))) unlike++;
  }
  const passedOver = `${unlike} of the ${pairs.length} pairs are too unlike, or over ${LONGEST_LINE} characters long`;
  if (2 * unlike > pairs.length)
    throw new IzwiError(`${passedOver}; check that each wrong text stands with its own correction`);
  if (counts.sightings.size === 0) throw new IzwiError("no pair differs in its letters, so there is nothing to learn");
  if (unlike > 0) onWarning?.(`${passedOver}, and are passed over`);

  const measured = counts.wrongWords / counts.words;
  const errorRate = options.errorRate ?? (measured > ONLY_MISTAKES ? TYPING_ERROR_RATE : measured);
  const letters = [...counts.places.keys()].filter((place) => place.length === 1 && LETTERS.test(place));
  const usual = EditModel.typing(language, [...new Set([...language.alphabet, ...letters])].join("")).rules;
  const { bits, rules } = estimate(counts, measured / errorRate, usual);
  const isUsual = ({ meant, typed, bits }: EditRule) =>
    usual.some((rule) => rule.meant === meant && rule.typed === typed && rule.bits <= bits);
  const newRules = rules.filter((rule) => !isUsual(rule));
  // Only the right words show how rare mistakes are.
  const unknown = options.errorRate === undefined ? PRIOR_WORDS / (PRIOR_WORDS + counts.words - counts.wrongWords) : 0;
  return { edits: new EditModel(bits, rules, TYPING_CAUTION * unknown), newRules, pairs: counts.pairs, errorRate };
}
