import { type Command, Option } from "commander";
import { readDocumentFiles } from "../node/bitext.ts";
import type { ReadOptions } from "../node/input.ts";
import { checkOutput } from "../node/output.ts";
import { joinLines } from "../text/lines.ts";
import { alignedText, alignSentences, type Bead, type DocumentPair } from "../translate/bitext/align.ts";
import { formatTsv } from "../translate/bitext/write.ts";
import { encodingOption, jsonOption, outputOption } from "./options.ts";
import { asJson, emit, withJob } from "./terminal.ts";

interface Flags extends ReadOptions {
  output?: string;
  text?: boolean;
  json?: boolean;
}

export function defineSentences(command: Command): void {
  command
    .command("sentences")
    .description("find which lines of a document and its translation go together, counted from 0")
    .argument("<source>", "a sentence a line; or a folder of such documents")
    .argument("<target>", "its translation; or a folder of as many, in the same order")
    .addOption(new Option("--text", "print the sentence pairs, not their line numbers").conflicts("json"))
    .addOption(jsonOption())
    .addOption(outputOption("the alignment"))
    .addOption(encodingOption())
    .action(async (source: string, target: string, flags: Flags) => {
      if (flags.output !== undefined) checkOutput(flags.output, [source, target]);
      const documents = await readDocumentFiles([source], [target], flags);
      const alignments = await withJob({}, (job) => alignSentences(documents, job));
      const rendered = alignments.map((beads, index) => render(documents[index], beads, documents.length > 1, flags));
      await emit(rendered, flags.output);
    });
}

function render(document: DocumentPair, beads: Bead[], isOneOfMany: boolean, flags: Flags): string {
  const name = isOneOfMany ? document.name : undefined;
  if (flags.text) return [...formatTsv(alignedText(document, beads))].join("");
  if (flags.json)
    return beads.map((bead) => asJson({ ...bead, score: +bead.score.toFixed(2), document: name })).join("");
  return joinLines(beads.map(({ source, target }) => [source, target, ...(name ? [name] : [])].join("\t")));
}
