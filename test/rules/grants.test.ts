import { expect, test } from "vitest";
import { mayLearn } from "../../src/rules/advancement.ts";
import { asIdentifier, grantsOf } from "../../src/rules/grants.ts";

const entry = (identifier, grants = [], armorProficiencies = []) => ({ identifier, grants, armorProficiencies });
const ENTRIES = {
  knight: entry("knight", ["drill", "gift", "deleted"], ["light"]),
  drill: entry("drill", ["knight"], ["light", "heavy"]),
  gift: entry("gift", ["bolt", "drill"]),
  bolt: entry("bolt"),
};

function granted(features, known) {
  const { entries, armorProficiencies } = grantsOf(features, (uuid) => ENTRIES[uuid], known);
  return [entries.map(({ identifier }) => identifier), armorProficiencies];
}

test("a feature grants each thing once, at any depth, past a cycle and a deleted item", () => {
  expect(granted([ENTRIES.knight, ENTRIES.gift])).toEqual([
    ["knight", "gift", "drill", "bolt"],
    ["light", "heavy"],
  ]);
});

test("what a creature has is not granted again, but what that grants still is", () => {
  const known = { identifiers: ["knight", "gift"], armorProficiencies: ["light"] };
  expect(granted([ENTRIES.knight], known)).toEqual([["drill", "bolt"], ["heavy"]]);
});

test("a talent needs its level and its archetype, and is learnt once", () => {
  const talent = { identifier: "drill", level: 6, archetype: "knight" };
  expect(mayLearn(talent, 6, ["knight"])).toBe(true);
  expect(mayLearn(talent, 5, ["knight"])).toBe(false);
  expect(mayLearn(talent, 6, ["mystic"])).toBe(false);
  expect(mayLearn(talent, 6, ["knight", "drill"])).toBe(false);
  expect(mayLearn({ ...talent, archetype: "" }, 6, [])).toBe(true);
});

test("an identifier ignores letter case and spacing, and nothing else", () => {
  expect([" Hard  to Kill", "Hardened+", "Стойкий"].map(asIdentifier)).toEqual([
    "hard-to-kill",
    "hardened+",
    "стойкий",
  ]);
});
