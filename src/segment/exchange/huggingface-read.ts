import * as v from "valibot";
import { IzwiError } from "../../core/errors.ts";
import { type Preparation, type StepName, WORD_MARK } from "./prepare.ts";
import { BYTE_TOKENS, type Merge, type Pieces, type Tokenizer } from "./tokenizer.ts";

/** A normaliser or a pre-tokeniser. */
const Stage = v.looseObject({
  type: v.string(),
  normalizers: v.optional(v.array(v.unknown())),
  pretokenizers: v.optional(v.array(v.unknown())),
  pattern: v.optional(v.record(v.string(), v.string())),
  precompiled_charsmap: v.nullish(v.pipe(v.string(), v.base64())),
});
type Stage = v.InferOutput<typeof Stage>;

const File = v.object({
  model: v.looseObject({ type: v.optional(v.string()) }),
  normalizer: v.nullish(v.unknown()),
  pre_tokenizer: v.nullish(v.unknown()),
  added_tokens: v.optional(v.array(v.object({ content: v.string() })), []),
});

const Unigram = v.object({ vocab: v.array(v.tuple([v.string(), v.pipe(v.number(), v.finite())])) });

const Bpe = v.object({
  // A record would pass over the pieces "constructor" and "prototype".
  vocab: v.custom<Record<string, number>>((vocab) => Object.values(vocab ?? [null]).every(Number.isInteger)),
  merges: v.array(
    v.pipe(
      v.unknown(),
      v.transform((merge) => (typeof merge === "string" ? merge.split(" ") : merge)),
      v.strictTuple([v.string(), v.string()]),
    ),
  ),
});

const PLAIN_STAGES = new Map<string, StepName[]>([
  ["NFC", ["NFC"]],
  ["NFD", ["NFD"]],
  ["NFKC", ["NFKC"]],
  ["NFKD", ["NFKD"]],
  ["Lowercase", ["lowercase"]],
  ["StripAccents", ["stripAccents"]],
  ["Nmt", ["stripControls", "splitAtInvisibles"]],
  ["Strip", []],
  ["WhitespaceSplit", []],
  ["Whitespace", ["splitWords"]],
  ["BertPreTokenizer", ["splitPunctuation"]],
]);
const DROPS_SPACES = ["WhitespaceSplit", "Whitespace", "BertPreTokenizer"];
/** Patterns that find only white space, as " {2,}" does. */
const SPACES = /^( |\\s)(\+|\{\d+,\d*\})?$/;
const UNSUPPORTED_SETTINGS = ["continuing_subword_prefix", "end_of_word_suffix", "ignore_merges"];

const unsupported = (what: string) =>
  new IzwiError(`izwi cannot follow ${what}; import a Unigram or BPE tokenizer without it`);

/** Reads the text of a tokenizer.json. */
export function readHuggingFace(json: string): Tokenizer {
  const file = checked(File, parsed(json), "");
  const stages = [...stagesIn(file.normalizer, "normalizer"), ...stagesIn(file.pre_tokenizer, "pre_tokenizer")];
  if (stages.some(({ type }) => type === "ByteLevel")) {
    throw new IzwiError("this tokenizer is byte-level, so it cuts inside characters; import one over characters");
  }
  const addedTokens = file.added_tokens.map(({ content }) => content);
  const model = piecesIn(file.model, new Set([...addedTokens, ...BYTE_TOKENS]));
  const fusesUnknown = !file.model.byte_fallback && (model.method === "unigram" || file.model.fuse_unk === true);
  return { model, ...preparationOf(stages), addedTokens, fusesUnknown };
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, " ");
    throw new IzwiError(`this JSON is cut short or damaged (${cause}); copy the file again`);
  }
}

function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown, section: string) {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const path = [section, v.getDotPath(result.issues[0])].filter(Boolean).join(".");
  throw new IzwiError(`"${path}" is missing or wrong; give the tokenizer.json that Hugging Face's tokenizers saved`);
}

function stagesIn(section: unknown, name: string): Stage[] {
  if (section === null || section === undefined) return [];
  const stage = checked(Stage, section, name);
  if (stage.type !== "Sequence") return [stage];
  return (stage.normalizers ?? stage.pretokenizers ?? []).flatMap((inner) => stagesIn(inner, name));
}

function piecesIn(section: v.InferOutput<typeof File>["model"], reserved: Set<string>): Pieces {
  // Early versions of the library wrote no type.
  const type = section.type ?? (section.merges ? "BPE" : Array.isArray(section.vocab) ? "Unigram" : "WordPiece");
  if (type === "Unigram") {
    const entries = checked(Unigram, section, "model").vocab.filter(([piece]) => !reserved.has(piece));
    const scores = Float64Array.from(entries, ([, score]) => score);
    return { method: "unigram", pieces: entries.map(([piece]) => piece), scores };
  }
  if (type !== "BPE") throw new IzwiError(`this is a ${type} model; izwi imports Unigram and BPE`);
  const setting = UNSUPPORTED_SETTINGS.find((name) => section[name]);
  if (setting) throw unsupported(`the setting ${setting}`);
  const { vocab, merges } = checked(Bpe, section, "model");
  const isKnown = (merge: Merge) => [...merge, merge.join("")].every((piece) => Object.hasOwn(vocab, piece));
  const stray = merges.find((merge) => !isKnown(merge));
  if (stray) throw new IzwiError(`the merge "${stray.join(" ")}" is not in the vocabulary; copy the file again`);
  const pieces = Object.keys(vocab).filter((piece) => !reserved.has(piece));
  return { method: "bpe", pieces: pieces.sort((a, b) => vocab[a] - vocab[b]), merges };
}

function preparationOf(stages: Stage[]): Preparation {
  const steps = stages.flatMap((stage, index) => stepsOf(stage, stages.slice(0, index)));
  const compiled = stages.flatMap((stage) => stage.precompiled_charsmap || []);
  if (compiled.length > 1) throw unsupported("a second Precompiled normaliser");
  const [rules] = compiled.map((base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  return { steps, rules };
}

function stepsOf(stage: Stage, earlier: Stage[]): StepName[] {
  const { type, pattern = {} } = stage;
  const plain = PLAIN_STAGES.get(type);
  if (plain) return plain;
  const findsSpaces = SPACES.test(pattern.String ?? pattern.Regex ?? "");
  if (type === "Precompiled") return stage.precompiled_charsmap ? ["rules"] : [];
  if (type === "Digits") return [stage.individual_digits ? "splitDigits" : "splitNumbers"];
  if (type === "Punctuation" && (stage.behavior ?? "Isolated") === "Isolated") return ["splitPunctuation"];
  if (type === "Prepend" && stage.prepend === " ") return [];
  if (type === "Prepend" && stage.prepend === WORD_MARK) return ["mark"];
  if (type === "Replace" && findsSpaces && stage.content === WORD_MARK && pattern.String) return ["markFirst"];
  if (type === "Replace" && findsSpaces && (stage.content === " " || stage.content === WORD_MARK)) return [];
  if (type === "Metaspace" && stage.replacement === WORD_MARK) {
    if ((stage.prepend_scheme ?? "always") === "always" && stage.add_prefix_space !== false) return ["mark"];
    // Otherwise only a space becomes a mark, so there is none after a stage that drops spaces.
    if (earlier.some(({ type }) => DROPS_SPACES.includes(type))) return [];
    if (!earlier.some(({ type }) => type === "Digits" || type === "Punctuation")) return ["markFirst"];
  }
  throw unsupported(`the stage ${JSON.stringify(stage).slice(0, 100)}`);
}
