import fc from "fast-check";
import { expect, test } from "vitest";
import { Fight } from "../../src/forecast/fight.ts";
import { Forecaster, manoeuvreValues, setupOf } from "../../src/forecast/forecast.ts";
import { fighterNamed } from "../../src/packs/fighters.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { carrying, effectOf, PARTY, play, sketched, taught } from "./support.ts";

const piercing = (dice) => [{ dice, type: "piercing" }];
const rifleman = (more) => sketched(piercing("2d6"), { bonus: 3, armor: "medium", health: 30, ...more });
const first = (more) => rifleman({ dexterity: 3, ...more });
const unarmed = async (more) => ({ ...(await sketched([], more)), weapons: [] });
const adding = (bonus, value) => [{ key: `system.bonuses.${bonus}`, type: "add", value: String(value) }];

/** The manoeuvres of one combatant, each as its round, its name and its targets. */
const madeBy = ({ events, fight }, index = 0) =>
  events
    .filter(({ type, who }) => type === "manoeuvre" && who === index)
    .map(({ round, item, targets }) => {
      const { supplies } = [...fight.party, ...fight.foes][index].profile;
      return [round, supplies.find(({ id }) => id === item).name, ...targets];
    });

test("Aim is best for one who is ignored, Brace under fire in the open, and Hide under fire in cover", async () => {
  const hero = taught(await first({ health: 10 }), "aim", "brace", "hide");
  const encounter = { party: [hero], foes: Array(4).fill(await sketched(piercing("4d4"))), fire: "spread" };
  const best = (more, options) => manoeuvreValues({ ...encounter, ...more }, STANDARD_RULES, options)[0].name;
  const direct = Array(4).fill(await sketched([{ dice: "2d6", type: "force" }]));
  const cover = { party: "sandbags", foes: "none" };
  expect([best({}, { isIgnored: true }), best({}), best({ cover, foes: direct })]).toEqual(["Aim", "Brace", "Hide"]);
  expect(manoeuvreValues(encounter, STANDARD_RULES).map(({ name }) => name)).toEqual(["Brace", "Aim"]);
});

test("a manoeuvre's worth is the share of health that it takes, less the share that it costs", async () => {
  const fixed = (flat, more) => sketched([{ flat, type: "force" }], { bonus: 3, ...more });
  const hero = taught(await fixed(10, { health: 40 }), "aim");
  const foe = await fixed(2, { health: 100 });
  const valueOf = (party) => manoeuvreValues({ party, foes: [foe, foe], fire: "spread" }, STANDARD_RULES)[0].value;
  // Each hits on an 11, so advantage adds a quarter to its chance.
  expect(valueOf([hero])).toBeCloseTo(0.25 * (10 / 200 - (2 * 2) / 40), 9);
  expect(valueOf([hero, hero])).toBeCloseTo(0.25 * (10 / 200 - 2 / 80), 9);
});

test("focused fire is feared by the easiest to down, and by nobody else", async () => {
  const frail = taught(await first({ health: 8 }), "aim", "brace");
  const sturdy = taught(await first({ health: 60 }), "aim", "brace");
  const foes = Array(6).fill(await sketched(piercing("4d4")));
  const best = (party) => manoeuvreValues({ party, foes, fire: "focus" }, STANDARD_RULES)[0].name;
  expect([best([frail, sturdy]), best([sturdy, frail])]).toEqual(["Brace", "Aim"]);
});

test("none is made if none gains", async () => {
  const hero = taught(await first({ armor: "unarmored" }), "brace", "guard", "hide", "shove", "standUp");
  expect(madeBy(play([hero], [await rifleman()], { roll: seededRoller(1) }))).toEqual([]);
});

test("a weapon is chosen by what it does after the manoeuvre", async () => {
  const darts = taught(await sketched(piercing("4d4"), { bonus: 20 }), "loadSlugs");
  const hero = carrying(darts, "Spark", { range: 30, attackBonus: 20, parts: [{ flat: 2, type: "force" }] });
  const usedBy = (fighter, foe) => play([fighter], [foe]).events.find(({ type }) => type === "use").item;
  const plated = await unarmed({ grade: 4 });
  const untaught = { ...hero, weapons: hero.weapons.filter(({ system }) => !system.manoeuvre) };
  expect([usedBy(untaught, plated), usedBy(hero, plated)]).toEqual(["Spark", "weapon"]);
});

test("a melee fighter spends its first move on closing in, and shoves only one who is no larger", async () => {
  const brawler = taught(await first({ bonus: 3, weapon: { melee: true } }), "shove");
  const foe = await unarmed();
  expect(madeBy(play([brawler], [foe]))[0]).toEqual([2, "Shove", 1]);
  expect(madeBy(play([brawler], [{ ...foe, size: 2 }]))).toEqual([]);
  expect(madeBy(play([taught(await first(), "shove")], [foe]))).toEqual([]);
  const charger = await sketched(piercing("1d4"), { dexterity: 4, weapon: { melee: true } });
  expect(madeBy(play([brawler], [charger]))[0]).toEqual([1, "Shove", 1]);
});

test("standing up is a Prone creature's manoeuvre, and an NPC makes manoeuvres as a character does", async () => {
  const foe = taught(await rifleman(), "aim");
  const floored = { ...foe, state: { ...foe.state, effects: [effectOf({ statuses: ["prone"] })] } };
  const played = play([await unarmed()], [floored]);
  expect(played.events.filter(({ type }) => type === "standUp")).toMatchObject([{ round: 1 }]);
  expect(madeBy(played, 1)[0]).toEqual([2, "Aim", 1]);
});

test("a guard covers the one friend who gains most, against shots, until it falls", async () => {
  const guard = taught(await unarmed({ armor: "heavy", dexterity: 5, health: 1000 }), "guard");
  const party = [guard, await unarmed({ armor: "heavy", health: 1000 }), await unarmed()];
  const shooter = (weapon) => sketched([{ flat: 5, type: "piercing" }], { bonus: 20, dexterity: -5, weapon });
  const { health, fight } = play(party, [await shooter({})]);
  expect([health[2], fight.party.map(({ derived }) => derived.guardedAt)]).toEqual([20, [null, null, 5]]);
  fight.party[0].apply({ damage: 1000 }, "fall-step");
  expect(fight.party[2].derived.guardedAt).toBeNull();
  expect(play(party, [await shooter({ melee: true })]).health[2]).toBe(0);
});

test("an effect goes to the side that it suits, whatever it is called, and a check can stop it", async () => {
  const giving = async (changes, system) =>
    carrying(await first({ grade: 6 }), "Move", { action: "effect", manoeuvre: true, range: 30, ...system }, [
      effectOf({ turns: 1, changes }),
    ]);
  const played = async (...given) => play([await giving(...given), await rifleman()], [await rifleman({ health: 90 })]);
  expect(madeBy(await played(adding("toughness", 2)))[0]).toEqual([1, "Move", 1]);
  expect(madeBy(await played(adding("grade", -1)))[0]).toEqual([1, "Move", 2]);
  expect(madeBy(await played(adding("speed", 10)))).toEqual([]);
  const healthAfter = async (difficulty) =>
    (await played(adding("grade", -3), { check: { name: "wis", difficulty, success: "none", helps: false } }))
      .health[2];
  expect([await healthAfter(10), await healthAfter(11)]).toEqual([90, 0]);
});

test("a manoeuvre that ends a condition goes to the friend who has it", async () => {
  const rally = carrying(await first(), "Rally", { action: "effect", manoeuvre: true, ends: "frightened" });
  const friend = await rifleman();
  const afraid = { ...friend, state: { ...friend.state, effects: [effectOf({ statuses: ["frightened"] })] } };
  const played = play([rally, friend, afraid], [await unarmed()]);
  expect([madeBy(played), played.fight.party[2].state.effects]).toEqual([[[1, "Rally", 2]], []]);
});

test("an effect takes the action only if it is worth more than attacking", async () => {
  const holding = async (changes) =>
    carrying(await first(), "Hex", { action: "effect", range: 30 }, [effectOf({ turns: 2, changes })]);
  const firstUse = async (changes) =>
    play([await holding(changes)], [await rifleman({ health: 300 })]).events.find(({ type }) => type === "use").item;
  expect([await firstUse(adding("attack", -20)), await firstUse(adding("checks", -1))]).toEqual(["Hex", "weapon"]);
});

test("a manoeuvre may heal or attack, and leaves the action free", async () => {
  const hurt = await unarmed({ kind: "character" });
  const down = { ...hurt, state: { ...hurt.state, marked: 20 } };
  const once = { manoeuvre: true, range: 30, uses: { max: 1, recovery: "short" } };
  const medic = carrying(await first({ bonus: 20 }), "Stitch", { ...once, action: "heal", healing: "7" });
  const hero = carrying(medic, "Jab", { ...once, attackBonus: 20, parts: [{ flat: 3, type: "force" }] });
  const played = play([hero, down], [await unarmed({ health: 7 })]);
  expect([madeBy(played), played.health, played.fight.round]).toEqual([
    [
      [1, "Jab", 2],
      [2, "Stitch", 1],
    ],
    [30, 7, 0],
    2,
  ]);
});

test("at any level, each turn has one manoeuvre at most, before its action, and none passes its uses", () => {
  const hero = fc.tuple(fc.constantFrom(...PARTY, "Medic", "Sapper", "Wraith"), fc.constantFrom(1, 4, 10));
  const foe = fc.constantFrom("Veteran Raider", "Elite Enforcer", "Champion Husk", "Warlord", "Vanguard, level 7");
  const sides = [hero, foe].map((each) => fc.array(each, { minLength: 1, maxLength: 3 }));
  let made = 0;
  const property = fc.property(...sides, fc.nat(), (heroes, foes, seed) => {
    const party = heroes.map(([name, level]) => fighterNamed(`${name}, level ${level}`));
    const setup = setupOf({ party, foes: foes.map(fighterNamed), fire: "spread" }, STANDARD_RULES);
    const turns = new Map();
    const fight = new Fight(setup, seededRoller(seed), ({ type, who }) => {
      if (type === "turnStart") turns.set(who, []);
      if (["manoeuvre", "standUp"].includes(type)) expect(turns.get(who)).toEqual([]);
      made += Number(type === "manoeuvre");
      if (["manoeuvre", "standUp", "use"].includes(type)) turns.get(who).push(type);
    }).play();
    expect([...fight.party, ...fight.foes].flatMap(({ left }) => left.filter((count) => count < 0))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(made).toBeGreaterThan(50);
});

test("a forecast is the same whether or not earlier ones have worked out its odds", () => {
  const encounter = {
    party: PARTY.map(fighterNamed),
    foes: Array(4).fill(fighterNamed("Veteran Raider")),
    fire: "spread",
  };
  const cold = new Forecaster(encounter, { ...STANDARD_RULES }).play(30).forecast;
  new Forecaster({ ...encounter, fire: "focus" }, STANDARD_RULES, 2).play(30);
  expect(new Forecaster(encounter, STANDARD_RULES).play(30).forecast).toEqual(cold);
});
