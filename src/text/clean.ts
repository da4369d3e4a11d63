import { IzwiError } from "../core/errors.ts";
import { checkpoint, type Job } from "../core/job.ts";
import { seededRandom, shuffle } from "../core/random.ts";
import { Vocabulary } from "../core/vocabulary.ts";
import { classAt, DIGIT, UPPER } from "./characters.ts";
import { foreignLineTest } from "./fit.ts";
import type { LanguageProfile } from "./language.ts";
import { lineBatches, nameOf, type Text } from "./lines.ts";
import { Orthography } from "./orthography.ts";

export interface CleanOptions {
  keepHyphens?: boolean;
  keepDuplicates?: boolean;
  keepForeign?: boolean;
}

const MAX_DISTINCT_BYTES = 2 ** 30;
/** Terminal colours, format characters and controls. Joiners stay: some scripts and emoji are spelt with them. */
const UNPRINTED = /(?!\s)\p{Cc}\[[\d;]{1,32}m|[^\P{Cf}\u200c\u200d]|[^\P{Cc}\p{White_Space}]/gu;
const ODD_SPACE = /\p{White_Space}{2,}|[^\P{White_Space} ]/gu;
const HAS_SPLIT_HYPHEN = / -|- /;
const SPLIT_HYPHEN = /(?<![\p{L}\p{M}\p{N}'’-])([\p{L}\p{M}]{1,255})( - |- | -)(?=([\p{L}\p{M}\p{N}]{1,255}))/gu;
const MAY_NOT_BE_PLAIN = /[^ -~]| {2}/;

/** A line in NFC, without what does not print, and with single spaces between its words. */
export const plainLine = (line: string): string =>
  (MAY_NOT_BE_PLAIN.test(line) ? line.replace(UNPRINTED, "").normalize().replace(ODD_SPACE, " ") : line).trim();

/** Cleans text line by line, and counts what it did. A line that it has given once is a duplicate ever after. */
export class Cleaner {
  /** Lines read; lines changed by each of two steps; lines dropped for each of three reasons; lines left. */
  readonly counts = { read: 0, normalized: 0, rejoined: 0, blank: 0, foreign: 0, duplicate: 0, kept: 0 };
  private readonly options: CleanOptions;
  private readonly orthography: Orthography;
  private readonly isForeign: (line: string) => boolean;
  private readonly seen = new Vocabulary();

  constructor(profile: LanguageProfile, options: CleanOptions = {}) {
    this.options = options;
    this.orthography = new Orthography(profile);
    this.isForeign = foreignLineTest(profile);
  }

  /** The lines worth keeping, cleaned and in their order, a batch at a time. */
  async *clean(text: Text, job: Job = {}): AsyncGenerator<string[]> {
    let characters = 0;
    for await (const lines of lineBatches(text)) {
      yield lines.map((line) => this.mend(line)).filter((line) => this.admit(line));
      if (this.seen.toBytes().length > MAX_DISTINCT_BYTES) {
        const reason = "more than 1 GB of distinct lines cannot be deduplicated; give --keep-duplicates";
        throw new IzwiError(reason, { file: nameOf(text) });
      }
      for (const line of lines) characters += line.length + 1;
      await checkpoint(job, "cleaning", characters, Number.POSITIVE_INFINITY);
    }
  }

  private mend(line: string): string {
    const normal = this.orthography.foldVariants(plainLine(line));
    const joined = this.options.keepHyphens ? normal : this.rejoinHyphens(normal);
    this.counts.read++;
    if (normal !== line) this.counts.normalized++;
    if (joined !== normal) this.counts.rejoined++;
    return joined;
  }

  private admit(line: string): boolean {
    const fate = this.fateOf(line);
    this.counts[fate]++;
    return fate === "kept";
  }

  private fateOf(line: string) {
    if (line === "") return "blank";
    if (!this.options.keepForeign && this.isForeign(line)) return "foreign";
    const { size } = this.seen;
    return !this.options.keepDuplicates && this.seen.add(line) < size ? "duplicate" : "kept";
  }

  private rejoinHyphens(line: string): string {
    if (!HAS_SPLIT_HYPHEN.test(line)) return line;
    return line.replace(SPLIT_HYPHEN, (split, left: string, gap: string, right: string) =>
      this.isOneWord(left, gap, right) ? `${left}-` : split,
    );
  }

  private isOneWord(left: string, gap: string, right: string): boolean {
    const { orthography } = this;
    const first = classAt(right, 0);
    if (first === DIGIT) return orthography.endsInPrefix(left);
    // With a space on each side it is more likely a dash, unless a name follows a prefix.
    if (gap === " - ") return first === UPPER && orthography.isPrefix(left);
    return orthography.isPrefix(left) || orthography.profile.enclitics.includes(right);
  }
}

export interface Split<T> {
  train: T;
  dev: T;
  test: T;
}

/** Deals lines at random into parts of the given relative sizes. Within a part they keep their order. */
export function splitLines(lines: readonly string[], shares: Split<number>, seed?: number): Split<string[]> {
  const { train, dev, test } = shares;
  if (!(train > 0 && dev >= 0 && test >= 0 && Number.isFinite(train + dev + test))) {
    throw new IzwiError("the share of train must be above 0, and no share below 0, as in 80/10/10");
  }
  const sizeOf = (share: number) => share && Math.max(1, Math.round((lines.length * share) / (train + dev + test)));
  const heldOut = sizeOf(dev) + sizeOf(test);
  if (heldOut >= lines.length) throw new IzwiError(`too few lines are left to split (${lines.length}); give more text`);

  const parts = lines
    .map((): keyof Split<number> => "train")
    .fill("test", 0, heldOut)
    .fill("dev", 0, sizeOf(dev));
  shuffle(parts, seededRandom(seed));
  const split: Split<string[]> = { train: [], dev: [], test: [] };
  for (const [index, line] of lines.entries()) split[parts[index]].push(line);
  return split;
}
