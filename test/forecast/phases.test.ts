/** Placed creatures, effects that a trigger gives its owner, and what the forecast says that it leaves out. */
import { expect, test } from "vitest";
import { adviceFor } from "../../src/forecast/advice.ts";
import { Forecaster } from "../../src/forecast/forecast.ts";
import { MOST_CREATURES } from "../../src/forecast/limits.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { fighterNamed, sourceNamed } from "../../src/packs/fighters.ts";
import { actorUuid } from "../../src/packs/ids.ts";
import { itemOf, ITEMS } from "../../src/packs/items.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { carrying, effectOf, play, sketched } from "./support.ts";

const striker = (flat, more) => sketched([{ flat, type: "force" }], { bonus: 50, ...more });
const unarmed = async (more) => ({ ...(await sketched([], more)), weapons: [] });
const forecasterOf = (party, foes) => new Forecaster({ party, foes, fire: "focus" }, STANDARD_RULES).play(5);
const ONCE = { uses: { max: 1, recovery: "short" } };

/** The fighter with an item that places so many of a creature. */
function placing(owner, fighter, count, system) {
  const armed = carrying(owner, "Call", { action: "effect", places: [{ uuid: "Actor.x", count }], ...system });
  armed.weapons.at(-1).creatures = [{ fighter, count }];
  return armed;
}

const attacksIn = ({ events }) => events.filter(({ type }) => type === "use").map(({ round, who }) => [round, who]);

test("reinforcements act from the next round, after their placer, and must be downed too", async () => {
  const boss = placing(await striker(1), await striker(2, { health: 10 }), 2, { trigger: "halfHealth" });
  const played = play([await striker(10, { dexterity: 9, health: 50 }), await striker(0, { dexterity: -9 })], [boss]);
  const byFoes = attacksIn(played).filter(([, who]) => who > 1);
  expect(byFoes.join(" ")).toBe("1,2 2,3 2,4 3,4");
  expect([played.fight.round, played.fight.isWon]).toEqual([4, true]);
});

test("a placed creature's damage is its placer's, and the last enemy's dying call prolongs the fight", async () => {
  const boss = placing(await unarmed({ health: 1 }), await striker(3, { health: 1000 }), 1, { trigger: "down" });
  const { win, party, foes } = forecasterOf([await striker(1)], [boss]).forecast;
  expect([win, foes.map(({ dealt }) => dealt), party[0].takenFrom]).toEqual([0, [20], [0, 20]]);
});

test("a turret is placed with an action if it is worth one, and keeps no fallen party from losing", async () => {
  const sapper = async (flat) =>
    placing(await striker(4, { dexterity: 9 }), await striker(flat, { health: 999 }), 1, ONCE);
  const foe = await striker(10, { health: 100 });
  expect(play([await sapper(1)], [foe]).fight.placed).toEqual([]);
  const { fight } = play([await sapper(5)], [foe]);
  expect([fight.placed.map(({ health }) => health), fight.isWipe, fight.round]).toEqual([[999], true, 2]);
  const byManoeuvre = placing(await striker(4, { dexterity: 9 }), await striker(1), 1, { ...ONCE, manoeuvre: true });
  expect(attacksIn(play([byManoeuvre], [foe])).join(" ")).toMatch(/^1,0 1,1 2,0 2,2 2,1/);
});

test("a creature that places itself every turn fills the fight and no more, and its copies place nothing", async () => {
  const source = structuredClone(sourceNamed("Husk"));
  const call = itemOf("rigSentry", ITEMS.rigSentry);
  const places = [{ uuid: actorUuid("enemies", "husk"), count: 7 }];
  source.items.push({
    ...call,
    system: { ...call.system, trigger: "turnStart", places, uses: { max: null, spent: 0 } },
  });
  const husk = fighterOfSource(source);
  const { fight } = play([await unarmed({ health: 5000, dexterity: 30 })], [husk]);
  expect([fight.placed.length, new Set(fight.placed.map(({ placer }) => placer.index))]).toEqual([
    MOST_CREATURES - 2,
    new Set([1]),
  ]);
});

test("a phase lowers its owner's grade and adds an attack, from half health on", async () => {
  const changes = Object.entries({ grade: "-3", attacks: "1" }).map(([bonus, value]) => ({
    key: `system.bonuses.${bonus}`,
    type: "add",
    value,
  }));
  const boss = carrying(await striker(1, { grade: 5 }), "Phase", { action: "effect", trigger: "halfHealth" }, [
    effectOf({ changes }),
  ]);
  const played = play([await striker(5, { dexterity: 9 })], [boss]);
  const rounds = attacksIn(played).flatMap(([round, who]) => (who === 1 ? round : []));
  expect([rounds, played.fight.foes[0].derived.defense.grade]).toEqual([[1, 2, 2, 3, 3], 2]);
});

test("Grow that stopped dice give is on the owner's next attack, and gone after it", async () => {
  const grow = effectOf({ turns: 1, changes: [{ key: "system.bonuses.grow", type: "override", value: "true" }] });
  const check = { name: "", difficulty: null, success: "none", helps: true };
  const tank = await sketched([{ dice: "1d6", type: "force" }], { bonus: 50, grade: 5 });
  const hero = carrying(tank, "Lean", { ...ONCE, action: "effect", trigger: "stopped", check }, [grow]);
  const sizes = [];
  const roll = (count, faces) => {
    if (faces === 6 || faces === 8) sizes.push(faces);
    return Array(count).fill(faces === 20 ? 10 : 1);
  };
  const dice = [{ dice: "1d10", type: "piercing" }];
  play([hero], [await sketched(dice, { bonus: 50, dexterity: 9, health: 3 })], { roll });
  expect(sizes).toEqual([8, 6, 6]);
});

test("talents that are played only in part are named, and those that are played are not", async () => {
  const names = ["fleetFooted", "hardened", "slugLoader", "powderKeg", "sentryKit", "dustTrail", "plateDrill"];
  const spec = { ...sourceNamed("Raider") };
  const owned = names.flatMap((key) => {
    const talent = itemOf(key, ITEMS[key]);
    const powers = Object.keys(ITEMS).flatMap((each) => {
      const item = itemOf(each, ITEMS[each]);
      const sourceId = talent.system.grants.find((uuid) => uuid.endsWith(item._id));
      return sourceId ? { ...item, flags: { "armor-grade": { sourceId } } } : [];
    });
    return [talent, ...powers];
  });
  const lore = { ...owned[0], name: "Lore", effects: [] };
  const hero = fighterOfSource({ ...spec, items: [...spec.items, ...owned, lore] });
  const forecaster = forecasterOf([hero, hero], [fighterNamed("Husk")]);
  const unplayed = ["Fleet-Footed", "Powder Keg", "Dust Trail", "Lore"];
  expect(forecaster.forecast.unplayed).toEqual(unplayed);
  expect(adviceFor(forecaster).slice(-2)).toEqual([
    { key: "places", words: { items: "Roll Out a Barrel, Kick Up Dust" } },
    { key: "talents", words: { talents: unplayed.join(", ") } },
  ]);
});
