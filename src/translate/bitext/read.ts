import { IzwiError, inFile } from "../../core/errors.ts";
import { checkpoint, type Job } from "../../core/job.ts";
import { joinLines, lineBatches, nameOf, type Text } from "../../text/lines.ts";
import { readParallel } from "../../text/parallel.ts";
import { type Bitext, type LanguagePair, onOneLine } from "./bitext.ts";
import type { TmxReader } from "./tmx.ts";
import { parseTsv } from "./tsv.ts";

/** Two texts that match line for line, or one in TSV or TMX. */
export type BitextInput = { source: Text; target: Text } | { bitext: Text };

const XML = /^\s*<(\?xml|tmx|!DOCTYPE tmx|!--.*-->\s*$)/;

/** Reads sentence pairs as they stand. The languages pick a TMX file's segments, or a TSV file's columns by its header. */
export async function readBitext(input: BitextInput, options: LanguagePair & Job = {}): Promise<Bitext> {
  if ("bitext" in input) return inFile(nameOf(input.bitext), () => readOneFile(input.bitext, options));
  const [source, target] = (await readParallel([input.source, input.target])).map((lines) => lines.map(onOneLine));
  return { source, target };
}

async function readOneFile(text: Text, options: LanguagePair & Job): Promise<Bitext> {
  const batches: string[][] = [];
  let tmx: TmxReader | undefined;
  let characters = 0;
  for await (const lines of lineBatches(text)) {
    if (characters === 0 && XML.test(lines.find((line) => line.trim()) ?? "")) {
      tmx = new (await import("./tmx.ts")).TmxReader();
    }
    if (tmx) tmx.write(joinLines(lines));
    else batches.push(lines);
    for (const line of lines) if (line.trim()) characters += line.length;
    await checkpoint(options, "reading", characters, Number.POSITIVE_INFINITY);
  }
  const bitext = tmx ? tmx.finish(options) : parseTsv(batches.flat(), options);
  if (bitext.source.length === 0) throw new IzwiError("there are no sentence pairs; give at least one");
  return bitext;
}
