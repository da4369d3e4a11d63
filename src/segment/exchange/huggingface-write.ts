import { WORD_MARK } from "./prepare.ts";
import { type Pieces, RESERVED_TOKENS, SPECIAL_TOKENS } from "./tokenizer.ts";

const [UNKNOWN, BEGIN, END] = SPECIAL_TOKENS;
/** The library looks for reserved tokens in the text like any piece. With this score, "<0x41>" is spelled out. */
const RESERVED_SCORE = -1000;

/** The text of a tokenizer.json. */
export function writeHuggingFace(model: Pieces): string {
  const tokenizer = {
    version: "1.0",
    truncation: null,
    padding: null,
    added_tokens: SPECIAL_TOKENS.map((content, id) => ({
      id,
      content,
      single_word: false,
      lstrip: false,
      rstrip: false,
      normalized: false,
      special: true,
    })),
    // Left to itself, Metaspace adds no mark to text that begins with a space, and decoding then loses that space.
    normalizer: { type: "Sequence", normalizers: [{ type: "NFC" }, { type: "Prepend", prepend: " " }] },
    pre_tokenizer: { type: "Metaspace", replacement: WORD_MARK, prepend_scheme: "always", split: true },
    post_processor: {
      type: "TemplateProcessing",
      single: framed("A", 0),
      pair: [...framed("A", 0), ...framed("B", 1)],
      special_tokens: Object.fromEntries(
        [BEGIN, END].map((id) => [id, { id, ids: [SPECIAL_TOKENS.indexOf(id)], tokens: [id] }]),
      ),
    },
    decoder: {
      type: "Sequence",
      decoders: [
        { type: "Replace", pattern: { String: WORD_MARK }, content: " " },
        { type: "ByteFallback" },
        { type: "Fuse" },
        { type: "Strip", content: " ", start: 1, stop: 0 },
      ],
    },
    model: { ...modelSection(model), byte_fallback: true },
  };
  return `${JSON.stringify(tokenizer, null, 2)}\n`;
}

const framed = (id: string, type_id: number) => [
  { SpecialToken: { id: BEGIN, type_id } },
  { Sequence: { id, type_id } },
  { SpecialToken: { id: END, type_id } },
];

function modelSection(model: Pieces) {
  if (model.method === "unigram") {
    const reserved = RESERVED_TOKENS.map((token) => [token, RESERVED_SCORE]);
    const pieces = model.pieces.map((piece, index) => [piece, model.scores[index]]);
    return { type: "Unigram", unk_id: SPECIAL_TOKENS.indexOf(UNKNOWN), vocab: reserved.concat(pieces) };
  }
  return {
    type: "BPE",
    unk_token: UNKNOWN,
    fuse_unk: false,
    vocab: Object.fromEntries(RESERVED_TOKENS.concat(model.pieces).map((token, id) => [token, id])),
    merges: model.merges.map((merge) => merge.join(" ")),
  };
}
