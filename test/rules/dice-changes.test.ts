import fc from "fast-check";
import { expect, test } from "vitest";
import { oddsOf } from "../../src/odds/odds.ts";
import { resolveAttack } from "../../src/rules/attack.ts";
import { PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { eachDie, formatFormula } from "../../src/rules/dice.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { attackOf } from "../../src/rules/rolls.ts";
import { sum } from "../../src/rules/tables.ts";
import { BARE, check, whole } from "./support.ts";

function attackWith(dice, bonuses, more = {}, creature = {}) {
  const parts = [dice].flat().map((each) => ({ dice: each, type: "piercing" }));
  const weapon = { kind: "ranged", parts, ability: "dex", proficient: false, attackBonus: 0, leastFlammability: "" };
  const wielder = { ...PLAIN_CREATURE, ...creature, bonuses: { ...PLAIN_CREATURE.bonuses, ...bonuses } };
  return attackOf({ ...weapon, ...more }, wielder, {}, STANDARD_RULES);
}
const formulas = (...given) => attackWith(...given).parts.map(formatFormula);

test.each([
  ["4d4", { fuse: true }, "2d8", ["fuse"]],
  ["3d4 + 1", { fuse: true }, "1d8 + 1d4 + 1", ["fuse"]],
  ["1d6 + 1d6", { fuse: true }, "1d12", ["fuse"]],
  ["2d8", { fuse: true }, "2d8", undefined],
  ["1d4 + 1d6", { fuse: true }, "1d4 + 1d6", undefined],
  ["2d6 + 1d10", { grow: true }, "2d8 + 1d12", ["grow"]],
  ["1d12 + 1d20", { grow: true }, "1d12 + 1d20", undefined],
  ["4d4", { fuse: true, grow: true }, "2d10", ["fuse", "grow"]],
  ["2d6", { fuse: true, grow: true }, "1d12", ["fuse"]],
])("%s with %o is %s, and names only what changed it", (dice, bonuses, changed, named) => {
  expect([formulas(dice, bonuses), attackWith(dice, bonuses).diceChanges]).toEqual([[changed], named]);
});

test("only the first part changes, with the dice that a rank joins to it", () => {
  expect(formulas(["2d4", "2d4"], { grow: true }, {}, { extraDamage: ["1d8"] })).toEqual(["2d6 + 1d10", "2d4"]);
});

test.each(["blast", "cone", "line"])("none of the three works on a %s", (shape) => {
  const all = { fuse: true, grow: true, keen: true };
  expect(attackWith("4d4", all, { [shape]: 10 })).toEqual(attackWith("4d4", {}, { [shape]: 10 }));
});

test("Fuse keeps the highest roll, and leaves no pair of the dice that it was given up to d6", () => {
  const terms = fc.array(fc.tuple(whole(1, 5), fc.constantFrom(4, 6, 10)), { minLength: 1, maxLength: 4 });
  check(terms, (given) => {
    const dice = given.map(([count, faces]) => `${count}d${faces}`).join(" + ");
    const [plain, fused] = [{}, { fuse: true }].map((bonuses) => eachDie(attackWith(dice, bonuses).parts[0].dice));
    expect(sum(fused)).toBe(sum(plain));
    for (const small of [4, 6]) expect(fused.filter((faces) => faces === small).length).toBeLessThan(2);
  });
});

test("a Keen 19 is a critical only if it hits, or if a GM rules that it does", () => {
  const outcome = (bonuses, natural, evasion, ruling) =>
    resolveAttack(
      attackWith("1d6", bonuses),
      { attack: [natural], damage: [[3, 3]] },
      { defense: { ...BARE, evasion }, cover: "none", ignition: null },
      STANDARD_RULES,
      ruling,
    ).outcome;
  const keen = { keen: true };
  expect([outcome(keen, 19, 19), outcome(keen, 19, 20), outcome(keen, 18, 10), outcome({}, 19, 10)]).toEqual([
    "critical",
    "miss",
    "hit",
    "hit",
  ]);
  expect(outcome(keen, 19, 20, { verdict: "hit" })).toBe("critical");
});

test("Keen doubles the chance of a critical, and never changes the chance to hit", () => {
  check(whole(2, 25), (evasion) => {
    const target = { defense: { ...BARE, evasion }, cover: "none", health: 9 };
    const [plain, keen] = [{}, { keen: true }].map((each) => oddsOf(attackWith("1d6", each), target, STANDARD_RULES));
    expect(keen.hit).toBeCloseTo(plain.hit, 12);
    expect(keen.critical).toBe(evasion <= 19 ? 0.1 : 0.05);
  });
});
