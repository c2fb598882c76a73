import { describe, expect, test } from "vitest";
import { ARMOR_CLASSES, suitOf } from "../../src/rules/armor.ts";
import { defenseOf, derivedOf, isProficientIn, PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { misfitOf, workingMods } from "../../src/rules/mods.ts";
import { addStacks, isCounted, stacksBetween, stacksOf, STATUSES } from "../../src/rules/statuses.ts";
import { isOneOf } from "../../src/rules/tables.ts";

const derived = ({ dexterity = 0, proficient = true, bonuses, ...rest }, rules) => {
  const creature = {
    ...PLAIN_CREATURE,
    abilities: { ...PLAIN_CREATURE.abilities, dex: dexterity },
    bonuses: { ...PLAIN_CREATURE.bonuses, ...bonuses },
    ...(!proficient && { armorProficiencies: new Set() }),
    ...rest,
  };
  const { evasion, grade, speed } = derivedOf(creature, { ...STANDARD_RULES, ...rules });
  return [evasion, grade, speed];
};
const totals = (...args) => derived(...args).map(({ total }) => total);

describe("Armor classes", () => {
  test("have the given baselines", () => {
    const row = ({ grade, evasion, slots, noisy, powered }) => [
      grade,
      evasion,
      slots.elemental,
      slots.utility,
      noisy,
      powered,
    ];
    expect(ARMOR_CLASSES.map((name) => [name, ...row(suitOf({ class: name, powered: true }))])).toEqual([
      ["unarmored", 0, 6, 0, 0, false, false],
      ["light", 2, 4, 2, 2, false, false],
      ["medium", 3, 3, 3, 4, false, false],
      ["heavy", 5, 2, 5, 3, true, true],
      ["superheavy", 7, 1, 7, 3, true, true],
    ]);
  });

  test("a suit's own values replace them, even at 0", () => {
    const suit = suitOf({ class: "heavy", grade: 0, evasion: null, slots: { elemental: 1, utility: 0 } });
    expect(suit).toEqual({
      class: "heavy",
      grade: 0,
      evasion: 2,
      slots: { elemental: 1, utility: 0 },
      noisy: true,
      powered: false,
    });
  });

  test.each([
    [{ class: "superheavy" }, true, [9, 7, 30]],
    [{ class: "superheavy" }, false, [7, 7, 25]],
    [{ class: "superheavy", powered: true }, false, [7, 7, 30]],
    [{ class: "heavy" }, false, [10, 5, 30]],
  ])("%j, proficient %s, gives Evasion, grade and speed %j", (spec, proficient, expected) => {
    expect(totals({ suit: suitOf(spec), proficient })).toEqual(expected);
  });
});

describe("A creature's values", () => {
  test("name each term that counts", () => {
    const creature = {
      dexterity: 2,
      suit: suitOf({ class: "superheavy" }),
      proficient: false,
      bonuses: { evasion: 1, grade: 2, speed: 10 },
    };
    const said = (found) =>
      Object.values(found).map(
        ({ total, terms }) => `${terms.map(({ source, value }) => `${source} ${value}`).join(", ")} = ${total}`,
      );
    expect(said(derived({ ...creature, stacks: stacksOf({ stunned: 3, corroding: 4, chilled: 2 }) }))).toEqual([
      "base 8, dexterity 2, armor 1, untrained -2, bonus 1, stunned -3 = 7",
      "armor 7, bonus 2, corroding -4 = 5",
      "base 30, untrained -5, bonus 10, chilled -10 = 25",
    ]);
    expect(said(derived({}))).toEqual(["base 8, armor 6 = 14", "armor 0 = 0", "base 30 = 30"]);
  });

  test("follow the house rules; grade and speed stop at 0, and Evasion does not", () => {
    const stacks = stacksOf({ stunned: 2, corroding: 2, chilled: 2 });
    const suit = suitOf({ class: "heavy" });
    expect(totals({ stacks, suit }, { evasionBase: 10, perStack: { stunned: 2, corroding: 2, chilled: 10 } })).toEqual([
      8, 1, 10,
    ]);
    expect(totals({ stacks, suit }, { perStack: { stunned: 9, corroding: 9, chilled: 99 } })).toEqual([-8, 0, 0]);
  });
});

test("a creature's defense has its Toughness with bonuses, not below 0, and only true damage types", () => {
  const creature = { ...PLAIN_CREATURE, toughness: 2, flammability: "very", resist: new Set(["fire", "lava"]) };
  const withBonus = (toughness) => ({ ...creature, bonuses: { ...creature.bonuses, toughness } });
  expect(defenseOf(withBonus(1), STANDARD_RULES)).toEqual({
    evasion: 14,
    grade: 0,
    toughness: 3,
    flammability: "very",
    wards: [],
    resist: ["fire"],
    immune: [],
    vulnerable: [],
  });
  expect(derivedOf(withBonus(-5), STANDARD_RULES).toughness).toEqual({
    total: 0,
    terms: [
      { source: "base", value: 2 },
      { source: "bonus", value: -5 },
    ],
  });
});

test("everyone is proficient in no armor", () => {
  const untrained = { ...PLAIN_CREATURE, armorProficiencies: new Set() };
  expect(["unarmored", "light"].map((armorClass) => isProficientIn(armorClass, untrained))).toEqual([true, false]);
});

describe("Mods", () => {
  const ward = (element) => ({ slot: "elemental", element });
  const utility = { slot: "utility", element: "" };
  const slots = { elemental: 2, utility: 1 };

  test("need a free slot of their kind, and an element that the suit has not got", () => {
    const working = [ward("fire"), utility];
    expect([ward("cold"), ward("fire"), ward(""), utility].map((mod) => misfitOf(mod, working, slots))).toEqual([
      null,
      "sameElement",
      "noElement",
      "noSlot",
    ]);
    expect(misfitOf(ward("cold"), [ward("fire"), ward("cold")], { elemental: 5 })).toBe("sameElement");
  });

  test("fitted first keep their place in a smaller suit", () => {
    expect(workingMods([utility, ward("fire"), utility, ward("cold"), ward("acid")], slots)).toEqual([
      utility,
      ward("fire"),
      ward("cold"),
    ]);
  });
});

describe("Statuses", () => {
  test("Burning does not stack, the others have no cap, and none goes below 0", () => {
    const stacks = addStacks(stacksOf({ burning: 1, chilled: 99, stunned: 1 }), {
      burning: 1,
      chilled: 2,
      stunned: -3,
    });
    expect(stacks).toEqual({ burning: 1, chilled: 101, distracted: 0, corroding: 0, stunned: 0 });
  });

  test("all but Burning show a count", () => {
    expect(STATUSES.filter((status) => !isCounted(status))).toEqual(["burning"]);
    expect([isOneOf(STATUSES, "chilled"), isOneOf(STATUSES, "toString")]).toEqual([true, false]);
  });

  test("the difference of two sets names only what moved", () => {
    expect(
      stacksBetween(stacksOf({ chilled: 3, burning: 1 }), stacksOf({ chilled: 1, burning: 1, stunned: 2 })),
    ).toEqual({ chilled: -2, stunned: 2 });
  });
});
