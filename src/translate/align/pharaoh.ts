// The Pharaoh format: a line for each pair, with links such as 0-1 between spaces.
import { IzwiError } from "../../core/errors.ts";
import type { Job } from "../../core/job.ts";
import { type AlignmentScores, type GoldLinks, scoreAlignment } from "../../metrics/alignment.ts";
import { normalWords } from "../../text/corpus.ts";
import { nameOf, readLines, type Text } from "../../text/lines.ts";
import type { Links } from "./links.ts";

/** A line for each pair, without its end. */
export function pharaohLines({ starts, sources, targets }: Links): string[] {
  return Array.from({ length: starts.length - 1 }, (_, pair) => {
    const links: string[] = [];
    for (let link = starts[pair]; link < starts[pair + 1]; link++) links.push(`${sources[link]}-${targets[link]}`);
    return links.join(" ");
  });
}

export interface EvaluateLinksOptions {
  /** Whether the gold counts positions from 1. */
  oneBased?: boolean;
}

/** Scores links in the Pharaoh format. The gold marks possible links as `0?1` or `0p1`, and may cover only the first pairs. */
export async function evaluateLinks(
  guess: Text,
  gold: Text,
  options: EvaluateLinksOptions & Job = {},
): Promise<AlignmentScores> {
  const file = nameOf(gold);
  const wanted = await readLinks(gold, options.oneBased ? 1 : 0);
  // Empty lines at the end are more likely a slip than pairs with no links.
  wanted.length = wanted.findLastIndex(({ possible }) => possible.size > 0) + 1;
  if (wanted.length === 0)
    throw new IzwiError("the gold has no links; give a line such as 0-0 1-2 for each pair", { file });
  const guessed = await readLinks(guess, 0);
  if (guessed.length < wanted.length) {
    throw new IzwiError(
      `the gold has ${wanted.length} lines and ${nameOf(guess) ?? "the guess"} only ${guessed.length}; give links for every pair of the gold`,
      { file },
    );
  }
  if (!options.oneBased && !wanted.some(({ possible }) => [...possible].some((link) => /^0-|-0$/.test(link)))) {
    options.onWarning?.("no gold link has position 0; if the gold counts from 1, give --one-based");
  }
  return scoreAlignment(
    guessed.map(({ possible }) => possible),
    wanted,
  );
}

async function readLinks(text: Text, origin: number): Promise<GoldLinks[]> {
  return (await readLines(text)).map((line, index) => {
    const links = { sure: new Set<string>(), possible: new Set<string>() };
    for (const written of normalWords(line)) {
      const [, source, kind, target] = /^(\d+)([-?pP])(\d+)$/.exec(written) ?? [];
      if (kind === undefined || Math.min(Number(source), Number(target)) < origin) {
        throw new IzwiError(
          `"${written.slice(0, 40)}" is not a link; write two positions from ${origin}, as 1-2 if sure and 1?2 or 1p2 if possible`,
          { file: nameOf(text), line: index + 1 },
        );
      }
      const link = `${Number(source) - origin}-${Number(target) - origin}`;
      links.possible.add(link);
      if (kind === "-") links.sure.add(link);
    }
    return links;
  });
}
