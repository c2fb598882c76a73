/** A party of four alike, for the goals that compare one piece of gear with another. */
import type { Fighter } from "../../src/forecast/fighter.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { ARCHETYPES, type ArchetypeSpec, type Kit } from "../../src/packs/content/archetypes.ts";
import { readyCharacter } from "../../src/packs/fighters.ts";
import { type ItemKey, ITEMS } from "../../src/packs/items.ts";
import { keysOf } from "../../src/rules/tables.ts";

/** More rounds than a fight can use. */
const PLENTY = 500;

/** The standard rounds that a weapon fires, if it fires any. */
function roundsFor(weapon: ItemKey): Kit {
  const { data } = ITEMS[weapon];
  const fired = data.type === "weapon" ? data.system.ammo.kind : "";
  const standard = keysOf(ITEMS).find((key) => {
    const rounds = ITEMS[key].data;
    return rounds.type === "ammunition" && rounds.system.kind === fired && !rounds.system.ap && !rounds.system.element;
  });
  return standard ? { [standard]: PLENTY } : {};
}

/**
 * Four characters with one weapon each, and nothing else but what they wear. They have +3 in Dexterity and in
 * the weapon's ability, which their levels raise. They are trained in every suit, and have the manoeuvres but no talent
 * that counts in a fight.
 */
export function wieldersOf(weapon: ItemKey, worn: Kit, level: number): Fighter[] {
  const { data } = ITEMS[weapon];
  const strength = data.type === "weapon" && data.system.ability === "str" ? 3 : 0;
  const spec: ArchetypeSpec = {
    ...ARCHETYPES.sharpshooter,
    armor: ["light", "medium", "heavy", "superheavy"],
    abilities: [strength, 3, 1, 0, 0, -1],
    features: ["fleetFooted", "fleetFooted"],
    origin: "sunmarked",
    path: ARCHETYPES.sharpshooter.path.map(() => "fleetFooted"),
    kit: { ...worn, [weapon]: 1, ...roundsFor(weapon) },
    finds: {},
  };
  return Array<Fighter>(4).fill(fighterOfSource(readyCharacter("sharpshooter", spec, level)));
}
