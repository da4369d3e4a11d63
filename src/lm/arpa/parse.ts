import { withRoom } from "../../core/arrays.ts";
import { IzwiError } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import { lineBatches, type Text } from "../../text/lines.ts";
import { LINE_END } from "../../text/scanner.ts";
import { END_NAME, START_NAME, UNKNOWN_NAME } from "../marks.ts";
import { MAX_ORDER } from "../ngram/levels.ts";
import { newUnits } from "../unit-coder.ts";
import { UNKNOWN } from "../unit-model.ts";
import { type Origin, parseOrigin } from "./origin.ts";

/** The n-grams of one order, as they were listed. NaN stands for a probability that the file does not give. */
export class Section {
  readonly order: number;
  size = 0;
  /** `order` units for each n-gram. */
  units = new Int32Array(64);
  probabilities = new Float32Array(64);
  backoffs = new Float32Array(64);

  constructor(order: number) {
    this.order = order;
  }

  push(units: ArrayLike<number>, probability: number, backoff: number): void {
    const at = this.size++;
    this.units = withRoom(this.units, this.size * this.order);
    this.probabilities = withRoom(this.probabilities, this.size);
    this.backoffs = withRoom(this.backoffs, this.size);
    for (let place = 0; place < this.order; place++) this.units[at * this.order + place] = units[place];
    this.probabilities[at] = probability;
    this.backoffs[at] = backoff;
  }
}

/** The units and sections of an ARPA file. The first section is in the order of the units' ids. */
export async function parseArpa(
  text: Text,
  job: Job,
): Promise<{ units: Vocabulary; sections: Section[]; origin?: Origin }> {
  const parser = new Parser();
  let line = 0;
  for await (const batch of lineBatches(text)) {
    try {
      for (const row of batch) {
        line++;
        parser.take(row.match(/[^ \t]+/g) ?? []);
      }
    } catch (error) {
      throw error instanceof IzwiError ? new IzwiError(error.reason, { line }) : error;
    }
    await checkpoint(
      job,
      "reading n-grams",
      line,
      Math.max(
        line,
        parser.declared.reduce((a, b) => a + b, 0),
      ),
    );
  }
  if (parser.stage === "preamble") throw new IzwiError("this is not an ARPA file: it has no \\data\\ line");
  if (parser.stage !== "end") throw new IzwiError("the ARPA file is cut off: it has no \\end\\ line", { line });
  return parser;
}

const MAX_LOG10 = 38;

function fromLog10(field: string): number {
  const value = /^-inf/i.test(field) ? Number.NEGATIVE_INFINITY : Number(field);
  if (!(value < MAX_LOG10))
    throw new IzwiError(`expected a logarithm such as -1.25, and found "${field.slice(0, 40)}"`);
  return Math.exp(value * Math.LN10);
}

class Parser {
  readonly units = newUnits();
  readonly sections: Section[] = [];
  readonly declared: number[] = [];
  stage: "preamble" | "counts" | "ngrams" | "end" = "preamble";
  origin: Origin | undefined;
  private readonly ids = new Vocabulary([START_NAME, END_NAME]);
  private readonly unitOfId = [LINE_END, LINE_END];
  private readonly ngram: number[] = [];
  private listed = 0;
  private hasUnknown = false;

  take(fields: string[]): void {
    if (fields.length === 0 || this.stage === "end") return;
    if (this.stage === "preamble") {
      this.origin ??= parseOrigin(fields.join(" "));
      if (fields[0] === "\\data\\") this.stage = "counts";
    } else if (fields[0].startsWith("\\")) this.takeHeading(fields[0]);
    else if (this.stage === "counts") this.takeCount(fields.join(""));
    else this.takeNgram(fields);
  }

  private takeCount(line: string): void {
    const order = this.declared.length + 1;
    const count = new RegExp(`^ngram${order}=(\\d+)$`).exec(line)?.[1];
    if (count === undefined) throw new IzwiError(`expected "ngram ${order}=" and a count`);
    if (order > MAX_ORDER) throw new IzwiError(`the order is over ${MAX_ORDER}, the highest that izwi takes`);
    this.declared.push(Number(count));
  }

  private takeHeading(heading: string): void {
    const done = this.sections.length;
    if (done > 0 && this.listed !== this.declared[done - 1]) {
      throw new IzwiError(
        `the header promises ${this.declared[done - 1]} ${done}-grams, and ${this.listed} are listed`,
      );
    }
    if (this.declared.length === 0) throw new IzwiError('expected "ngram 1=" and a count');
    const expected = done === this.declared.length ? "\\end\\" : `\\${done + 1}-grams:`;
    if (heading !== expected) throw new IzwiError(`expected ${expected} here`);
    this.stage = done === this.declared.length ? "end" : "ngrams";
    this.listed = 0;
    if (this.stage === "ngrams") this.sections.push(new Section(done + 1));
    if (done === 0) for (const unit of [LINE_END, UNKNOWN]) this.sections[0].push([unit], 0, 1);
  }

  private takeNgram(fields: string[]): void {
    const section = this.sections[this.sections.length - 1];
    const { order } = section;
    if (fields.length < order + 1 || fields.length > order + 2) {
      throw new IzwiError(`expected a log probability, ${order} unit${order > 1 ? "s" : ""} and perhaps a back-off`);
    }
    const probability = fromLog10(fields[0]);
    if (probability > 1.001) throw new IzwiError(`the log probability ${fields[0]} is above 0`);
    const backoff = fields.length > order + 1 ? fromLog10(fields[order + 1]) : 1;
    this.listed++;
    if (order === 1) this.takeUnigram(fields[1], probability, backoff);
    else this.takeLonger(section, fields, probability, backoff);
  }

  private takeLonger(section: Section, fields: string[], probability: number, backoff: number): void {
    const { order } = section;
    for (let place = 0; place < order; place++) {
      const name = fields[place + 1];
      // Some tools pad with <s> or run on past </s>. No line is scored by such an n-gram.
      if ((name === START_NAME && place > 0) || (name === END_NAME && place < order - 1)) return;
      this.ngram[place] = this.unitOfId[this.ids.idOf(name)];
      if (this.ngram[place] === undefined) throw new IzwiError(`"${name.slice(0, 40)}" is not among the unigrams`);
    }
    section.push(this.ngram, probability, fields[order] === END_NAME ? 1 : backoff);
  }

  private takeUnigram(name: string, probability: number, backoff: number): void {
    const [section] = this.sections;
    if (name === START_NAME) section.backoffs[LINE_END] = backoff;
    else if (name === END_NAME) section.probabilities[LINE_END] = probability;
    else {
      if (this.ids.add(name) < this.unitOfId.length)
        throw new IzwiError(`the unigram "${name.slice(0, 40)}" is listed twice`);
      // Some tools write <UNK> for <unk>. After <unk> itself, it is a word like any other.
      const composed = name === "<UNK>" && !this.hasUnknown ? UNKNOWN_NAME : name.normalize();
      // Text is scored in NFC. Of two forms of one word, the later gets a name that no text can hold.
      const taken = composed === UNKNOWN_NAME ? this.hasUnknown : this.units.idOf(composed) > UNKNOWN;
      this.hasUnknown ||= composed === UNKNOWN_NAME;
      const unit = this.units.add(taken ? `${name}\u2003${this.ids.size}` : composed);
      this.unitOfId.push(unit);
      if (unit === section.size) section.push([unit], probability, backoff);
      section.probabilities[unit] = probability;
      section.backoffs[unit] = backoff;
    }
  }
}
