import type { Command } from "commander";
import { readModel } from "../node/models.ts";
import { count } from "../pack/format.ts";
import { loadAnySegmenterIn } from "../pack/kinds.ts";
import { type Listing, listSegmenter } from "../segment/listing.ts";
import { jsonOption, modelOption, wholeNumber } from "./options.ts";
import { asJson, asTable, emit } from "./terminal.ts";

const DEFAULT_TOP = 12;
const STEMS_SHOWN = 3;

export function defineShow(command: Command): void {
  command
    .command("show")
    .description("list the morphs, signatures or slots that a model has learned")
    .addOption(modelOption())
    .option("--top <n>", `how many, or how many in each slot (default: ${DEFAULT_TOP}; all with --json)`, wholeNumber)
    .addOption(jsonOption())
    .action(
      async ({
        model,
        json,
        top = json ? undefined : DEFAULT_TOP,
      }: {
        model: string;
        json?: boolean;
        top?: number;
      }) => {
        const listing = await readModel(model, (stored) => listSegmenter(loadAnySegmenterIn(stored), top));
        await emit(json ? asJson(listing) : tableOf(listing));
      },
    );
}

function tableOf(listing: Listing): string {
  switch (listing.kind) {
    case "morfessor":
      return asTable([
        ["morph", "count"],
        ...listing.morphs.map((entry) => [entry.morph, count(Math.round(entry.count))]),
      ]);
    case "signatures": {
      const rows = listing.signatures.map(({ side, affixes, stems, layer, robustness }) => [
        side,
        affixes.map((affix) => affix || "∅").join(" "),
        stems.slice(0, STEMS_SHOWN).join(" "),
        ...[stems.length, layer, robustness].map((figure) => count(figure)),
      ]);
      return asTable([["side", "affixes", "first stems", "stems", "layer", "robustness"], ...rows], 3);
    }
    case "slots": {
      const rows = listing.slots.map(({ name, repeats, morphs }) => [
        repeats ? `${name}*` : name,
        morphs.map(({ morph }) => morph).join(" "),
      ]);
      return asTable([["slot (* repeats)", "commonest morphs"], ...rows], 2);
    }
  }
}
