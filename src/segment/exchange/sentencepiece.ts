// SentencePiece's .model: a protocol buffer, whose field numbers are those of its sentencepiece_model.proto.
import { PbfReader, PbfWriter } from "pbf";
import { IzwiError } from "../../core/errors.ts";
import { BYTE_TOKENS, type Merge, type Pieces, SPECIAL_TOKENS, type Tokenizer } from "./tokenizer.ts";

const MODEL = { piece: 1, trainer: 2, normalizer: 3 };
const PIECE = { text: 1, score: 2, type: 3 };
const TRAINER = { method: 3, vocabularySize: 4, marksEnds: 24, byteFallback: 35, padId: 43 };
const NORMALIZER = { name: 1, rules: 2, addsDummyPrefix: 3, removesExtraSpaces: 4 };
const TYPE = { normal: 1, unknown: 2, control: 3, userDefined: 4, byte: 6 };
const METHOD = { unigram: 1, bpe: 2 };
const OTHER_METHODS: Record<number, string> = { 3: "word", 4: "char" };

/** A file begins with its first piece, so with the key of that field. */
export const FIRST_BYTE = 0x0a;

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

interface Entry {
  text: string;
  score: number;
  type: number;
}

export function writeSentencePiece(model: Pieces): Uint8Array {
  const scores = model.method === "unigram" ? model.scores : scoresOfMerges(model.pieces, model.merges);
  const entries: Entry[] = [
    ...SPECIAL_TOKENS.map((text, id) => ({ text, score: 0, type: id === 0 ? TYPE.unknown : TYPE.control })),
    ...BYTE_TOKENS.map((text) => ({ text, score: 0, type: TYPE.byte })),
    ...model.pieces.map((text, index) => ({ text, score: scores[index], type: TYPE.normal })),
  ];
  const file = new PbfWriter();
  const message = (field: number, write: () => void) => file.writeMessage(field, write, undefined);
  for (const { text, score, type } of entries) {
    message(MODEL.piece, () => {
      file.writeStringField(PIECE.text, text);
      file.writeFloatField(PIECE.score, score);
      file.writeVarintField(PIECE.type, type);
    });
  }
  message(MODEL.trainer, () => {
    file.writeVarintField(TRAINER.method, METHOD[model.method]);
    file.writeVarintField(TRAINER.vocabularySize, entries.length);
    file.writeBooleanField(TRAINER.byteFallback, true);
    file.writeVarintField(TRAINER.padId, SPECIAL_TOKENS.indexOf("<pad>"));
  });
  message(MODEL.normalizer, () => {
    file.writeStringField(NORMALIZER.name, "identity");
    file.writeBooleanField(NORMALIZER.addsDummyPrefix, true);
    file.writeBooleanField(NORMALIZER.removesExtraSpaces, false);
  });
  return file.finish();
}

export function readSentencePiece(bytes: Uint8Array): Tokenizer {
  const { entries, method, marksEnds, byteFallback, rules } = parse(bytes);
  if (method !== METHOD.unigram && method !== METHOD.bpe) {
    throw new IzwiError(`this is a ${OTHER_METHODS[method] ?? "new kind of"} model; izwi imports unigram and bpe`);
  }
  if (marksEnds) throw new IzwiError("izwi cannot follow --treat_whitespace_as_suffix; train the model without it");
  const normal = entries.filter(({ type }) => type === TYPE.normal);
  const pieces = normal.map(({ text }) => text);
  return {
    model:
      method === METHOD.unigram
        ? { method: "unigram", pieces, scores: Float64Array.from(normal, ({ score }) => score) }
        : { method: "bpe", pieces, merges: mergesOf(normal) },
    steps: rules ? ["rules", "markFirst"] : ["markFirst"],
    rules,
    addedTokens: entries.filter(({ type }) => type === TYPE.userDefined).map(({ text }) => text),
    fusesUnknown: !byteFallback,
  };
}

/** SentencePiece lists no merges. It joins any two pieces that spell a third, the highest score first. */
function mergesOf(entries: Entry[]): Merge[] {
  const known = new Set(entries.map(({ text }) => text));
  const bestFirst = [...entries].sort((a, b) => b.score - a.score);
  return bestFirst.flatMap(({ text }) =>
    Array.from({ length: text.length }, (_, at): Merge => [text.slice(0, at), text.slice(at)]).filter((merge) =>
      merge.every((part) => known.has(part)),
    ),
  );
}

function scoresOfMerges(pieces: string[], merges: Merge[]): number[] {
  const products = new Set(merges.map((merge) => merge.join("")));
  const ranks = new Map(Array.from(products, (product, rank) => [product, rank]));
  return pieces.map((piece) => -1 - (ranks.get(piece) ?? ranks.size));
}

function parse(bytes: Uint8Array) {
  const damaged = new IzwiError("this SentencePiece model is cut short or damaged; copy it again");
  const found = {
    entries: [] as Entry[],
    method: METHOD.unigram,
    marksEnds: false,
    byteFallback: false,
    rules: undefined as Uint8Array | undefined,
  };
  const file = new PbfReader(bytes);
  const eachField = (read: (field: number) => void) => file.readMessage(read, undefined);
  const sections = new Set<number>();
  try {
    file.readFields((section) => {
      sections.add(section);
      if (section === MODEL.piece) {
        const entry = { text: "", score: 0, type: TYPE.normal };
        found.entries.push(entry);
        eachField((field) => {
          if (field === PIECE.text) entry.text = decoder.decode(file.readBytes());
          if (field === PIECE.score) entry.score = file.readFloat();
          if (field === PIECE.type) entry.type = file.readVarint();
        });
      } else if (section === MODEL.trainer) {
        eachField((field) => {
          if (field === TRAINER.method) found.method = file.readVarint();
          if (field === TRAINER.marksEnds) found.marksEnds = file.readBoolean();
          if (field === TRAINER.byteFallback) found.byteFallback = file.readBoolean();
        });
      } else if (section === MODEL.normalizer) {
        eachField((field) => {
          if (field === NORMALIZER.rules) found.rules = file.readBytes();
        });
      }
    }, undefined);
  } catch {
    throw damaged;
  }
  // The normaliser comes last, so a file cut between two fields lacks it.
  const isWhole = file.pos === bytes.length && sections.has(MODEL.normalizer);
  if (!isWhole || !found.entries.every(({ text, score }) => text !== "" && Number.isFinite(score))) throw damaged;
  return { ...found, rules: found.rules?.length ? found.rules : undefined };
}
