import fc from "fast-check";
import { expect, it } from "vitest";
import { CONTEXTS, LENGTHS, Repeats } from "./repeats.ts";

/** Units 1 and 2 differ only in case, and 3 ends a word. */
const forms = Int32Array.of(-1, 2, 2, -3);

/** Each kind of context before a position, spelt out. */
function contextsAt(units, at) {
  const line = `^${units
    .slice(0, at)
    .map((unit) => "^aa."[unit])
    .join("")}`.replace(/.*\^/, "^");
  const [word, before] = [/[^.^]*$/.exec(line)[0], /(\^|[^.^]*\.)[^.^]*$/.exec(line)[0]];
  return [word, before, ...LENGTHS.map((length) => line.slice(-length))];
}

it("links each position to the latest with the same context, also after units are taken back", () => {
  const someUnits = fc.array(fc.constantFrom(0, 1, 1, 2, 3, 3), { maxLength: 22, size: "max" });
  fc.assert(
    fc.property(someUnits, someUnits, someUnits, (first, undone, second) => {
      const text = new Repeats(forms);
      text.append(Int32Array.from([...first, ...undone]));
      for (const _ of undone) text.pop();
      text.append(Int32Array.from(second));
      const all = [...first, ...second].map((_, at, units) => contextsAt(units, at));
      const expected = all.flatMap((contexts, at) =>
        contexts.map((context, kind) => all.slice(0, at).findLastIndex((earlier) => earlier[kind] === context)),
      );
      expect([...text.links.subarray(0, CONTEXTS * all.length)]).toEqual(expected);
    }),
  );
});
