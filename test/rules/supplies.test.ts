import { expect, test } from "vitest";
import {
  afterAttack,
  afterUse,
  attacksLeftWith,
  fittingStacks,
  loadedStack,
  shortageOf,
  stacksFired,
  usesAvailable,
  usesLeftOf,
} from "../../src/rules/supplies.ts";

const uses = (max = null, spent = 0, recovery = "never") => ({ max, spent, recovery });
const burst = {
  kind: "ranged",
  action: "attack",
  quantity: 1,
  uses: uses(),
  ammo: { kind: "Shell", perAttack: 3, loaded: "" },
};
const blade = { ...burst, kind: "melee" };
const stack = (id, quantity, price = 1, kind = "shell") => ({ id, system: { kind, price, quantity } });
/** Stacks whose ids start with the same letter hold the same rounds. */
const isLike = (one, other) => one.id[0] === other.id[0];
const medkit = (quantity, limit) => ({ type: "consumable", system: { ...blade, quantity, uses: limit } });

test("a weapon fires its own kind of rounds in any letter case, cheapest first", () => {
  const carried = [stack("ap", 5, 9), stack("cell", 5, 0, "cell"), stack("buck", 5)];
  expect(fittingStacks(burst, carried).map(({ id }) => id)).toEqual(["buck", "ap"]);
  expect(fittingStacks(blade, carried)).toEqual([]);
});

test("dearer rounds are fired only once they are loaded, even if the cheap ones have run out", () => {
  const fitting = [stack("buck", 0), stack("ap", 5, 9)];
  expect(loadedStack(burst, fitting, isLike).id).toBe("buck");
  expect(loadedStack({ ...burst, ammo: { ...burst.ammo, loaded: "ap" } }, fitting, isLike).id).toBe("ap");
  expect(loadedStack(burst, [], isLike)).toBeNull();
});

test("of rounds at one price, those that suffice for an attack are loaded, in however many stacks", () => {
  expect(loadedStack(burst, [stack("slug", 2), stack("b1", 2), stack("b2", 1)], isLike).id).toBe("b1");
});

test("an attack empties the chosen stack first, and takes the rest from the same rounds only", () => {
  const fitting = [stack("b1", 5), stack("slug", 5), stack("b2", 1)];
  expect(afterAttack(burst, stacksFired(fitting[2], fitting, isLike))).toEqual([
    { id: "b2", quantity: 0 },
    { id: "b1", quantity: 3 },
  ]);
});

test("the attacks left count all rounds that fit, but never mix two sorts in one attack", () => {
  const fitting = [stack("b1", 2), stack("b2", 2), stack("slug", 2), stack("ap", 6, 9)];
  expect([attacksLeftWith(burst, fitting, isLike), attacksLeftWith(blade, [], isLike)]).toEqual([3, null]);
});

test.each([
  [burst, null, 3, null],
  [burst, null, 2, "noAmmunition"],
  [burst, 0, 3, "noUses"],
  [{ ...burst, quantity: 0 }, null, 3, "noneLeft"],
  [blade, 1, 0, null],
])("weapon %# is short of what the rule says", (system, left, rounds, shortage) => {
  expect(shortageOf({ type: "weapon", system }, left, rounds)).toBe(shortage);
});

test("each consumable of a stack has all its uses, and is gone with its last", () => {
  expect([usesLeftOf(medkit(2, uses())), usesLeftOf(medkit(2, uses(3, 1)))]).toEqual([2, 5]);
  expect(afterUse(medkit(2, uses(3, 1)), false)).toEqual({ uses: { spent: 2 } });
  expect(afterUse(medkit(2, uses(3, 2)), false)).toEqual({ quantity: 1, uses: { spent: 0 } });
});

test("uses that come back each round are counted only in combat", () => {
  const dodge = { type: "feature", system: { uses: uses(2, 1, "round") } };
  expect([usesAvailable(dodge, true), afterUse(dodge, true)]).toEqual([1, { uses: { spent: 2 } }]);
  expect([usesAvailable(dodge, false), afterUse(dodge, false)]).toEqual([null, null]);
});
