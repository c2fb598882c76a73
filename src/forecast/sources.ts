/** Makes a fighter of a compendium's entry, for where there is no Foundry to prepare an actor. */
import { appliedEffect } from "../cards/request.ts";
import { stateOf } from "../ledger/change.ts";
import type { ActorSource, ItemSource } from "../packs/documents.ts";
import { suitOf, UNARMORED } from "../rules/armor.ts";
import { copyOf, TYPE_SETS } from "../rules/creature.ts";
import { workingMods } from "../rules/mods.ts";
import { tableOf } from "../rules/tables.ts";
import type { OnHitData } from "../schema/documents.ts";
import { namedChange } from "../schema/effect-changes.ts";
import { changesOfMod } from "../schema/fitted-mod.ts";
import { type Fighter, healthFrom, kitOf, underChanges } from "./fighter.ts";

const isOnHit = (system: object): system is OnHitData => "trigger" in system;

const appliedBy = ({ effects }: ItemSource) =>
  effects.flatMap(({ name, img, system, statuses = [], changes }) =>
    isOnHit(system) ? [appliedEffect({ ...system, name, img, statuses, changes: changes.map(namedChange) })] : [],
  );

export function fighterOfSource({
  name,
  type,
  system,
  items,
}: Pick<ActorSource, "name" | "type" | "system" | "items">): Fighter {
  const worn = items.find(({ _id }) => _id === system.worn);
  const armor = worn?.type === "armor" ? worn.system : null;
  const suit = armor ? suitOf(armor) : UNARMORED;
  const mods = workingMods(Object.values(armor?.mods ?? {}), suit.slots);
  const lasting = items.flatMap((item) => (item.type === "mod" ? [] : item.effects.filter(({ transfer }) => transfer)));
  const changes = [
    ...mods.flatMap(changesOfMod),
    ...mods.flatMap(({ element }) => (element ? [{ key: "system.wards", type: "add", value: element }] : [])),
    ...lasting.flatMap((effect) => effect.changes.map(namedChange)),
  ];
  const sets = [...TYPE_SETS, "leastFlammability", "advantage", "disadvantage"] as const;
  const creature = copyOf({
    ...system,
    ...tableOf(sets, (set) => new Set<string>(system[set])),
    armorProficiencies: new Set(system.armorProficiencies),
    isCharacter: type === "character",
    down: false,
    conditions: new Set(),
    suit,
  });
  return {
    name,
    creature: underChanges(creature, changes),
    max: system.health.max + healthFrom(changes),
    state: stateOf(system),
    trainedInMedicine: system.skills.includes("medicine"),
    ...kitOf(items.map((item) => ({ ...item, id: item._id, effects: appliedBy(item) }))),
  };
}
