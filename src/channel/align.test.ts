import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance } from "../learn/edit-script.ts";
import { slipsBetween } from "./align.ts";

test("the slips are the fewest, and undoing them gives what was meant", () => {
  const word = fc.stringMatching(/^[abc]{0,12}$/);
  fc.assert(
    fc.property(word, word, (meant, typed) => {
      const slips = slipsBetween(meant, typed, 12)?.flat() ?? [];
      expect(slips).toHaveLength(editDistance(meant, typed));
      const undone = slips.reduceRight(
        (text, slip) => text.slice(0, slip.at) + slip.meant + text.slice(slip.at + slip.typed.length),
        typed,
      );
      expect(undone).toBe(meant);
    }),
  );
});

test("neighbouring slips make one run, and too many give no answer", () => {
  expect(slipsBetween("amanzi", "arnanzl", 3)?.map((run) => run.map(({ typed }) => typed).join(""))).toEqual([
    "rn",
    "l",
  ]);
  expect(slipsBetween("amanzi", "arnanzl", 2)).toBeUndefined();
});
