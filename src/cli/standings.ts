// What `build` and `lm compare` both print.
import type { Findings, Standings } from "../pack/findings.ts";
import { count } from "../pack/format.ts";
import { standingsNotes, standingsRows } from "../pack/report/standings.ts";
import { joinLines } from "../text/lines.ts";
import { asTable } from "./terminal.ts";

export const textsHeading = ({ language, train, dev }: Pick<Findings, "language" | "train" | "dev">): string =>
  `${language.name}: trained on ${count(train.words)} words, measured on ${count(dev.words)} ${dev.heldOut ? "held-out" : "dev"} words\n`;

export const standingsText = (standings: Standings): string =>
  `Bits per character, the best on dev first\n${asTable(standingsRows(standings))}${joinLines(standingsNotes(standings))}`;
