import { expect, test } from "vitest";
import { Forecaster } from "../../src/forecast/forecast.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { fighterNamed, sourceNamed } from "../../src/packs/fighters.ts";
import { uuidOf } from "../../src/packs/items.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { encounterOf } from "./support.ts";

test("a rank gives a creature its name, its health and its dice", async () => {
  const encounter = await encounterOf(["2x veteran RAIDERS", "Champion Raider", "Raider"]);
  const { foes } = new Forecaster(encounter, STANDARD_RULES).start;
  const { max } = sourceNamed("Raider").system.health;
  expect(foes.map(({ name, health, derived }) => [name, health, derived.creature.extraDamage])).toEqual([
    ["Veteran Raider", Math.ceil(1.5 * max), ["1d8"]],
    ["Veteran Raider", Math.ceil(1.5 * max), ["1d8"]],
    ["Champion Raider", 3 * max, ["3d8"]],
    ["Raider", max, []],
  ]);
});

test.each(Object.values(ARCHETYPES))("$name is read at any level, and is level 1 without one", async ({ name }) => {
  const { foes } = await encounterOf([name, `${name}, level 10`, `2 ${name}s, Level 7`, `${name} level 4`]);
  expect(foes.map(({ creature }) => creature.level)).toEqual([1, 10, 7, 7, 4]);
  expect(foes.map(({ talents }) => talents.length - foes[0].talents.length)).toEqual([0, 6, 4, 4, 2]);
});

test.each([
  ["Veteran Warlord", "rankedBoss"],
  ["Elite Vanguard", "rankedCharacter"],
  ["Elite Medic", "rankedCharacter"],
  ["2 Elite Outriders, level 7", "rankedCharacter"],
  ["Medic, level 0", "level"],
  ["Medic, level 11", "level"],
  ["Medic, level 2.5", "level"],
  ["Raider, level 4", "noArchetype"],
  ["Veteran", "unknown"],
  ["Veteran Elite Raider", "unknown"],
])("%s is refused as %s", async (name, fault) => {
  await expect(encounterOf([name])).rejects.toMatchObject({ fault });
});

test("a power that a fitted mod grants counts while its suit is worn and the mod is on", () => {
  const source = structuredClone(sourceNamed("Raider"));
  const suit = source.items.find(({ _id }) => _id === source.system.worn);
  const mod = { slot: "utility", element: "", order: 0, disabled: false, effects: [], grants: [uuidOf("brace")] };
  suit.system.mods = { mod };
  const added = () => fighterOfSource(source).weapons.slice(fighterNamed("Raider").weapons.length);
  expect(added().map(({ name }) => name)).toEqual(["Brace"]);
  mod.disabled = true;
  expect(added()).toEqual([]);
});
