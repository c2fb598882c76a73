import { expect, test } from "vitest";
import { suitOf } from "../../src/rules/armor.ts";
import { PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { attackOf, checkOf } from "../../src/rules/rolls.ts";
import { stacksOf } from "../../src/rules/statuses.ts";

const HERO = {
  ...PLAIN_CREATURE,
  isCharacter: true,
  abilities: { ...PLAIN_CREATURE.abilities, str: 3, dex: 1 },
  bonuses: { ...PLAIN_CREATURE.bonuses, attack: 10, checks: 20, ap: 1 },
};
const AXE = {
  kind: "melee",
  parts: [{ dice: "1d8", type: "slashing" }],
  ability: "str",
  proficient: true,
  attackBonus: 100,
  leastFlammability: "",
};

test("an attack adds ability, proficiency, the weapon's bonus, effects and the bonus chosen for it", () => {
  const attack = attackOf(AXE, HERO, { bonus: 1000, mode: "advantage" }, STANDARD_RULES);
  expect(attack).toMatchObject({
    roll: { bonus: 1115, mode: "advantage", byCharacter: true },
    parts: [{ flat: 3 }],
    ap: 2,
    elemental: true,
    kindling: { least: null, override: null },
  });
});

test("a new NPC adds nothing with a weapon that it is not proficient in, and statuses hinder it", () => {
  const npc = { ...PLAIN_CREATURE, stacks: stacksOf({ distracted: 2, stunned: 1 }) };
  expect(attackOf({ ...AXE, proficient: false }, npc, {}, STANDARD_RULES)).toMatchObject({
    roll: { bonus: 98, mode: "disadvantage", byCharacter: false },
    ignoresArmor: false,
  });
});

test("an attack takes its ammunition, extra damage and flammability", () => {
  const choices = {
    ammunition: { element: "fire" },
    extra: [{ dice: "1d4", type: "cold" }],
    flammability: "resistant",
  };
  expect(attackOf({ ...AXE, leastFlammability: "very" }, HERO, choices, STANDARD_RULES)).toMatchObject({
    parts: [{ element: "fire" }, { element: "cold" }],
    kindling: { least: "very", override: "resistant" },
  });
});

test.each([
  [{ ability: "dex", trained: false }, "unarmored", { mode: "normal", bonus: 21 }],
  [{ ability: "str", trained: true, mode: "advantage" }, "heavy", { mode: "advantage", bonus: 25 }],
  [{ ability: "dex", trained: true, skill: "stealth" }, "medium", { mode: "normal", bonus: 23 }],
  [{ ability: "dex", trained: true, skill: "stealth" }, "heavy", { mode: "disadvantage", bonus: 23 }],
  [{ ability: "dex", trained: true, skill: "stealth", mode: "advantage" }, "heavy", { mode: "normal", bonus: 23 }],
])("the check %j in %s armor is %j", (check, armorClass, expected) => {
  expect(checkOf({ ...HERO, suit: suitOf({ class: armorClass }) }, check, STANDARD_RULES)).toMatchObject(expected);
});
