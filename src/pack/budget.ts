// How a pack's size is spent.
import { IzwiError } from "../core/errors.ts";
import type { Job } from "../core/job.ts";
import type { Stored } from "../core/model.ts";
import { encodeModelFile } from "../core/model-file.ts";
import type { NgramOptions } from "../lm/ngram/trainer.ts";

export interface SizeOptions {
  /** The most bytes for the pack's file. The default is 30 MB, or three bytes for each character of text if that is more. */
  maxSize?: number;
  /** The same, but a size that cannot be reached gives the smallest pack and a warning, not an error. */
  size?: number;
}

/** How a model is kept small, short of pruning. */
export type Economy = Pick<NgramOptions, "minContextCount" | "quantize">;

const DEFAULT_SIZE = 30e6;
/** An alphabet, its letters' counts and the file's header take about half of this. */
const LEAST_SIZE = 50e3;

// These are in bytes for each character of text.
/** With this much room, nothing is rounded. */
const AMPLE = 40;
/** With less, hardly a model fits whole, so every trial is pruned. */
const ENOUGH = 3;
/** With less, one model that has all the room beats a mixture of two. */
const ENOUGH_TO_MIX = 1;

/** The most that the lexicon and the letter model may take. */
const WORDS_SHARE = 0.3;
/** A trial on part of the text has its part of the room, but no less than this, which any list of units fits in. */
const LEAST_TRIAL_ROOM = 500e3;

/** For each array: its longer name and offsets in the header, once its model is a part of a pack. */
const NESTING_BYTES = 32;
const WIDEST_CHECKSUM = 2 ** 32 - 1;

const arrayCount = ({ arrays = {}, parts = {} }: Stored): number =>
  Object.values(parts).reduce((count, part) => count + arrayCount(part), Object.keys(arrays).length);

/** No less than a model takes in a file of its own. */
export const fileBytes = (stored: Stored): number =>
  encodeModelFile(stored, () => WIDEST_CHECKSUM).reduce((bytes, { length }) => bytes + length, 0);

/** No less than a model adds to a pack's file. */
export const bytesInPack = (stored: Stored): number => fileBytes(stored) + NESTING_BYTES * arrayCount(stored);

const inKilobytes = (bytes: number) => `${Math.ceil(bytes / 1e3)}kB`;

/** Refuses, before any work, a size that is too small whatever the text. */
export function checkSize({ size, maxSize }: SizeOptions): void {
  if (size !== undefined && !(size > 0)) throw new IzwiError("the size must be above 0");
  if (maxSize !== undefined && !(maxSize >= LEAST_SIZE)) {
    throw new IzwiError(`no pack fits in ${maxSize} bytes; give a --max-size of ${inKilobytes(LEAST_SIZE)} or more`);
  }
}

export class Budget {
  /** Of the whole file. */
  readonly size: number;
  readonly economy: Economy;
  /** Whether the trials are pruned. */
  readonly isTight: boolean;
  private readonly options: SizeOptions & Job;
  private readonly characters: { whole: number; compared: number };

  constructor(options: SizeOptions & Job, characters: { whole: number; compared: number }) {
    const asked = Math.min(options.size ?? Infinity, options.maxSize ?? Infinity);
    this.options = options;
    this.characters = characters;
    this.size = asked < Infinity ? Math.max(asked, LEAST_SIZE) : Math.max(DEFAULT_SIZE, ENOUGH * characters.whole);
    const room = this.size / characters.whole;
    this.isTight = room < ENOUGH;
    // Pruning chooses better than a least count does, so that is raised only where pruning would leave none of them.
    const minContextCount = room >= 2 * ENOUGH ? 1 : Math.max(2, Math.round(0.5 / room));
    this.economy = room >= AMPLE ? {} : { quantize: 6, minContextCount };
  }

  get forWords(): number {
    return WORDS_SHARE * this.size;
  }

  /** What the trials in a mixture may take together, if its components will have `room`. */
  forTrials(room: number): number {
    const { whole, compared } = this.characters;
    return Math.max((room * compared) / whole, Math.min(room, LEAST_TRIAL_ROOM));
  }

  /** What each trial of a tight budget is pruned to. */
  forOneTrial(room: number): number {
    return this.forTrials(room) / (room / this.characters.whole < ENOUGH_TO_MIX ? 1 : 2);
  }

  /** Pruning stops at single units, and a text with very many of them may not fit even then. */
  check(pack: Stored): void {
    const { size = Infinity, maxSize = Infinity, onWarning } = this.options;
    const bytes = fileBytes(pack);
    if (bytes > maxSize) {
      throw new IzwiError(
        `no pack of this text fits in ${maxSize} bytes; give a --max-size of ${inKilobytes(2 * bytes)} or more`,
      );
    }
    if (bytes > size) onWarning?.("no model is as small as the size asked for, so the smallest is kept");
  }
}
