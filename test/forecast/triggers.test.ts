import fc from "fast-check";
import { expect, test } from "vitest";
import { adviceFor } from "../../src/forecast/advice.ts";
import { Forecaster } from "../../src/forecast/forecast.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { TRIGGERS } from "../../src/rules/triggers.ts";
import { sheetOf, topWindow } from "../sheets/support.ts";
import { skirmish, textOf, weapon } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";
import { carrying, effectOf, play, sketched } from "./support.ts";

const force = (flat) => [{ flat, type: "force" }];
const MELEE = { weapon: { melee: true } };

/** It acts first, and deals this much with each attack. */
const striker = (flat, more = {}) => sketched(force(flat), { bonus: 50, dexterity: 30, ...more });
const bystander = async (more) => ({ ...(await sketched([], more)), weapons: [] });
const withAttacks = (fighter, attacks) => ({ ...fighter, creature: { ...fighter.creature, attacks } });

test("a hit in melee is answered at the attacker, but a shot, a miss and the blow that downs are not", async () => {
  const thorny = carrying(await bystander(), "Thorns", { trigger: "hitInMelee", parts: force(3) });
  expect(play([await striker(5, MELEE)], [thorny]).health).toEqual([11, 0]);
  expect(play([await striker(5)], [thorny]).health).toEqual([20, 0]);
  const missed = play([await striker(5, { ...MELEE, bonus: -50 })], [thorny]);
  expect([missed.events.some(({ type }) => type === "use"), missed.health]).toEqual([true, [20, 20]]);
});

test("an attacker that a trigger downs makes no more attacks", async () => {
  const thorny = carrying(await bystander(), "Thorns", { trigger: "hitInMelee", parts: force(20) });
  expect(play([withAttacks(await striker(5, MELEE), 3), await bystander()], [thorny]).health).toEqual([0, 20, 15]);
});

test("an Active Defense stops a hit from firing anything, and cannot answer a trigger", async () => {
  const thorny = carrying(await bystander(), "Thorns", { trigger: "hitInMelee", parts: force(3) });
  const dodge = { id: "Dodge", name: "Dodge", left: 1, check: { ability: "dex", trained: false }, against: "" };
  const attacker = { ...(await striker(10, { ...MELEE, bonus: 10 })), activeDefenses: [dodge] };
  const nimble = { ...thorny.creature, bonuses: { ...thorny.creature.bonuses, checks: 30 } };
  const { events, fired, health } = play([attacker], [{ ...thorny, creature: nimble, activeDefenses: [dodge] }]);
  expect(events.filter(({ type }) => type === "defend")).toMatchObject([{ who: 1, round: 1 }]);
  expect([fired.map(({ round }) => round), health]).toEqual([[2], [17, 0]]);
});

test("dice that armor stops are answered within range, and dice that cover stops are not", async () => {
  const gunner = await sketched([{ dice: "1d6", type: "piercing" }], { bonus: 50, dexterity: 30 });
  const plated = async (range) =>
    carrying(await bystander({ armor: "light" }), "Arc", { trigger: "stopped", parts: force(10), range });
  expect(play([gunner], [await plated(30)]).health).toEqual([0, 20]);
  expect(play([gunner], [await plated(5)]).fired).toEqual([]);
  expect(play([gunner], [await plated(30)], { cover: { party: "none", foes: "wreck" } }).fired).toEqual([]);
});

test.each([
  [{ blast: 5 }, 2],
  [{ blast: 10 }, 3],
  [{ cone: 15 }, 4],
  [{}, 0],
])("going down with the area %j catches %i enemies, its killer first, and no friend", async (area, count) => {
  const bloated = carrying(await bystander(), "Burst", { trigger: "down", parts: force(4), ...area });
  const others = Array(4).fill(await bystander());
  const { health } = play([...others, await striker(20)], [bloated, await bystander({ immune: ["force"] })]);
  expect([health.filter((left) => left === 16).length, health[4] === 16, health[6]]).toEqual([count, count > 0, 20]);
});

test("a turn's start fires after its statuses, so not for one whom they down", async () => {
  const aura = { trigger: "turnStart", parts: force(5), blast: 5 };
  const hero = await bystander();
  const { fight, fired } = play([hero], [carrying(await bystander(), "Aura", aura)]);
  expect([fight.round, fired.length, fight.foes[0].dealt]).toEqual([4, 4, 20]);
  const burning = carrying(await bystander({ health: 1, statuses: { burning: 1 } }), "Aura", aura);
  const last = carrying(burning, "Burst", { ...aura, trigger: "down" });
  expect(play([hero], [last]).fired.map(({ item }) => item)).toEqual(["Burst"]);
});

test("uses limit a trigger, and come back as they do for any power", async () => {
  const roundsWith = async (uses) => {
    const foe = carrying(await bystander(), "Aura", { trigger: "turnStart", parts: force(5), blast: 5, uses });
    return play([await bystander()], [foe]).fired.map(({ round }) => round);
  };
  expect(await roundsWith({ max: 2, recovery: "long" })).toEqual([1, 2]);
  expect(await roundsWith({ max: 1, recovery: "round", every: 3 })).toEqual([1, 4, 7, 10]);
});

test("half health fires once in a fight, heals its owner, and is skipped by a blow that downs", async () => {
  const boss = carrying(await bystander(), "Rally", { trigger: "halfHealth", action: "heal", healing: "10" });
  const { fight, fired } = play([await striker(5)], [boss]);
  expect([fight.round, fired]).toMatchObject([6, [{ round: 2, targets: [1] }]]);
  expect(play([await striker(20)], [boss]).fired).toEqual([]);
  expect(play([await striker(5)], [{ ...boss, isPastHalf: true }]).fired).toEqual([]);
});

test("an effect goes to its owner, or to an attacker who fails its check", async () => {
  const ward = effectOf({ changes: [{ key: "system.immune", type: "add", value: "force" }] });
  const boss = carrying(await bystander(), "Shell", { trigger: "halfHealth", action: "effect" }, [ward]);
  expect(play([await striker(5)], [boss]).health).toEqual([20, 10]);
  const against = async (difficulty) => {
    const system = { trigger: "hitInMelee", action: "effect", check: { name: "wis", difficulty, helps: false } };
    const gorgon = carrying(await bystander(), "Gaze", system, [effectOf({ statuses: ["paralyzed"] })]);
    return play([await striker(5, MELEE)], [gorgon]).health;
  };
  expect([await against(11), await against(10)]).toEqual([
    [20, 15],
    [20, 0],
  ]);
});

test("an effect that answers a hit goes to the attacker alone, unless it helps", async () => {
  const targetsWith = async (helps) => {
    const system = { trigger: "hitInMelee", action: "effect", blast: 10, check: { name: "", helps } };
    const slime = carrying(await bystander(), "Slime", system, [effectOf({ statuses: ["deafened"] })]);
    return play([await striker(10, MELEE), await bystander()], [slime]).fired.map(({ targets }) => targets);
  };
  expect([await targetsWith(false), await targetsWith(true)]).toEqual([[[0]], [[2]]]);
});

test("healing with an area goes to the most hurt friends, and spares its owner", async () => {
  const mist = { trigger: "turnStart", action: "heal", healing: "3", blast: 5, uses: { max: 1 } };
  const hurt = (fighter, marked) => ({ ...fighter, state: { ...fighter.state, marked } });
  const friend = await bystander();
  const foes = [hurt(carrying(friend, "Mist", mist), 15), ...[4, 8, 12].map((marked) => hurt(friend, marked))];
  expect(play([friend], foes).health).toEqual([20, 5, 16, 15, 11]);
});

test("a chain between two who burst and get up again ends", async () => {
  const burst = carrying(await striker(20), "Burst", { trigger: "down", parts: force(20), blast: 5 });
  const phoenix = carrying(burst, "Rise", { trigger: "down", action: "heal", healing: "5" });
  const { fired, fight } = play([phoenix], [phoenix]);
  expect([fired.map(({ who, item }) => `${who} ${item}`), fight.isWon]).toEqual([
    ["1 Burst", "1 Rise", "0 Burst", "0 Rise"],
    true,
  ]);
});

test("advice counts neither a triggered item nor one that only places, and names what places", async () => {
  const pistol = await sketched([{ dice: "1d4", type: "piercing" }], { name: "Hero" });
  const places = [{ uuid: "Actor.smoke", count: 1 }];
  const smoke = carrying({ ...pistol, weapons: [] }, "Smoke", { places });
  const thorns = carrying(smoke, "Thorns", { trigger: "hitInMelee", parts: force(9) });
  const hero = { ...thorns, weapons: [...thorns.weapons, ...pistol.weapons] };
  const tank = carrying(await bystander({ name: "Tank", grade: 6 }), "Call", { trigger: "down", places, blast: 5 });
  const forecaster = new Forecaster({ party: [hero], foes: [tank, tank], fire: "spread" }, STANDARD_RULES).play(1);
  expect(adviceFor(forecaster)).toEqual([
    { key: "never.stuck", words: { name: "Hero", weapon: "weapon", target: "Tank" } },
    { key: "safe", words: { name: "Hero", enemy: "Tank" } },
    { key: "places", words: { items: "Smoke, Call" } },
  ]);
  expect(play([await striker(20)], [tank]).fired).toEqual([]);
});

test("whatever the triggers, none is chosen, none passes its uses, and half health fires once", async () => {
  const base = await sketched([{ dice: "2d6", type: "slashing" }], { ...MELEE, armor: "medium", kind: "character" });
  const item = fc.record({
    trigger: fc.constantFrom(...TRIGGERS),
    action: fc.constantFrom("attack", "heal"),
    blast: fc.constantFrom(0, 5, 15),
    uses: fc.record({ max: fc.constantFrom(null, 1, 3), recovery: fc.constant("long") }),
  });
  const does = { parts: [{ dice: "3d6", type: "fire" }], healing: "2d4" };
  const fighter = fc
    .array(item, { maxLength: 3 })
    .map((items) => items.reduce((one, system, at) => carrying(one, `Item ${at}`, { ...does, ...system }), base));
  const side = fc.array(fighter, { minLength: 1, maxLength: 3 });
  const seen = new Set();
  const property = fc.property(side, side, fc.nat(), (party, foes, seed) => {
    const { events, fired } = play(party, foes, { roll: seededRoller(seed) });
    expect(events.filter(({ type, item: id }) => type === "use" && id !== "weapon")).toEqual([]);
    for (const { trigger } of fired) seen.add(trigger);
    for (const [index, { weapons }] of [...party, ...foes].entries())
      for (const { id, system } of weapons) {
        const most = system.trigger === "halfHealth" ? 1 : (system.uses.max ?? Infinity);
        expect(fired.filter((event) => event.who === index && event.item === id).length).toBeLessThanOrEqual(most);
      }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
  expect(seen).toEqual(new Set(TRIGGERS));
});

const thorns = weapon("Thorns", { flat: 77, type: "force" }, { kind: "power", trigger: "hitInMelee" });

slowTest("the lab and the catalogue do not count a triggered item among a character's attacks", async () => {
  const { stage, gm, hero } = await skirmish(14, { items: [thorns, weapon("Sling", { dice: "1d4", type: "force" })] });
  await stage.play(gm.game.user.update({ character: hero.actor(gm).id }));
  await stage.play(gm.document.querySelector('[data-ag-button="Lab.title"]').click());
  const rows = topWindow(stage, gm).all("tbody th").map(textOf).join();
  expect([rows.includes("Sling"), rows.includes("Thorns")]).toEqual([true, false]);
  const sheet = await sheetOf(stage, gm, hero.actor(gm), "play");
  await stage.play(sheet.root.querySelector("[data-action=catalogue]").click());
  const compared = topWindow(stage, gm).all(".ag-compared > span[data-tooltip-text]");
  const bests = compared.map(({ dataset }) => parseFloat(dataset.tooltipText.split(" ").at(-1))).filter(Boolean);
  expect([bests.length > 0, bests.filter((best) => best > 70)]).toEqual([true, []]);
});

slowTest("a creature that is at half health in a running combat has had its trigger", async () => {
  const roar = weapon("Roar", { flat: 3, type: "force" }, { kind: "power", trigger: "halfHealth", blast: 5 });
  const { stage, gm, hero, raider } = await skirmish(13, { raider: { items: [roar] } });
  await stage.play(raider.actor(gm).update({ "system.health.value": 8 }));
  const encounter = { party: [{ weapon: { parts: force(1) } }], foes: [raider.token(gm)] };
  const dealt = async () => (await stage.play(gm.globals.armorGrade.forecast(encounter, { fights: 5 }))).foes[0].dealt;
  expect(await dealt()).toBe(3);
  await stage.play(gm.game.combats.get(await stage.combat([hero, raider])).startCombat());
  expect(await dealt()).toBe(0);
});
