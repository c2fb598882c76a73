import fc from "fast-check";
import { expect, test } from "vitest";
import { atLeast, certain, keptSum } from "../../src/odds/distribution.ts";
import { histogramOf } from "../../src/odds/histogram.ts";
import { sum } from "../../src/rules/tables.ts";

test("a small weapon has a bar for each amount, and a harmless one has none", () => {
  expect(histogramOf(keptSum([{ count: 1, faces: 4 }], 2)).map(({ from, chance }) => [from, chance])).toEqual([
    [1, 0],
    [2, 0],
    [3, 0.25],
    [4, 0.25],
  ]);
  expect(histogramOf(certain(0))).toEqual([]);
});

test("at most 50 bars hold all but a thousandth of the wounds", () => {
  const dice = fc.record({ count: fc.integer({ min: 1, max: 60 }), faces: fc.integer({ min: 1, max: 100 }) });
  const holds = (rolled, threshold) => {
    const chances = keptSum([rolled], threshold);
    const bars = histogramOf(chances);
    const shown = sum(bars.map(({ chance }) => chance));
    expect(bars.length).toBeLessThanOrEqual(50);
    expect(shown).toBeGreaterThanOrEqual(atLeast(chances, 1) * 0.999 - 1e-12);
    expect(shown).toBeLessThanOrEqual(atLeast(chances, 1) + 1e-12);
  };
  fc.assert(fc.property(dice, fc.nat(8), holds), { seed: 6 });
});
