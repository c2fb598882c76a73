/** Seeded random creatures, with talents, effects, mods, conditions and formulas. */
import { ALL_ITEMS } from "../../src/packs/index.ts";
import { ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { CONDITION, CONDITIONS } from "../../src/rules/conditions.ts";
import { ABILITIES, NUMERIC_BONUSES, ROLL_KINDS, TYPE_SETS } from "../../src/rules/creature.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { tableOf } from "../../src/rules/tables.ts";
import { namedChange } from "../../src/schema/effect-changes.ts";
import { fittedMod } from "../../src/schema/fitted-mod.ts";
import { adding } from "../sheets/support.ts";

const TYPES = ["piercing", "slashing", "fire", "acid"];
const TALENTS = ALL_ITEMS.filter(({ type, effects }) => type === "feature" && effects.length > 0);
const MODS = ALL_ITEMS.filter(({ type }) => type === "mod");
const SPECIAL_ROUNDS = "specialRounds000";

export function chanceFrom(seed) {
  const roll = seededRoller(seed);
  const between = (least, most) => least - 1 + roll(1, most - least + 1)[0];
  const one = (all) => all[between(0, all.length - 1)];
  return {
    between,
    one,
    often: () => between(1, 4) > 1,
    seldom: () => between(1, 4) === 1,
    /** From one to `most` different ones. */
    some: (all, most) => [...new Set(Array.from({ length: most }, () => one(all)))],
  };
}

export const houseRulesBy = ({ between, often, seldom }) => ({
  evasionBase: between(6, 10),
  npcCriticalDoubles: often(),
  flatAlwaysCounts: seldom(),
  conditionsWork: often(),
});

function formulaBy({ between, one }) {
  const term = one(["", " + 2", " - 1", " + @proficiency", " + @level", ` + @abilities.${one(ABILITIES)}`]);
  return `${between(1, 3)}d${one([4, 6, 8, 12])}${term}`;
}

function effectBy(chance) {
  const { between, one } = chance;
  const changes = [
    () => [`bonuses.${one(NUMERIC_BONUSES)}`, one([-1, 1, 2])],
    () => [`bonuses.${one(["grade", "evasion", "attack"])}`, one([-1, 1, 2])],
    () => [`abilities.${one(["str", "dex"])}`, between(1, 2)],
    () => [`bonuses.${one(["fuse", "grow", "keen"])}`, true],
    () => ["health.max", between(1, 12)],
    () => [one(TYPE_SETS), one(TYPES)],
    () => [one(["advantage", "disadvantage"]), one(ROLL_KINDS)],
    () => ["extraDamage", one(["1d4", "1d6 fire", "@proficiency", "1d4 direct slashing"])],
  ];
  return { name: "Boon", changes: chance.some(changes, 3).flatMap((change) => adding(...change()).changes) };
}

function suitBy({ between, one, some, seldom }) {
  const mods = some(MODS, 4).map(({ effects, ...mod }, order) => {
    const named = effects.map((effect) => ({ ...effect, changes: effect.changes.map(namedChange) }));
    return [`mod${order}`, fittedMod({ ...mod, effects: named }, order)];
  });
  return { class: one(ARMOR_CLASSES), grade: seldom() ? between(1, 8) : null, mods: Object.fromEntries(mods) };
}

/** A gun that may be loaded with special rounds, and a blade or a blast, whichever reaches the target. */
function weaponsBy(chance, isAdjacent) {
  const { between, one, often, seldom } = chance;
  const part = (types) => ({ dice: formulaBy(chance), type: one(types) });
  const weapon = (name, parts, system) => ({
    name,
    type: "weapon",
    system: {
      parts,
      ability: one(["str", "dex"]),
      proficient: often(),
      attackBonus: between(-1, 2),
      ap: seldom() ? between(1, 3) : 0,
      magic: seldom() ? 1 : 0,
      ...system,
    },
  });
  const rounds = (name, system) => ({ name, type: "ammunition", system: { kind: "slug", quantity: 900, ...system } });
  const ammo = { kind: "slug", loaded: often() ? SPECIAL_ROUNDS : "" };
  const second = [part(TYPES), ...(often() ? [part(["fire"])] : [])];
  return [
    weapon("Gun", [part(["piercing"])], { range: one([20, 60]), ammo }),
    isAdjacent ? weapon("Blade", second, { kind: "melee" }) : weapon("Bomb", second, { range: 60, blast: 5 }),
    rounds("Plain Slugs", { price: 1 }),
    { _id: SPECIAL_ROUNDS, ...rounds("Special Slugs", { price: 5, ap: between(1, 3), element: one(["", "fire"]) }) },
  ];
}

/** `spec` is what it is made with, and the rest is what has befallen it since. An attacker can always act. */
export function creatureBy(chance, { isAdjacent, isAttacker }) {
  const { between, one, some, seldom } = chance;
  const conditions = CONDITIONS.filter((id) => id !== "dead" && !(isAttacker && CONDITION[id].cannotAct));
  const health = between(15, 40);
  return {
    spec: {
      health,
      system: {
        abilities: tableOf(ABILITIES, () => between(-1, 4)),
        level: between(1, 10),
        proficiency: between(2, 4),
        toughness: seldom() ? between(1, 2) : 0,
        attacks: seldom() ? 2 : 1,
        money: between(0, 900),
      },
      armor: suitBy(chance),
      items: [
        ...weaponsBy(chance, isAdjacent),
        ...some(TALENTS, 3).map(({ name, type, system, effects }) => ({ name, type, system, effects })),
        { name: "Gift", type: "feature", effects: [effectBy(chance)] },
      ],
    },
    conditions: [...new Set([...some(conditions, 2), ...(seldom() ? ["soaked"] : [])])],
    timed: { ...effectBy(chance), type: "onHit", system: { turns: 3 } },
    stacks: [one(STATUSES), between(1, 3)],
    wounds: between(0, health - 10),
  };
}

/** A creature's marks, without its statuses. */
export const conditionsOf = ({ conditions }) => CONDITIONS.filter((id) => conditions.has(id));
