import { describe, expect, test } from "vitest";
import { ARMOR_CLASSES, suitOf, UNARMORED } from "../../src/rules/armor.ts";
import { derivedOf } from "../../src/rules/creature.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { misfitOf, workingMods } from "../../src/rules/mods.ts";
import { addStacks, decayOf, stacksOf, TICKS } from "../../src/rules/statuses.ts";
import { isOneOf } from "../../src/rules/tables.ts";

const PLAIN = {
  dexterity: 0,
  speed: 30,
  suit: UNARMORED,
  proficient: true,
  stacks: stacksOf(),
  bonuses: { evasion: 0, grade: 0, speed: 0 },
};
const figures = (creature, rules) => derivedOf({ ...PLAIN, ...creature }, { ...STANDARD_RULES, ...rules });
const totals = (...args) => Object.values(figures(...args)).map(({ total }) => total);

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

  test("a suit's own figures replace them, even at 0", () => {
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

describe("A creature's figures", () => {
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
    expect(said(figures({ ...creature, stacks: stacksOf({ stunned: 3, corroding: 4, chilled: 2 }) }))).toEqual([
      "base 8, dexterity 2, armor 1, untrained -2, bonus 1, stunned -3 = 7",
      "armor 7, bonus 2, corroding -4 = 5",
      "base 30, untrained -5, bonus 10, chilled -10 = 25",
    ]);
    expect(said(figures({}))).toEqual(["base 8, armor 6 = 14", "armor 0 = 0", "base 30 = 30"]);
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

  test("each loses a stack at the end of a turn, but Burning", () => {
    const stacks = stacksOf({ burning: 1, chilled: 3, distracted: 1, corroding: 2, stunned: 4 });
    expect(decayOf(stacks, STANDARD_RULES.decay)).toEqual({ chilled: -1, distracted: -1, corroding: -1, stunned: -1 });
    expect(decayOf(stacksOf({ chilled: 1 }), stacksOf({ chilled: 2, stunned: 1 }))).toEqual({ chilled: -1 });
  });

  test("Burning ticks before Corroding", () => {
    expect(TICKS.map(({ status, type }) => `${STANDARD_RULES.tick[status]} ${type}`)).toEqual(["1d6 fire", "1d4 acid"]);
    expect([isOneOf(ARMOR_CLASSES, "light"), isOneOf(ARMOR_CLASSES, "toString")]).toEqual([true, false]);
  });
});
