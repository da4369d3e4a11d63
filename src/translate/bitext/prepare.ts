// From raw documents or pairs to a bitext that is fit to train on.
import { checkpoint, type Job } from "../../core/job.ts";
import { plainLine } from "../../text/clean.ts";
import { type LanguageProfile, languageProfile } from "../../text/language.ts";
import { Orthography } from "../../text/orthography.ts";
import { sentencesOf } from "../../text/sentences.ts";
import { Tokenizer } from "../../text/tokens.ts";
import { alignedText, alignSentences, type Bead, type DocumentPair, isGap } from "./align.ts";
import type { Bitext } from "./bitext.ts";
import { CLEAN_REASONS, cleanBitext } from "./clean.ts";
import { FILTER_REASONS, type FilterOptions, filterBitext } from "./filter.ts";
import { stripMarkup } from "./markup.ts";
import { countReasons, type DroppedPair, type Sifted } from "./sift.ts";

export const SPLITS = ["none", "sentences", "clauses"] as const;
export type Split = (typeof SPLITS)[number];
export const DROP_REASONS = ["unaligned", ...CLEAN_REASONS, ...FILTER_REASONS] as const;
export type DropReason = (typeof DROP_REASONS)[number];

export interface PrepareOptions extends FilterOptions {
  /** Where to cut lines: `clauses` also cuts at `;` and `:`. The default is `sentences` for documents, else `none`. */
  split?: Split;
  /** That only a blank line ends a document's paragraph. */
  wrapped?: boolean;
}

export interface PreparedBitext extends Sifted<DropReason> {
  /** What was dropped for each reason, and the pairs left. `unaligned` counts sentences, the others pairs. */
  counts: Record<DropReason | "kept", number>;
}

/** Cleans and filters pairs. If they are to be split, a pair is replaced by its parts where all of those align. */
export async function prepareBitext(raw: Bitext, options: PrepareOptions & Job = {}): Promise<PreparedBitext> {
  if ((options.split ?? "none") === "none") return finish(raw, [], options);
  const { bitext, dropped } = cleanBitext(raw, { keepDuplicates: true });
  const pairs = bitext.source.map((source, index) => ({ source: [source], target: [bitext.target[index]] }));
  const documents = await splitDocuments(pairs, options);
  const parts = (await alignSentences(documents, options)).map((beads, index) =>
    beads.length < 2 || beads.some(isGap) ? pairs[index] : alignedText(documents[index], beads),
  );
  return finish(joined(parts), dropped, options);
}

/** Takes the lines of documents and of their translations, and splits, aligns, cleans and filters them. */
export async function prepareDocuments(
  raw: readonly DocumentPair[],
  options: PrepareOptions & Job = {},
): Promise<PreparedBitext> {
  const documents = await splitDocuments(raw, options);
  const alignments = await alignSentences(documents, options);
  const unaligned = alignments.flatMap((beads, index) =>
    beads.filter(isGap).map((gap) => dropGap(documents[index], gap)),
  );
  return finish(joined(alignments.map((beads, index) => alignedText(documents[index], beads))), unaligned, options);
}

/** Each document's lines as its sentences, without markup. */
export async function splitDocuments(
  documents: readonly DocumentPair[],
  options: PrepareOptions & Job = {},
): Promise<DocumentPair[]> {
  const [ofSource, ofTarget] = [options.sourceProfile, options.targetProfile].map((profile) =>
    splitter(profile, options),
  );
  const split: DocumentPair[] = [];
  for (const document of documents) {
    await checkpoint(options, "splitting sentences", split.length, documents.length);
    split.push({ ...document, source: ofSource(document.source), target: ofTarget(document.target) });
  }
  return split;
}

function splitter(profile: LanguageProfile | undefined, { split = "sentences", wrapped }: PrepareOptions) {
  const tokenizer = new Tokenizer(profile ?? languageProfile());
  const cut = (line: string) =>
    split === "none"
      ? [line]
      : Array.from(sentencesOf(line, tokenizer, { clauses: split === "clauses" }), ({ text }) => text);
  return (lines: readonly string[]) => {
    const paragraphs = stripMarkup(lines.join("\n")).split(wrapped ? /\n\s*\n/ : "\n");
    return paragraphs.map(plainLine).filter(Boolean).flatMap(cut);
  };
}

const joined = (parts: readonly Bitext[]): Bitext => ({
  source: parts.flatMap(({ source }) => source),
  target: parts.flatMap(({ target }) => target),
});

const dropGap = ({ source, target }: DocumentPair, gap: Bead): DroppedPair<DropReason> => ({
  reason: "unaligned",
  source: source[gap.source[0]] ?? "",
  target: target[gap.target[0]] ?? "",
});

async function finish(pairs: Bitext, before: DroppedPair<DropReason>[], options: PrepareOptions & Job) {
  const folded = {
    source: fold(pairs.source, options.sourceProfile),
    target: fold(pairs.target, options.targetProfile),
  };
  const cleaned = cleanBitext(folded, { keepDuplicates: options.keep?.includes("duplicate") });
  const { bitext, ...filtered } = await filterBitext(cleaned.bitext, options);
  const dropped = [...before, ...cleaned.dropped, ...filtered.dropped];
  return { bitext, dropped, counts: { ...countReasons(DROP_REASONS, dropped), kept: bitext.source.length } };
}

/** Puts a language's own letters for those typed in their place. */
function fold(lines: string[], profile: LanguageProfile | undefined): string[] {
  if (!profile) return lines;
  const orthography = new Orthography(profile);
  return lines.map((line) => orthography.foldVariants(line.normalize()));
}
