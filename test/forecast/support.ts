import { appliedEffect } from "../../src/cards/effects.ts";
import { readEncounter } from "../../src/forecast/encounter.ts";
import { Fight } from "../../src/forecast/fight.ts";
import { kitOf } from "../../src/forecast/fighter.ts";
import { Forecaster, setupOf } from "../../src/forecast/forecast.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { fighterNamed, sourceNamed } from "../../src/packs/fighters.ts";
import { itemOf, ITEMS } from "../../src/packs/items.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { blankGear } from "../../src/spreadsheet/gear.ts";
import { topWindow } from "../sheets/support.ts";

export const PARTY = ["Outrider", "Vanguard", "Sharpshooter", "Mystic"];

export const encounterOf = (foes, more = {}) => readEncounter({ party: PARTY, foes, ...more }, fighterNamed);

export const forecastOf = async (foes, fights, more) =>
  new Forecaster(await encounterOf(foes, more), STANDARD_RULES).play(fights).forecast;

/** A compendium's actor, as a tab has it. */
export async function packed(stage, name, tab = stage.gm) {
  const packs = ["characters", "enemies"].map((pack) => tab.game.packs.get(`armor-grade.${pack}`));
  const { uuid } = packs.flatMap(({ index }) => index.contents).find((entry) => entry.name === name);
  return stage.play(tab.globals.fromUuid(uuid));
}

export async function imported(stage, name, more = {}) {
  const { game, globals } = stage.gm;
  return stage.play(globals.Actor.create({ ...game.actors.fromCompendium(await packed(stage, name)), ...more }));
}

export const forecastButton = (tab) => tab.document.querySelector('[data-ag-button="Forecast.title"]');

export async function openForecast(stage) {
  await stage.play(forecastButton(stage.gm).click());
  return topWindow(stage, stage.gm);
}

/** A creature that is written down as values, whose one weapon has these parts. */
export async function sketched(parts, { weapon, ...values } = {}) {
  const sketch = { kind: "npc", ...values, weapon: { parts, ...weapon } };
  return (await readEncounter({ party: [sketch], foes: [sketch] }, () => undefined)).party[0];
}

/** The fighter with one more item, whose id is its name. What `system` leaves out is as in a blank weapon. */
export function carrying(fighter, name, system, effects = []) {
  const blank = blankGear("weapon", "").system;
  const whole = { ...blank, kind: "power", parts: [], ...system, uses: { ...blank.uses, ...system.uses } };
  const { weapons } = kitOf([{ id: name, name, type: "weapon", system: whole, effects }]);
  return { ...fighter, weapons: [...fighter.weapons, ...weapons] };
}

/** The fighter with these powers of the compendia. */
export function taught(fighter, ...keys) {
  const { weapons } = fighterOfSource({ ...sourceNamed("Raider"), items: keys.map((key) => itemOf(key, ITEMS[key])) });
  return { ...fighter, weapons: [...fighter.weapons, ...weapons] };
}

export const effectOf = (more) =>
  appliedEffect({ name: "Effect", img: "", trigger: "hit", turns: null, statuses: [], changes: [], ...more });

/** Every d20 shows 10, and every other die 1. */
const steady = (count, faces) => Array(count).fill(faces === 20 ? 10 : 1);

export function play(party, foes, { roll = steady, cover } = {}) {
  const events = [];
  const setup = setupOf({ party, foes, fire: "focus", cover }, STANDARD_RULES);
  const fight = new Fight(setup, roll, (event) => events.push({ ...event, round: fight.round }));
  fight.play();
  const health = [...fight.party, ...fight.foes].map((combatant) => combatant.health);
  return { fight, events, health, fired: events.filter(({ type }) => type === "trigger") };
}
