/** Makes a fighter from an actor's source data. The command line and the build use this, as they have no Foundry. */
import { appliedEffect } from "../cards/effects.ts";
import { stateOf } from "../ledger/change.ts";
import type { ActorSource, ItemSource } from "../packs/documents.ts";
import { suitOf, UNARMORED } from "../rules/armor.ts";
import { copyOf } from "../rules/creature.ts";
import { workingMods } from "../rules/mods.ts";
import { tableOf } from "../rules/tables.ts";
import type { OnHitData } from "../schema/documents.ts";
import { namedChange } from "../schema/effect-changes.ts";
import { changesOfMod } from "../schema/fitted-mod.ts";
import { type Fighter, healthFrom, kitOf, SETS, underChanges } from "./fighter.ts";

const isOnHit = (system: object): system is OnHitData => "trigger" in system;

const appliedBy = ({ effects }: ItemSource) =>
  effects.flatMap(({ name, img, system, statuses = [], changes }) =>
    isOnHit(system) ? [appliedEffect({ ...system, name, img, statuses, changes: changes.map(namedChange) })] : [],
  );

export function fighterOfSource({ _id, name, type, system, items }: ActorSource): Fighter {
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
  const creature = copyOf({
    ...system,
    ...tableOf(SETS, (set) => new Set<string>(system[set])),
    armorProficiencies: new Set(system.armorProficiencies),
    isCharacter: type === "character",
    isObject: false,
    down: false,
    gradePenalty: 0,
    conditions: new Set(),
    suit,
  });
  return {
    name,
    baseActor: _id,
    creature: underChanges(creature, changes),
    max: system.health.max + healthFrom(changes),
    state: stateOf(system),
    skills: system.skills,
    ...kitOf(items.map((item) => ({ ...item, id: item._id, effects: appliedBy(item) }))),
  };
}
