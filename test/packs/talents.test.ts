import { describe, expect, test } from "vitest";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { readyCharacter } from "../../src/packs/fighters.ts";
import { ALL_ITEMS } from "../../src/packs/index.ts";
import { ITEMS, itemOf } from "../../src/packs/items.ts";
import { gainsAt, mayLearn, TOP_LEVEL } from "../../src/rules/advancement.ts";
import { PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { parseFormula, withValues } from "../../src/rules/dice.ts";
import { referencedBy } from "../../src/rules/rolls.ts";
import { attacksIn, named, ofType, roundsFor } from "./support.ts";

const TALENTS = ofType(ALL_ITEMS, "feature").filter(({ system }) => system.kind === "talent");
const LEVELS = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1);
const TALENT_LEVELS = LEVELS.filter((level) => gainsAt(level, 0).talent);
const grantedBy = ({ system }) => system.grants.map((uuid) => ALL_ITEMS.find(({ _id }) => uuid.endsWith(_id)));

describe.each(Object.entries(ARCHETYPES))("the %s", (key, spec) => {
  const own = TALENTS.filter(({ system }) => system.archetype === key);

  test("has a new talent of its own at each level that brings one, and most of them grant a power", () => {
    expect(new Set(own.map(({ system }) => system.level))).toEqual(new Set(TALENT_LEVELS));
    expect(own.filter((talent) => grantedBy(talent).length > 0).length).toBeGreaterThan(own.length / 2);
  });

  test("suggests a path that its levels allow, which ends in its capstone", () => {
    const identifierOf = (each) => itemOf(each, ITEMS[each]).system.identifier;
    const known = [key, ...spec.features.map(identifierOf)];
    expect(spec.path).toHaveLength(TALENT_LEVELS.length);
    for (const [index, each] of spec.path.entries()) {
      const { name, system } = itemOf(each, ITEMS[each]);
      expect(system.kind === "talent" && mayLearn(system, TALENT_LEVELS[index], known), name).toBe(true);
      known.push(system.identifier);
    }
    expect(ITEMS[spec.path.at(-1)].data.system).toMatchObject({ level: TOP_LEVEL, archetype: key });
  });

  test.each([7, 10])("at level %i has rounds for five turns of two attacks, with each gun that it found", (level) => {
    const { items } = readyCharacter(key, spec, level);
    const found = Object.values(spec.finds).flatMap((finds) => Object.keys(finds).map((each) => ITEMS[each].name));
    for (const gun of attacksIn(items).filter(({ name, system }) => system.ammo.kind && found.includes(name))) {
      const rounds = roundsFor(gun, items).reduce((total, { system }) => total + system.quantity, 0);
      expect(rounds / gun.system.ammo.perAttack, gun.name).toBeGreaterThanOrEqual(10);
    }
  });
});

test("all that a talent or a mod grants is a power of the compendia, under a name of its own", () => {
  for (const giver of [...TALENTS, ...ofType(ALL_ITEMS, "mod")]) {
    for (const power of grantedBy(giver)) expect(named(ALL_ITEMS, power?.name).system.kind, giver.name).toBe("power");
  }
});

test("no talent adds an attack, by itself or by a power", () => {
  const effects = TALENTS.flatMap((talent) => [talent, ...grantedBy(talent)]).flatMap((item) => item.effects);
  expect(effects.flatMap(({ changes }) => changes.map(({ key }) => key))).not.toContain("system.bonuses.attacks");
});

test.each([
  ["Mind Spike", 0, 2],
  ["Unseen Fist", 0, 2],
  ["Waking Nightmare", 0, 2],
  ["Fireball", 0, 9],
  ["Mending Hands", 2, 4],
  ["Triage", 3, 12],
])("%s adds %i to its dice at level 1, and %i at level 10", (name, ...expected) => {
  const { parts, healing } = named(ALL_ITEMS, name).system;
  const flatFor = (values) =>
    (healing ? 0 : parts[0].flat) +
    withValues(parseFormula(healing || parts[0].dice), referencedBy({ ...PLAIN_CREATURE, ...values })).flat;
  expect([flatFor({}), flatFor({ level: 10, proficiency: 4 })]).toEqual(expected);
});

test.each([1, 2, 3])("there is a +%i gun, and a melee weapon to match", (magic) => {
  const { length: guns } = ALL_ITEMS.filter(({ system }) => system.magic === magic && system.ammo.kind);
  const { length: blades } = ALL_ITEMS.filter(({ system }) => system.magic === magic && system.kind === "melee");
  expect(Math.min(guns, blades)).toBeGreaterThan(0);
});
