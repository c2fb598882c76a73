import { expect, test } from "vitest";
import { Profile } from "../../src/forecast/profile.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { castMemberOf } from "../../src/packs/adventure/cast.ts";
import { castOf } from "../../src/packs/adventure/plan.ts";
import { SCENES } from "../../src/packs/adventure/scenes.ts";
import { character } from "../../src/packs/character-builder.ts";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { SUITS } from "../../src/packs/content/armor.ts";
import { CHARACTERS } from "../../src/packs/content/characters.ts";
import { UTILITY_MODS, WARDS } from "../../src/packs/content/mods.ts";
import { actorOf } from "../../src/packs/creature-builders.ts";
import { fighterNamed, sourceNamed } from "../../src/packs/fighters.ts";
import { resolveAttack } from "../../src/rules/attack.ts";
import { eachDie } from "../../src/rules/dice.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";

const scenes = Object.values(SCENES);
const castIn = (scene) => [...new Set(castOf(scene).map(({ key }) => key))].map(castMemberOf);
const enemiesIn = (scene) => castIn(scene).filter(({ system }) => !system.merchant.sells);

/** The priced suits that these creatures drop or sell. */
const suitsOn = (actors) =>
  actors.flatMap(({ items }) => items.filter(({ type, system }) => type === "armor" && system.price > 0));

/** Money is taken to be no object, so this is every suit in the catalogue, and all that the Tinker or the fallen have. */
function suitsFrom(actors) {
  const found = suitsOn([...actors, castMemberOf("trader")]).map(({ name }) => name);
  return Object.keys(SUITS).filter(
    (key) => found.includes(SUITS[key].name) || SUITS[key].data.system.rarity !== "rare",
  );
}

/** A ready character who Braces in a suit with a Power Kit and room for every mod and ward that there is. */
function bestDefense(key, level, suit) {
  const mods = [...Object.keys(UTILITY_MODS), ...Object.keys(WARDS)];
  const draft = character(key, ARCHETYPES[key], { looks: "", notes: "" }, level);
  const source = actorOf(key, { ...draft, wears: [suit, ...mods] });
  const worn = source.items.find(({ _id }) => _id === source.system.worn).system;
  Object.assign(worn, { powered: worn.class.endsWith("heavy"), slots: { elemental: 20, utility: 20 } });
  const { plain, manoeuvres } = new Profile(fighterOfSource(source), STANDARD_RULES);
  return plain.after(manoeuvres.find(({ option }) => option.weapon.name === "Brace").option.weapon).defense;
}

/** Whether an enemy's highest dice wound, on a plain hit. */
function canWound({ options, plain }, defense) {
  return options.some((option) => {
    const attack = { ...plain.attackWith(option), roll: null };
    const faces = { attack: [], damage: attack.parts.map(({ dice }) => eachDie(dice)) };
    return resolveAttack(attack, faces, { defense, cover: "none", ignition: 1 }, STANDARD_RULES).damage > 0;
  });
}

/** Each ready character and suit that no enemy of a scene can wound, after looting these creatures. */
function untouchableIn(scene, looted) {
  const enemies = enemiesIn(scene).map((enemy) => new Profile(fighterOfSource(enemy), STANDARD_RULES));
  const suits = suitsFrom(looted);
  return Object.keys(CHARACTERS).flatMap((key) =>
    suits.flatMap((suit) => {
      const defense = bestDefense(key, scene.level, suit);
      return enemies.some((enemy) => canWound(enemy, defense)) ? [] : `${key} in ${suit}`;
    }),
  );
}

test.each(scenes)("in $name, someone can wound each ready character in the best armor to be had by then", (scene) => {
  expect(untouchableIn(scene, scenes.slice(0, scenes.indexOf(scene)).flatMap(enemiesIn))).toEqual([]);
});

test("the suit of the compendium's Bulwark would make a character untouchable in the Fuel Yard", () => {
  expect(bestDefense("vanguard", 1, "superheavyArmor")).toMatchObject({ grade: 9, toughness: 2 });
  expect(untouchableIn(SCENES.yard, [sourceNamed("Bulwark")])).toContain("vanguard in superheavyArmor");
});

test.each([
  ["enforcer", "Enforcer"],
  ["bulwark", "Bulwark"],
])("the pump house's %s is as well armored as the compendium's, and leaves no suit", (key, name) => {
  const defenseOf = (fighter) => new Profile(fighter, STANDARD_RULES).plain.defense;
  expect(defenseOf(fighterOfSource(castMemberOf(key)))).toEqual(defenseOf(fighterNamed(name)));
  expect(suitsOn([castMemberOf(key)])).toEqual([]);
});
