import { plainLine } from "../../text/clean.ts";
import { type Bitext, requireEqualSides } from "./bitext.ts";
import { stripMarkup } from "./markup.ts";
import { countReasons, type Sifted, sift } from "./sift.ts";

export const CLEAN_REASONS = ["empty", "duplicate"] as const;
export type CleanReason = (typeof CLEAN_REASONS)[number];

export interface CleanedBitext extends Sifted<CleanReason> {
  /** Pairs read; pairs that had markup; pairs dropped for each reason; pairs left. */
  counts: Record<"read" | "markup" | CleanReason | "kept", number>;
}

/** The quick steps: removes markup, puts text in NFC with single spaces, and drops repeated and half-empty pairs. */
export function cleanBitext(raw: Bitext, { keepDuplicates = false } = {}): CleanedBitext {
  requireEqualSides(raw);
  const withMarkup = new Set<number>();
  const [source, target] = [raw.source, raw.target].map((side) =>
    side.map((line, index) => {
      const bare = stripMarkup(line);
      if (bare !== line) withMarkup.add(index);
      return plainLine(bare);
    }),
  );
  const seen = new Set<string>();
  const sifted = sift<CleanReason>({ source, target }, (source, target) => {
    if (source === "" || target === "") return "empty";
    const { size } = seen;
    return !keepDuplicates && seen.add(`${source}\t${target}`).size === size ? "duplicate" : undefined;
  });
  const dropped = countReasons(CLEAN_REASONS, sifted.dropped);
  return {
    ...sifted,
    counts: { read: source.length, markup: withMarkup.size, ...dropped, kept: sifted.bitext.source.length },
  };
}
