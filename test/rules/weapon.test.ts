import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { couldShow, formatFormula, parseFormula, withValues } from "../../src/rules/dice.ts";
import { apOf, roman } from "../../src/rules/roman.ts";
import { damageOf, excessOf, partOf } from "../../src/rules/weapon.ts";
import { check, whole } from "./support.ts";

describe("A damage formula", () => {
  test.each([
    ["d10", "1d10"],
    ["2D6+1", "2d6 + 1"],
    [" 1d8 +  12 d 10 − 2 ", "1d8 + 12d10 - 2"],
    ["+3 + d4 – 1", "1d4 + 2"],
    ["-12", "-12"],
    ["  ", "0"],
    ["200d100 + 999", "200d100 + 999"],
    ["1d4 - 999", "1d4 - 999"],
  ])("%j is %s", (text, written) => {
    expect(formatFormula(parseFormula(text))).toBe(written);
  });

  test.each([
    ...["2x6", "1d6 +", "1d6 1d6", "1.5", "2d6kh", "1d6 * 2", "@", "x1d6", "1d", "--1", "(1d6)"].map((text) => [
      text,
      "syntax",
    ]),
    ["1d8 - 1d4", "subtracted"],
    ["1d6 + 0d6", "empty"],
    ["1d0", "empty"],
    ["100d4 + 101d6", "dice"],
    ["99999999999999999999d6", "dice"],
    ["1d4 + 1d101", "faces"],
    ["1d4 - 1000", "flat"],
  ])("%j is refused for its %s", (formula, fault) => {
    expect(() => parseFormula(formula)).toThrow(
      expect.objectContaining({ fault, formula, message: expect.stringContaining(formula) }),
    );
  });

  test("reads back as it is written", () => {
    const dice = fc.array(fc.record({ count: whole(1, 40), faces: whole(1, 100) }), { maxLength: 5 });
    check(dice, whole(-999, 999), (dice, flat) => {
      expect(parseFormula(formatFormula({ dice, flat }))).toEqual({ dice, flat });
    });
  });

  test("shows only faces that its dice have, one for each", () => {
    const { dice } = parseFormula("1d8 + 2d4");
    const lists = [
      [8, 1, 4],
      [4, 8, 1],
      [0, 1, 1],
      [1, 1],
      [1, 1, 1, 1],
    ];
    expect(lists.map((faces) => couldShow(dice, faces))).toEqual([true, false, false, false, false]);
  });
});

describe("A weapon", () => {
  const blade = { dice: "1d6 + 1", flat: 1, type: "slashing", element: "cold" };
  const of = (weapon, ...more) => damageOf({ kind: "ranged", parts: [blade, blade], ...weapon }, ...more);

  test("a part's delivery and element follow from its type", () => {
    expect(partOf({ type: "fire", element: "cold" })).toEqual({
      dice: [],
      flat: 0,
      type: "fire",
      delivery: "direct",
      element: "fire",
      potency: 1,
    });
    expect(partOf({ type: "bludgeoning", element: "" })).toMatchObject({ delivery: "kinetic", element: null });
  });

  test("melee has at least AP I, and the AP of weapon, ammunition and effects add up", () => {
    const aps = [
      of({}),
      of({ kind: "melee" }),
      of({ kind: "melee", ap: 2 }),
      of({ kind: "melee" }, { ap: 2 }, { ap: 4 }),
      of({}, {}, { ap: -3 }),
    ];
    expect(aps.map(({ ap }) => ap)).toEqual([0, 1, 2, 7, 0]);
    expect(
      [of({}), of({ ignoresArmor: true }), of({}, {}, { ignoresArmor: true })].map(({ ignoresArmor }) => ignoresArmor),
    ).toEqual([false, true, true]);
  });

  test("the ability modifier goes to the first part, by default for melee only", () => {
    const flats = (weapon) => of(weapon, {}, { abilityModifier: 3 }).parts.map(({ flat }) => flat);
    const weapons = [
      {},
      { kind: "melee" },
      { addsAbility: true },
      { kind: "melee", addsAbility: false },
      { kind: "melee", parts: [] },
    ];
    expect(weapons.map(flats)).toEqual([[2, 2], [5, 2], [5, 2], [2, 2], []]);
    expect(of({ kind: "melee" }).parts[0].flat).toBe(2);
  });

  test("ammunition gives its element to a physical first part, in place of its own", () => {
    const elements = (weapon, ammunition) =>
      of(weapon, ammunition).parts.map(({ element, potency }) => `${element} ${potency}`);
    expect(elements({}, { element: "acid", potency: 2 })).toEqual(["acid 2", "cold 1"]);
    expect(elements({}, { element: "fire" })).toEqual(["fire 1", "cold 1"]);
    expect(elements({}, { element: "", potency: 2 })).toEqual(["cold 1", "cold 1"]);
    expect(elements({ parts: [{ type: "force" }] }, { element: "acid" })).toEqual(["force 1"]);
  });

  test("has at most 20 parts and 200 dice", () => {
    const parts = (count, dice) => Array(count).fill(parseFormula(dice));
    expect([parts(20, "10d4"), parts(21, "1"), parts(3, "67d4")].map(excessOf)).toEqual([null, "parts", "dice"]);
  });

  test("AP is read in either numerals", () => {
    const texts = ["AP II", " ap-xxxix", "iv", "0", "12", "XL", "-2", "2 AP"];
    expect(texts.map(apOf)).toEqual([2, 39, 4, 0, 12, undefined, undefined, undefined]);
  });

  test("AP is written in Roman numerals", () => {
    expect([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 39, 40].map(roman).join(" ")).toBe(
      "0 I II III IV V VI VII VIII IX X XXXIX 40",
    );
  });
});

test("a formula keeps the values that it names until they are known, and refuses any other name", () => {
  const formula = parseFormula("2d8+@abilities.str - @level + 1");
  expect(formatFormula(formula)).toBe("2d8 + @abilities.str - @level + 1");
  expect(formatFormula(withValues(formula, (name) => (name === "level" ? 2 : 5)))).toBe("2d8 + 4");
  expect(() => parseFormula("1d6 + @str")).toThrow("reference");
});
