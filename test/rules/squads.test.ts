import fc from "fast-check";
import { expect, test } from "vitest";
import { numbered, shareOut } from "../../src/rules/squads.ts";

test.each([
  [["Rat"], ["Rat"]],
  [
    ["Rat", "Rat", "Rat"],
    ["Rat 1", "Rat 2", "Rat 3"],
  ],
  [
    ["Rat 1", "Rat 3", "Rat", "Rat 3"],
    ["Rat 1", "Rat 3", "Rat 4", "Rat 5"],
  ],
  [
    ["Rat (1)", "Rat (1)", "Whiskers"],
    ["Rat (1)", "Rat 2", "Whiskers"],
  ],
  [
    ["Unit 731", "Unit 731", "Unit 731 1"],
    ["Unit 731 2", "Unit 731 3", "Unit 731 1"],
  ],
])("the tokens %j are named %j", (names, expected) => {
  expect(numbered(names, "Unit 731")).toEqual(expected);
});

test("numbering leaves no two names alike, and a second time changes nothing", () => {
  const names = fc.array(fc.constantFrom("Rat", "Rat 1", "Rat 2", "Rat (2)", "Bat", "Bat 9"), { maxLength: 12 });
  const holds = (given) => {
    const once = numbered(given);
    expect([new Set(once).size, numbered(once)]).toEqual([given.length, once]);
  };
  fc.assert(fc.property(names, holds), { seed: 14 });
});

test("attackers take the nearer target, as far as even shares allow", () => {
  expect(
    shareOut([
      [5, 30],
      [30, 5],
      [10, 25],
      [15, 20],
    ]),
  ).toEqual([0, 1, 0, 1]);
  expect(shareOut([[10, 5, 20]])).toEqual([1]);
});

test("shares are even, and no two attackers would be nearer in all if they swapped", () => {
  const tables = fc
    .integer({ min: 1, max: 5 })
    .chain((targets) =>
      fc.array(fc.array(fc.nat(60), { minLength: targets, maxLength: targets }), { minLength: 1, maxLength: 12 }),
    );
  const holds = (distances) => {
    const chosen = shareOut(distances);
    const counts = distances[0].map((_, target) => chosen.filter((each) => each === target).length);
    expect([Math.max(...counts) - Math.min(...counts) <= 1, chosen.includes(-1)]).toEqual([true, false]);
    for (const [one, mine] of chosen.entries())
      for (const [other, theirs] of chosen.entries())
        expect(distances[one][mine] + distances[other][theirs]).toBeLessThanOrEqual(
          distances[one][theirs] + distances[other][mine],
        );
  };
  fc.assert(fc.property(tables, holds), { seed: 14, numRuns: 200 });
});
