import fc from "fast-check";
import { expect, test } from "vitest";
import { Cleaner, splitLines } from "./clean.ts";
import { languageProfile } from "./language.ts";

async function cleaned(code, text) {
  const lines = [];
  for await (const batch of new Cleaner(languageProfile(code)).clean(text)) lines.push(...batch);
  return lines;
}

test.each([
  ["zul", "ngo - 2018 u- Kavanaugh ka -1976 ezingama- 40 ye - ANC", "ngo-2018 u-Kavanaugh ka-1976 ezingama-40 ye-ANC"],
  ["zul", "\u001b[32mngakho- ke\u001b[0m", "ngakho-ke"],
  ["kik", "\ufeff Mûndû\u00a0 wa itu\u0303ūra- in\u00adí ", "Mũndũ wa itũũra-inĩ"],
])("%s: %s becomes %s", async (code, line, expected) => {
  expect(await cleaned(code, [line])).toEqual([expected]);
});

test.each([
  ["zul", "abafundi - bathi le - yinhle 3 - 1 amaphuzu -5 👨‍🎨"],
  ["fin", "maa- ja metsätalous"],
  ["swa", "ng’ombe mkuu"],
])("%s: %s is left alone", async (code, line) => {
  expect(await cleaned(code, [line])).toEqual([line]);
});

test("a split deals out every line once, in order", () => {
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 200 }), fc.nat(), (length, seed) => {
      const lines = Array.from({ length }, (_, index) => String(index).padStart(3));
      const { train, dev, test } = splitLines(lines, { train: 8, dev: 1, test: 1 }, seed);
      expect([...train, ...dev, ...test].sort()).toEqual(lines);
      expect(train).toEqual(train.toSorted());
      expect(dev).toHaveLength(Math.max(1, Math.round(length / 10)));
    }),
  );
});
