import { expect, test } from "vitest";
import { inFeet } from "../../src/rules/distance.ts";
import { reachOf } from "../../src/rules/weapon.ts";

test.each([
  [9, "m", 30],
  [0.1 + 0.2 + 2.7, " Metres ", 10],
  [3, "mètres", 10],
  [5 / 3, "yd.", 5],
  [2, "yards", 6],
  [1.5, "km", 5000],
  [1, "mi", 5280],
  [6, "sq", 30],
  [30, "ft", 30],
  [30, "", 30],
  [30, "cubits", 30],
])("%f in a scene of %j is %i ft", (distance, units, feet) => {
  expect(inFeet(distance, units)).toBe(feet);
});

test.each([
  ["melee", 10, "melee"],
  ["ranged", 0, "ranged"],
  ["power", 0, "melee"],
  ["power", 5, "melee"],
  ["power", 10, "ranged"],
])("a %s weapon with a range of %i is %s", (kind, range, reach) => {
  expect(reachOf({ kind, range })).toBe(reach);
});
