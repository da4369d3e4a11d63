import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../core/random.ts";
import { JUMP_AT, JUMPS, Jumps, STILL } from "./jumps.ts";
import { Trellis } from "./trellis.ts";

const ROWS = 3;

/** Uses one trellis throughout, as training does, so that whatever a pair leaves behind would show. */
const trellis = new Trellis();

function randomPair(seed: number, columns: number, positions: number, slotsInColumn: number) {
  const random = seededRandom(seed);
  const jumps = new Jumps(ROWS);
  for (let at = 0; at < jumps.weights.length; at++) jumps.weights[at] = 0.01 + random();
  trellis.reset(columns, positions, columns * positions);
  let slot = 0;
  for (let column = 0; column < columns; column++) {
    for (let position = 0; position < positions; position++) {
      if (random() > slotsInColumn / positions) continue;
      trellis.slotPositions[slot] = position;
      trellis.emissions[slot++] = 0.001 + random() ** 3;
    }
    trellis.columnStarts[column + 1] = slot;
    trellis.unlinked[column] = 0.001 + random() / 10;
    trellis.jumpRows[column + 1] = JUMPS * Math.floor(ROWS * random());
  }
  return { jumps, slots: slot };
}

/** Sums over every alignment, one at a time. */
function bruteForce({ weights }: Jumps, slots: number) {
  const { columns, positions, columnStarts, slotPositions, emissions, unlinked, jumpRows } = trellis;
  const posteriors = new Float64Array(slots);
  const counts = new Float64Array(weights.length);
  let total = 0;
  const extend = (column: number, from: number, weight: number, links: number[][]) => {
    const jumpTo = (position: number) => jumpRows[column] + JUMP_AT[STILL + position - from];
    if (column === columns) {
      const whole = weight * weights[jumpTo(positions)];
      total += whole;
      for (const [slot, jump] of links) {
        posteriors[slot] += whole;
        counts[jump] += whole;
      }
      return;
    }
    extend(column + 1, from, weight * unlinked[column], links);
    for (let slot = columnStarts[column]; slot < columnStarts[column + 1]; slot++) {
      const jump = jumpTo(slotPositions[slot]);
      extend(column + 1, slotPositions[slot], weight * weights[jump] * emissions[slot], [...links, [slot, jump]]);
    }
  };
  extend(0, -1, 1, []);
  return { posteriors: posteriors.map((mass) => mass / total), counts: counts.map((mass) => mass / total) };
}

const gap = (wanted: Float64Array, found: Float64Array) =>
  wanted.reduce((most, value, at) => Math.max(most, Math.abs(value - found[at])), 0);

const pairs = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 30 }));

test.each([
  [0, 1e-12],
  [1e-5, 0.01],
])("with a beam of %d, posteriors and jump counts are those of a sum over all alignments", (beam, tolerance) => {
  fc.assert(
    fc.property(pairs, ([seed, columns, positions]) => {
      const { jumps, slots } = randomPair(seed, columns, positions, 3);
      const wanted = bruteForce(jumps, slots);
      trellis.inferInOrder(jumps, beam);
      expect(gap(wanted.posteriors, trellis.posteriors)).toBeLessThan(tolerance);
      expect(gap(wanted.counts, jumps.counts)).toBeLessThan(tolerance);
    }),
    { seed: 1 },
  );
});

test("on a long line no token has more than one link, even if no state is in the beam", () => {
  for (const infer of [(jumps: Jumps) => trellis.inferInOrder(jumps, 0.02), () => trellis.inferAlone()]) {
    infer(randomPair(1, 1000, 1000, 500).jumps);
    for (let column = 0; column < 1000; column++) {
      const posteriors = trellis.posteriors.subarray(trellis.columnStarts[column], trellis.columnStarts[column + 1]);
      const links = posteriors.reduce((total, posterior) => total + posterior);
      expect(links >= 0 && links < 1 + 1e-9).toBe(true);
    }
  }
});
