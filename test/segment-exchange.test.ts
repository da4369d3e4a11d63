import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import { beforeAll, describe, expect, it } from "vitest";
import { udhrLines } from "../scripts/udhr.js";
import { izwi, scratchFolder } from "./izwi.ts";

const file = scratchFolder();
const lines = udhrLines("zul");
const corpus = file("zul.txt", `${lines.join("\n")}\n`);
const wordsIn = (lines) => [...new Set(lines.join(" ").normalize().split(/\s+/))];
const newWords = wordsIn(udhrLines("xho")).filter((word) => /^[\p{L},.-]+$/u.test(word));
const oddWords = ["mũndũ", "日本語ni", "a😀😀b", "ＵJesu", "1000", "aaa", "uku<sep>ba", "<sep>ni"];
const awkward = " Sawubona,  mũndũ\t😀 <0x41> ng'ombe ";

const segment = (...args) => izwi(["segment", ...args]);
const hasSentencePiece = !spawnSync("spm_encode", ["--version"]).error;
const spmEncode = (model, lines) =>
  spawnSync("spm_encode", [`--model=${model}`], { input: lines.join("\n"), encoding: "utf8" })
    .stdout.trimEnd()
    .split("\n")
    .map((line) => line.split(" "));
const huggingFace = (path) =>
  new Tokenizer(JSON.parse(readFileSync(path, "utf8")), { clean_up_tokenization_spaces: false });

/** Each word with "|" at its cuts. */
const apply = (model, words) =>
  izwi(["segment", "apply", "-m", model, "--separator", "|"], words.join("\n")).stdout.split("\n");
const unmarked = (tokens) => tokens.join("|").replace(/^▁\|?/, "");
const withBytesJoined = (text) =>
  text.replace(/<0x..>(\|<0x[89AB].>)*/g, (bytes) => decodeURIComponent(bytes.replace(/\|?<0x(..)>/g, "%$1")));
const bySentencePiece = (model, words) => spmEncode(model, words).map((tokens) => withBytesJoined(unmarked(tokens)));

function imported(path) {
  expect(segment("import", path, "-o", `${path}.izwi`)).toMatchObject({ status: 0, stderr: "" });
  return `${path}.izwi`;
}

const summaries = {};
beforeAll(() => {
  for (const method of ["bpe", "unigram", "syllable"]) {
    const size = method === "syllable" ? [] : ["--vocab-size", 300];
    segment("train", corpus, "--method", method, "--lang", "zul", ...size, "-o", file(method));
    for (const name of [`${method}.json`, `${method}.model`]) {
      summaries[name] = JSON.parse(segment("export", corpus, "-m", file(method), "-o", file(name), "--json").stdout);
    }
  }
}, 60_000);

describe.each(["bpe", "unigram"])("exporting %s", (method) => {
  it("cuts new words as Hugging Face does, with or without text", () => {
    expect(segment("export", "-m", file(method), "-o", file("bare.json")).stdout).toContain("own vocabulary");
    for (const name of [`${method}.json`, "bare.json"]) {
      const peer = huggingFace(file(name));
      const spelled = newWords.filter((word) => /^[ -~]+$/.test(word));
      expect(spelled.map((word) => unmarked(peer.tokenize(word)))).toEqual(apply(file(method), spelled));
    }
  });

  it.skipIf(!hasSentencePiece)("cuts new words as SentencePiece does", () => {
    const words = [...newWords, "mũndũ", "a😀😀b"];
    expect(bySentencePiece(file(`${method}.model`), words)).toEqual(apply(file(method), words));
  });

  it.each(["json", "model"])("comes back from a .%s, and is exported again to the same bytes", (ending) => {
    const again = imported(file(`${method}.${ending}`));
    expect(apply(again, newWords)).toEqual(apply(file(method), newWords));
    segment("export", "-m", again, "-o", file(`again.${ending}`));
    expect(readFileSync(file(`again.${ending}`)).equals(readFileSync(file(`${method}.${ending}`)))).toBe(true);
  });
});

describe.each(["bpe", "unigram", "syllable"])("the tokenizer of %s", (method) => {
  it("frames text with fixed ids and decodes it again in Hugging Face", () => {
    const peer = huggingFace(file(`${method}.json`));
    // The JavaScript port falls back on bytes for BPE only.
    const text = method === "bpe" ? awkward : awkward.replace(/[^ -~]/gu, "");
    const { ids } = peer.encode(text);
    expect([ids[0], ids.at(-1), peer.token_to_id("<pad>"), peer.token_to_id("<0x00>")]).toEqual([1, 2, 3, 4]);
    expect(peer.decode(ids, { skip_special_tokens: true })).toBe(text);
  });

  it.skipIf(!hasSentencePiece)("loses nothing in SentencePiece", () => {
    const [tokens] = spmEncode(file(`${method}.model`), [awkward]);
    const bytes = tokens.map((token) =>
      /^<0x..>$/.test(token) ? Buffer.from(token.slice(3, 5), "hex") : Buffer.from(token.replaceAll("▁", " ")),
    );
    expect(Buffer.concat(bytes).toString()).toBe(` ${awkward}`);
  });
});

describe("an approximation", () => {
  it("reports the agreement that the peer shows", () => {
    const words = lines.join(" ").split(/\s+/);
    const peer = huggingFace(file("syllable.json"));
    const alike = apply(file("syllable"), words).filter((cut, at) => cut === unmarked(peer.tokenize(words[at])));
    const { isApproximation, agreement, heldOutAgreement } = summaries["syllable.json"];
    expect(isApproximation).toBe(true);
    expect(agreement.cutAlike).toBeCloseTo(alike.length / words.length, 6);
    expect(heldOutAgreement.boundaryF1).toBeGreaterThan(0.9);
  });

  it("says what it is, and keeps to its size", () => {
    const { stdout } = segment("export", corpus, "-m", file("syllable"), "--vocab-size", 420, "-o", file("small.json"));
    expect(stdout).toMatch(/420 ids: an approximation.*rare words not fitted/s);
    expect(huggingFace(file("small.json")).get_vocab().size).toBe(420);
  });
});

describe("segment export", () => {
  it.each([
    [["-m", file("syllable"), "-o", file("no.json")], "give that text too"],
    [[file("empty.txt", "\n"), "-m", file("syllable"), "-o", file("no.json")], "no text"],
    [[corpus, "-m", file("syllable"), "--vocab-size", 100, "-o", file("no.json")], "raise the vocabulary size"],
    [["-m", file("bpe"), "--vocab-size", 100, "-o", file("no.json")], "train it again"],
    [["-m", file("bpe"), "-o", file("no.txt")], "--format"],
  ])("refuses case %#", (args, message) => {
    expect(segment("export", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(args.at(-1))).toBe(false);
  });
});

describe.skipIf(!hasSentencePiece)("importing what spm_train makes", () => {
  const train = (flags) => {
    const common = [`--input=${corpus}`, `--model_prefix=${file("spm")}`, "--vocab_size=400", "--num_threads=1"];
    expect(spawnSync("spm_train", [...common, "--hard_vocab_limit=false", ...flags.split(" ")]).status).toBe(0);
    return file("spm.model");
  };

  it.each([
    "--model_type=unigram",
    "--model_type=bpe",
    "--model_type=unigram --byte_fallback --normalization_rule_name=nmt_nfkc_cf",
    "--model_type=bpe --user_defined_symbols=<sep>,ngi --normalization_rule_name=identity",
  ])("cuts as spm_encode does with %s", (flags) => {
    const model = train(flags);
    const words = [...newWords, ...oddWords];
    const folded = (cuts) => cuts.map((cut) => cut.normalize("NFKC").toLowerCase());
    expect(folded(apply(imported(model), words))).toEqual(folded(bySentencePiece(model, words)));
  });

  it.each([
    ["--model_type=word", "word model"],
    ["--treat_whitespace_as_suffix", "treat_whitespace_as_suffix"],
    ["--split_by_whitespace=false", "spans two words"],
  ])("refuses %s", (flags, message) => {
    expect(segment("import", train(flags), "-o", file("no")).stderr).toContain(message);
  });
});

describe("importing a tokenizer.json", () => {
  const changed = (name, change) =>
    file("changed.json", JSON.stringify({ ...JSON.parse(readFileSync(file(name), "utf8")), ...change }));
  const metaspace = { type: "Metaspace", replacement: "▁" };
  const sequence = (...pretokenizers) => ({ type: "Sequence", pretokenizers });

  it.each([
    ["bpe.json", { normalizer: { type: "Lowercase" }, pre_tokenizer: { type: "Whitespace" } }],
    ["bpe.json", { normalizer: { type: "NFKC" }, pre_tokenizer: sequence({ type: "BertPreTokenizer" }, metaspace) }],
    ["unigram.json", { normalizer: null, pre_tokenizer: sequence(metaspace, { type: "Digits" }) }],
  ])("cuts as Hugging Face does in case %#", (name, change) => {
    const path = changed(name, change);
    const peer = huggingFace(path);
    const words = [...newWords, "ngo-2010", "(uR100)"];
    const plain = (cut) => cut.replace(/▁\|?/g, "").toLowerCase();
    const expected = words.map((word) => plain(withBytesJoined(peer.tokenize(word).join("|"))));
    expect(apply(imported(path), words).map(plain)).toEqual(expected);
  });

  it("never cuts inside a character that normalisation takes apart", () => {
    const path = changed("bpe.json", {
      normalizer: { type: "NFKD" },
      model: { type: "BPE", vocab: { f: 0, i: 1, k: 2, ik: 3 }, merges: [["i", "k"]] },
    });
    expect(apply(imported(path), ["aﬁkũa"])).toEqual(["a|ﬁk|ũ|a"]);
  });

  it.each([
    [{ pre_tokenizer: { type: "ByteLevel" } }, "byte-level"],
    [{ model: { type: "WordPiece", vocab: {} } }, "WordPiece"],
    [{ pre_tokenizer: { type: "Split", pattern: { Regex: "a+" } } }, "Split"],
    [{ model: { type: "BPE", end_of_word_suffix: "</w>" } }, "end_of_word_suffix"],
    [{ model: { type: "BPE", vocab: { a: 0 }, merges: ["a b"] } }, 'the merge "a b"'],
    [{ model: { type: "Unigram", vocab: [["a", "b"]] } }, "model.vocab.0.1"],
    [{ model: { type: "Unigram", vocab: [] } }, "no pieces"],
    [{ normalizer: { type: "Precompiled", precompiled_charsmap: "AAAA" } }, "rules are damaged"],
    [{ model: undefined }, '"model" is missing'],
  ])("refuses %j", (change, message) => {
    const { status, stderr } = segment("import", changed("bpe.json", change), "-o", file("no"));
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

it.each([
  ["bpe.json", -9, "cut short"],
  ["bpe.model", -3, "cut short"],
  ["bpe.model", 1001, "cut short"],
  ["bpe.model", 0, "neither"],
  ["bpe", undefined, "neither"],
  ["zul.txt", undefined, "neither"],
])("refuses to import %s up to byte %s", (name, end, message) => {
  const path = file("broken", readFileSync(file(name)).subarray(0, end));
  const { status, stderr } = segment("import", path, "-o", file("no"));
  expect([status, stderr]).toEqual([2, expect.stringMatching(`^izwi: .*broken: .*${message}`)]);
});
