import { expect, test } from "vitest";
import { ACTOR_PACKS, ALL_ITEMS } from "../../src/packs/index.ts";
import { ARMOR, ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { attackRollOf, resolveAttack } from "../../src/rules/attack.ts";
import { eachDie } from "../../src/rules/dice.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { sum } from "../../src/rules/tables.ts";
import { damageOf, partOf } from "../../src/rules/weapon.ts";
import { RARITIES } from "../../src/rules/trade.ts";
import { BARE } from "../rules/support.ts";
import { attacksIn, named, ofType, roundsFor } from "./support.ts";

/** A natural 19 with every damage die at its highest, against a baseline suit. */
function bestPlainHit(weapon, ammunition, armorClass) {
  const damage = damageOf(weapon.system, ammunition?.system);
  const roll = attackRollOf({ mode: "normal", bonus: 0 }, true, STANDARD_RULES);
  const attack = { ...damage, roll, elemental: true, kindling: { least: null, override: null } };
  const { grade, evasion } = ARMOR[armorClass];
  const defense = { ...BARE, evasion: 8 + evasion, grade };
  const faces = { attack: [19], damage: damage.parts.map(({ dice }) => eachDie(dice)) };
  const resolution = resolveAttack(attack, faces, { defense, cover: "none", ignition: null }, STANDARD_RULES);
  expect(resolution.outcome).toBe("hit");
  return resolution.damage;
}

test.each(ACTOR_PACKS.characters.documents)(
  "$name can wound every class with no critical, use or special round",
  ({ items }) => {
    const standbys = ofType(attacksIn(items), "weapon").filter(({ system }) => system.uses.max === null);
    for (const armorClass of ARMOR_CLASSES) {
      expect(Math.max(...standbys.map((weapon) => bestPlainHit(weapon, null, armorClass))), armorClass).toBeGreaterThan(
        0,
      );
    }
  },
);

test("the shotgun needs flechettes to wound heavy armor", () => {
  const shot = (shells) => bestPlainHit(named(ALL_ITEMS, "Pump Shotgun"), named(ALL_ITEMS, shells), "heavy");
  expect(shot("Standard Shells")).toBe(0);
  expect(shot("AP Flechette Shells")).toBe(16);
});

const directDice = ({ system }) =>
  system.parts
    .map(partOf)
    .filter(({ delivery }) => delivery === "direct")
    .flatMap(({ dice }) => eachDie(dice));

test.each(ofType(ALL_ITEMS, "weapon").filter((weapon) => directDice(weapon).length > 0))(
  "$name is Direct, so its dice reach 8 at most or it has 3 uses at most",
  (weapon) => {
    const { max, recovery, every } = weapon.system.uses;
    const fewUses = max !== null && max <= 3 && (recovery !== "round" || every >= 3);
    expect(sum(directDice(weapon)) <= 8 || fewUses).toBe(true);
  },
);

const explodes = ({ name, system }) =>
  /grenade|bomb|charge|rocket|fireball/i.test(name) || (system.blast > 0 && system.kind !== "power");

test.each(attacksIn(ALL_ITEMS).filter(explodes))("$name explodes, so it is Kinetic and has a blast", (explosive) => {
  expect(directDice(explosive)).toEqual([]);
  expect(explosive.system.blast).toBeGreaterThan(0);
});

const rounds = ofType(ALL_ITEMS, "ammunition");

test.each(rounds.filter(({ system }) => system.ap || system.element))(
  "$name cost more than standard rounds, and are rarer",
  ({ system }) => {
    const standard = roundsFor({ system: { ammo: system } }, rounds).find(
      (other) => !other.system.ap && !other.system.element,
    ).system;
    expect(system.price).toBeGreaterThan(standard.price);
    expect(RARITIES.indexOf(system.rarity)).toBeGreaterThan(RARITIES.indexOf(standard.rarity));
  },
);

test.each(["pistol", "shells", "rifle", "bolt"])("%s ammunition comes as AP and as elemental", (kind) => {
  const ofKind = rounds.map(({ system }) => system).filter((system) => system.kind === kind);
  expect(ofKind.some(({ ap }) => ap > 0)).toBe(true);
  expect(ofKind.some(({ element }) => element)).toBe(true);
});
