import * as v from "valibot";
import { arrayOf, type Stored, settingsOf } from "../../core/model.ts";
import { Vocabulary } from "../../core/vocabulary.ts";
import type { Segmenter } from "../segmenter.ts";
import { type Encoder, encoderOf } from "./encoders.ts";
import { preparer, STEP_NAMES } from "./prepare.ts";
import type { Merge, Pieces, Tokenizer } from "./tokenizer.ts";

const Settings = v.object({
  method: v.picklist(["unigram", "bpe"]),
  steps: v.array(v.picklist(STEP_NAMES)),
  addedTokens: v.array(v.string()),
  fusesUnknown: v.boolean(),
});

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Cuts a word where Hugging Face's tokenizers or SentencePiece would, if it stood in running text. */
export class ImportedSegmenter implements Segmenter {
  readonly kind = "imported";
  readonly tokenizer: Tokenizer;
  private readonly prepare: ReturnType<typeof preparer>;
  private readonly encode: Encoder;
  private readonly known: Set<string>;
  private readonly addedToken?: RegExp;

  constructor(tokenizer: Tokenizer) {
    this.tokenizer = tokenizer;
    this.prepare = preparer(tokenizer);
    this.encode = encoderOf(tokenizer.model);
    this.known = new Set(tokenizer.model.pieces);
    const longestFirst = [...tokenizer.addedTokens].sort((a, b) => b.length - a.length);
    if (longestFirst.length > 0) this.addedToken = new RegExp(`(${longestFirst.map(escaped).join("|")})`, "u");
  }

  static load(stored: Stored): ImportedSegmenter {
    const { method, ...settings } = settingsOf(stored, Settings);
    const lines = (name: string) => Vocabulary.fromBytes(arrayOf(stored, name, Uint8Array)).words();
    const pieces = lines("pieces");
    const model: Pieces =
      method === "unigram"
        ? { method, pieces, scores: arrayOf(stored, "scores", Float64Array) }
        : { method, pieces, merges: lines("merges").map((line) => line.split(" ") as Merge) };
    const rules = settings.steps.includes("rules") ? arrayOf(stored, "rules", Uint8Array) : undefined;
    return new ImportedSegmenter({ ...settings, model, rules });
  }

  store(): Stored {
    const { model, rules, steps, addedTokens, fusesUnknown } = this.tokenizer;
    const arrays: Stored["arrays"] = { pieces: new Vocabulary(model.pieces).toBytes() };
    if (model.method === "unigram") arrays.scores = model.scores;
    else arrays.merges = new Vocabulary(model.merges.map((merge) => merge.join(" "))).toBytes();
    if (rules) arrays.rules = rules;
    const settings = { method: model.method, vocabularySize: model.pieces.length, steps, addedTokens, fusesUnknown };
    return { kind: this.kind, settings, arrays };
  }

  cuts(word: string): number[] {
    const cuts: number[] = [];
    let start = 0;
    // The odd stretches are the added tokens.
    for (const [index, stretch] of (this.addedToken ? word.split(this.addedToken) : [word]).entries()) {
      for (const offset of index % 2 === 1 ? [0] : this.startsIn(stretch, index === 0)) {
        const cut = start + offset;
        if (offset >= 0 && cut > (cuts.at(-1) ?? 0) && cut < word.length) cuts.push(cut);
      }
      start += stretch.length;
    }
    return cuts;
  }

  /** Where each piece begins. That is below 0 inside a character that normalisation has made into several. */
  private startsIn(stretch: string, isFirst: boolean): number[] {
    const { text, origins } = this.prepare(stretch, isFirst);
    const starts = [0];
    for (const { 0: fragment, index } of text.matchAll(/[^ ]+/g)) {
      let at = index;
      let followsUnknown = false;
      for (const piece of this.encode(fragment)) {
        const fuses = this.tokenizer.fusesUnknown && !this.known.has(piece);
        if (!(fuses && followsUnknown)) starts.push(origins[at]);
        followsUnknown = fuses;
        at += piece.length;
      }
    }
    return starts;
  }
}
