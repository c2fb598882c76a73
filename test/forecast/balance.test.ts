/** The figures that docs/balance.md states about the compendia. */
import { expect, test } from "vitest";
import { Forecaster } from "../../src/forecast/forecast.ts";
import { Profile } from "../../src/forecast/profile.ts";
import { oddsOf } from "../../src/odds/odds.ts";
import { fighterNamed } from "../../src/packs/fighters.ts";
import { ACTOR_PACKS, ALL_ITEMS } from "../../src/packs/index.ts";
import { ARMOR_CLASSES, suitOf } from "../../src/rules/armor.ts";
import { ABILITIES, defenseOf, PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { ELEMENTS } from "../../src/rules/damage-types.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { attackOf } from "../../src/rules/rolls.ts";
import { sum, tableOf } from "../../src/rules/tables.ts";
import { attacksIn, named, ofType } from "../packs/support.ts";
import { encounterOf, forecastOf } from "./support.ts";

/** A boss's level is that of the party which it is written for, and `test/balance` plays it against that party. */
const ENEMIES = ACTOR_PACKS.enemies.documents
  .filter(({ system }) => !system.boss)
  .map(({ name, system, items }) => ({ name, level: system.level, items }));

test("the ready party beats 8 Scavengers, is tested by a Warlord with 8 Raiders, and falls to the Iron Tyrant", async () => {
  expect((await forecastOf(["8 Scavenger"], 1000)).win).toBeGreaterThan(0.9);
  expect((await forecastOf(["Warlord", "8 Raider"], 1000)).win).toBeLessThan(0.8);
  expect((await forecastOf(["Iron Tyrant"], 1000)).win).toBeLessThan(0.15);
});

/** Medium armor that is braced stops every d4, so these are a threat only to a party that forgets to Brace. */
const OUTBRACED = ["Scavenger", "Road Bandit", "Scrap Turret"];

async function winWithoutManoeuvres(foes, fights) {
  const encounter = await encounterOf(foes);
  const party = encounter.party.map((each) => ({
    ...each,
    weapons: each.weapons.filter(({ system }) => !system.manoeuvre),
  }));
  return new Forecaster({ ...encounter, party }, STANDARD_RULES).play(fights).forecast.win;
}

test.each(ENEMIES)(
  "$name, level $level: up to 10 levels of it lose 9 times in 10, and 40 mostly win",
  async ({ name, level }) => {
    if (level <= 10) expect((await forecastOf([`${Math.floor(10 / level)} ${name}`], 100)).win).toBeGreaterThan(0.9);
    const horde = [`${Math.ceil(40 / level)} ${name}`];
    const { win } = await forecastOf(horde, 40);
    if (OUTBRACED.includes(name)) expect(win).toBeGreaterThan(0.5);
    expect(OUTBRACED.includes(name) ? await winWithoutManoeuvres(horde, 40) : win).toBeLessThan(0.5);
  },
);

// A lone enemy is often down before the slow Vanguard's turn comes, so the shares lie further apart.
test.each([
  [12, 38, 1],
  [18, 32, 12],
])(
  "each ready character deals %i to %i in 100 of the damage, against %i levels of each enemy",
  async (least, most, levels) => {
    const forecasts = await Promise.all(
      ENEMIES.map(({ name, level }) => forecastOf([`${Math.max(1, Math.floor(levels / level))} ${name}`], 60)),
    );
    const shares = forecasts.map(({ party }) => party.map(({ dealt }) => dealt / sum(party.map((each) => each.dealt))));
    for (const who of [0, 1, 2, 3]) {
      const share = sum(shares.map((each) => each[who])) / shares.length;
      expect(share).toBeGreaterThan(least / 100);
      expect(share).toBeLessThan(most / 100);
    }
  },
);

/** An attack's mean damage against each class, worn at Dexterity +2. */
const meansOf = (attack) =>
  ARMOR_CLASSES.map((armorClass) => {
    const wearer = {
      ...PLAIN_CREATURE,
      abilities: { ...PLAIN_CREATURE.abilities, dex: 2 },
      suit: suitOf({ class: armorClass }),
    };
    return oddsOf(attack, { defense: defenseOf(wearer, STANDARD_RULES), cover: "none", health: 99 }, STANDARD_RULES)
      .mean;
  });

function totalsOver(enemies, delivery) {
  const attacks = enemies.flatMap(({ name }) => {
    const { options, plain } = new Profile(fighterNamed(name), STANDARD_RULES);
    return options.map((option) => plain.attackWith(option));
  });
  const means = attacks.filter(({ parts }) => parts.every((part) => part.delivery === delivery)).map(meansOf);
  return ARMOR_CLASSES.map((_, index) => sum(means.map((each) => each[index])));
}

test("against level-1 enemies' Kinetic attacks each class beats the one before, and against Direct ones it is the reverse", () => {
  const kinetic = totalsOver(
    ENEMIES.filter(({ level }) => level === 1),
    "kinetic",
  );
  const direct = totalsOver(ENEMIES, "direct");
  for (const index of [1, 2, 3, 4]) {
    expect(kinetic[index]).toBeLessThan(kinetic[index - 1]);
    expect(direct[index]).toBeGreaterThan(direct[index - 1]);
  }
});

const WIELDER = { ...PLAIN_CREATURE, abilities: tableOf(ABILITIES, () => 3) };
const armed = ({ system }, ammunition) =>
  meansOf(attackOf(system, WIELDER, { ammunition: ammunition?.system }, STANDARD_RULES));
const FOR_SALE = ofType(attacksIn(ALL_ITEMS), "weapon").filter(({ system }) => system.price > 0);

test.each(FOR_SALE.filter(({ system }) => system.price > 100))(
  "$name beats each cheaper weapon of its kind against some class, or names what else it does",
  (weapon) => {
    const { kind, price, description } = weapon.system;
    const own = armed(weapon);
    const better = FOR_SALE.filter(
      (other) =>
        other.system.kind === kind &&
        other.system.price < price &&
        armed(other).every((mean, index) => mean >= own[index]),
    );
    expect(better.length === 0 || /Chilled|Distracted|Corroding|Deafened|marked N/.test(description)).toBe(true);
  },
);

test("the Maul loses to a machete against the unarmored, and doubles it against superheavy armor", () => {
  const [maul, machete] = ["Breaching Maul", "Machete"].map((name) => armed(named(ALL_ITEMS, name)));
  expect([maul[0] < machete[0], maul[4] > 2 * machete[4]]).toEqual([true, true]);
});

test.each([
  ["Pump Shotgun", "Standard Shells", "AP Flechette Shells"],
  ["Carbine", "Rifle Rounds", "AP Rifle Rounds"],
  ["Machine Pistol", "Pistol Rounds", "AP Pistol Rounds"],
])("in a %s, AP rounds deal more for their price against heavy armor, and less against none", (...names) => {
  const [gun, ...rounds] = names.map((name) => named(ALL_ITEMS, name));
  const [standard, piercing] = rounds.map((each) => armed(gun, each).map((mean) => mean / each.system.price));
  expect([piercing[3] > standard[3], piercing[0] < standard[0]]).toEqual([true, true]);
});

test("every element has an enemy that attacks with it", () => {
  const parts = ENEMIES.flatMap(({ items }) => attacksIn(items)).flatMap(({ system }) => system.parts);
  expect(parts.map(({ type, element }) => element || type)).toEqual(expect.arrayContaining([...ELEMENTS]));
});
