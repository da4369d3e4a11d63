import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance } from "../../learn/edit-script.ts";
import { BeamDistance } from "./beam-distance.ts";

const words = (maxLength: number) => fc.int32Array({ min: 1, max: 4, minLength: 1, maxLength, size: "max" });

function measured(hypothesis: Int32Array, reference: Int32Array) {
  const beam = new BeamDistance();
  beam.reset(hypothesis.length, reference);
  return { beam, distance: beam.measure(hypothesis, 0) };
}

test("within the beam, it is the edit distance", () => {
  fc.assert(
    fc.property(words(24), words(24), (hypothesis, reference) => {
      expect(measured(hypothesis, reference).distance).toBe(editDistance(hypothesis, reference));
    }),
  );
});

test("pricing a changed stretch equals measuring afresh", () => {
  fc.assert(
    fc.property(words(150), words(150), fc.nat(), fc.nat(), (hypothesis, reference, first, second) => {
      const start = first % hypothesis.length;
      const stop = start + 1 + (second % (hypothesis.length - start));
      const changed = hypothesis.slice();
      changed.subarray(start, stop).reverse();
      const { beam } = measured(hypothesis, reference);
      beam.measureBackward(hypothesis);
      const { distance } = measured(changed, reference);
      expect(beam.measureChange(changed, start, stop)).toBe(distance);
      expect(beam.measure(changed, start)).toBe(distance);
    }),
  );
});
