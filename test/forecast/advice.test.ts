/** Each sentence of advice is checked by other means than those that wrote it. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { adviceFor } from "../../src/forecast/advice.ts";
import { Fight } from "../../src/forecast/fight.ts";
import { Forecaster } from "../../src/forecast/forecast.ts";
import { fighterNamed } from "../../src/packs/fighters.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { ARMOR_CLASSES, suitOf } from "../../src/rules/armor.ts";
import { diceToRoll, resolveAttack } from "../../src/rules/attack.ts";
import { eachDie } from "../../src/rules/dice.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { sum } from "../../src/rules/tables.ts";
import { encounterOf, PARTY } from "./support.ts";

const played = (party, foes, fights = 50) =>
  new Forecaster({ party, foes, fire: "spread" }, STANDARD_RULES).play(fights);
const keysOf = (forecaster) => adviceFor(forecaster).map(({ key }) => key);

const wounded = (fighter, marked) => ({ ...fighter, state: { ...fighter.state, marked } });
const wearing = (fighter, armor) => ({ ...fighter, creature: { ...fighter.creature, suit: suitOf({ class: armor }) } });

/** The fighter with these rounds loaded in each weapon that fires them. */
function loading(fighter, name) {
  const loaded = fighter.rounds.find((rounds) => rounds.name === name)?.id ?? "";
  const load = ({ system, ...weapon }) => ({ ...weapon, system: { ...system, ammo: { ...system.ammo, loaded } } });
  return { ...fighter, weapons: fighter.weapons.map(load) };
}

const [outrider, vanguard, raider, enforcer] = ["Outrider", "Vanguard", "Raider", "Enforcer"].map(fighterNamed);

test("a weapon that bounces off is named with the rounds to load, until they are loaded", () => {
  const words = { name: "Outrider", weapon: "Pump Shotgun", target: "Enforcer", instead: "AP Flechette Shells" };
  expect(adviceFor(played([outrider], [enforcer]))).toContainEqual({ key: "onlyByCritical.load", words });
  expect(keysOf(played([loading(outrider, words.instead)], [enforcer])).join()).not.toMatch(/Critical|never/);
});

test("a weapon that works only with other rounds is named with them", () => {
  const { weapons } = fighterNamed("Road Bandit");
  const shotgun = outrider.weapons.find(({ name }) => name === "Pump Shotgun");
  const rounds = [...fighterNamed("Road Bandit").rounds, ...outrider.rounds];
  expect(adviceFor(played([{ ...outrider, weapons: [...weapons, shotgun], rounds }], [enforcer]))[0]).toMatchObject({
    key: "onlyByCritical.useWith",
    words: { weapon: "Machine Pistol", instead: "Pump Shotgun", rounds: "AP Flechette Shells" },
  });
});

test("enemies of one name are one threat, and are not all said to wear the armor of one", () => {
  const raiders = [wearing(raider, "heavy"), wounded(raider, 9), wounded(raider, 9)];
  expect(keysOf(played([outrider], raiders)).join()).not.toMatch(/threat|Critical/);
});

test("nothing is said of an enemy or a character who is already down", () => {
  const advice = adviceFor(played([wounded(outrider, 99), vanguard], [wounded(enforcer, 99), raider]));
  expect(JSON.stringify(advice)).not.toMatch(/Outrider|Enforcer/);
});

test("an enemy can hardly hurt someone in plate, unless its own acid or a friend's eats through it", async () => {
  const knight = { name: "Knight", armor: "heavy", health: 30, weapon: { parts: [{ dice: "1d4", type: "force" }] } };
  const foe = (name, part) => ({ name, kind: "npc", bonus: 8, health: 30, weapon: { parts: [part] } });
  const gunner = foe("Gunner", { dice: "4d4", type: "piercing" });
  const spitter = foe("Spitter", { dice: "1d4", type: "acid", delivery: "kinetic", potency: 3 });
  async function isSaid(sketches) {
    const { party, foes } = await encounterOf(sketches, { party: [knight] });
    return keysOf(played(party, foes)).includes("safe");
  }
  expect([await isSaid([gunner]), await isSaid([spitter]), await isSaid([gunner, spitter])]).toEqual([
    true,
    false,
    false,
  ]);
});

test("rounds have run out when too few are left for one attack", () => {
  const warlord = fighterNamed("Warlord");
  const gunner = {
    ...warlord,
    weapons: warlord.weapons.filter(({ name }) => name === "Rotary Gun"),
    rounds: warlord.rounds.map((rounds) => ({ ...rounds, left: 7 })),
  };
  expect(adviceFor(played([gunner], [fighterNamed("Husk"), fighterNamed("Husk")]))).toContainEqual({
    key: "runsOut",
    words: { name: "Warlord", rounds: "Rifle Rounds", percent: 100 },
  });
});

/** What an attack does with this d20 and every die at its highest. `rounds` is a name, or else those that are loaded. */
function atBest(attacker, target, d20, weapon, rounds) {
  const options = attacker.profile.options.filter((option) => option.weapon.name === weapon);
  const isMeant = (option) =>
    rounds ? option.rounds.name === rounds : option.rounds?.id === option.weapon.system.ammo.loaded;
  const attack = attacker.derived.attackWith(options.find(isMeant) ?? options[0]);
  const dice = {
    attack: [d20, d20],
    damage: attack.parts.map((part) => eachDie(diceToRoll(part, attack.roll, [d20, d20]))),
  };
  return resolveAttack(attack, dice, { defense: target.derived.defense, cover: "none", ignition: 10 }, STANDARD_RULES);
}

const named = (side, name) => side.filter((combatant) => combatant.name === name);

function followWarning({ key, words: { name, weapon, target, instead, rounds } }, { party, foes }) {
  const [warning, remedy] = key.split(".");
  for (const attacker of named(party, name))
    for (const foe of named(foes, target)) {
      const { damage, gains } = atBest(attacker, foe, 19, weapon);
      expect([damage, gains.burning, gains.corroding]).toEqual([0, undefined, undefined]);
      expect(atBest(attacker, foe, 20, weapon).damage > 0).toBe(warning === "onlyByCritical");
      const followed = { load: [weapon, instead], use: [instead], useWith: [instead, rounds] }[remedy];
      if (followed) expect(atBest(attacker, foe, 19, ...followed).damage).toBeGreaterThan(0);
      if (remedy !== "stuck") continue;
      for (const option of attacker.profile.options)
        expect(atBest(attacker, foe, 19, option.weapon.name, option.rounds?.name).damage).toBe(0);
    }
}

/** Checks for the sentences that sum up the fights, given those same fights played again. */
const FROM_FIGHTS = {
  threat({ enemy, percent }, fights) {
    const dealtBy = (pick) => sum(fights.flatMap(({ foes }) => pick(foes).map(({ dealt }) => dealt)));
    expect((100 * dealtBy((foes) => named(foes, enemy))) / dealtBy((foes) => foes)).toBeCloseTo(percent, -0.01);
  },
  runsOut({ name, rounds, percent }, fights) {
    const isOut = ({ profile, left }) => left[profile.supplies.findIndex((supply) => supply.name === rounds)] === 0;
    expect(percent).toBe((100 * fights.filter(({ party }) => isOut(named(party, name)[0])).length) / fights.length);
  },
  safe({ name, enemy }, fights) {
    const taken = fights.flatMap(({ party, foes }) =>
      named(foes, enemy).map(({ index }) => named(party, name)[0].takenFrom[index] ?? 0),
    );
    expect(sum(taken) / fights.length).toBeLessThan(0.05 * fighterNamed(name).max);
  },
};

test("every piece of advice holds when it is followed, whatever the wounds, armor and loaded rounds", () => {
  const armor = fc.option(fc.constantFrom(...ARMOR_CLASSES), { freq: 2 });
  const hero = (name) =>
    fc.tuple(armor, fc.nat(3), fc.boolean()).map(([suit, rounds, isPoor]) => {
      const base = fighterNamed(name);
      const few = base.rounds.slice(0, 1).map((stack) => ({ ...stack, left: 4 }));
      const kit = isPoor ? { weapons: base.weapons.slice(0, 1), rounds: few } : {};
      const fighter = loading({ ...base, ...kit }, base.rounds[rounds]?.name);
      return suit ? wearing(fighter, suit) : fighter;
    });
  const squad = fc
    .tuple(
      fc.constantFrom(...ACTOR_PACKS.enemies.documents.map(({ name }) => fighterNamed(name))),
      fc.array(fc.tuple(armor, fc.nat(5)), { minLength: 1, maxLength: 3 }),
    )
    .map(([base, members]) => members.map(([suit, marked]) => wounded(suit ? wearing(base, suit) : base, marked)));
  const seen = new Set();
  const squads = fc.array(squad, { minLength: 1, maxLength: 2 });
  const property = fc.property(fc.tuple(...PARTY.map(hero)), squads, (party, foes) => {
    const forecaster = played(party, foes.flat(), 10);
    const roll = seededRoller(1);
    const fights = Array.from({ length: 10 }, () => new Fight(forecaster.setup, roll).play());
    for (const advice of adviceFor(forecaster)) {
      seen.add(advice.key.split(".").at(-1));
      if (advice.key in FROM_FIGHTS) FROM_FIGHTS[advice.key](advice.words, fights);
      else followWarning(advice, forecaster.start);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect([...seen]).toEqual(expect.arrayContaining(["load", "use", "stuck", "threat", "runsOut", "safe"]));
});
