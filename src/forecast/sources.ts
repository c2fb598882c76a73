/** Makes a fighter from an actor's source data. The command line and the build use this, as they have no Foundry. */
import { appliedEffect } from "../cards/effects.ts";
import { stateOf } from "../ledger/change.ts";
import type { ActorSource, ItemSource } from "../packs/documents.ts";
import { ALL_CREATURES, ALL_ITEMS } from "../packs/index.ts";
import { suitOf, UNARMORED } from "../rules/armor.ts";
import { copyOf } from "../rules/creature.ts";
import { workingMods } from "../rules/mods.ts";
import { tableOf } from "../rules/tables.ts";
import type { OnHitData } from "../schema/documents.ts";
import { namedChange } from "../schema/effect-changes.ts";
import { changesOfMod } from "../schema/fitted-mod.ts";
import { healthFrom, SETS, underChanges } from "../schema/under-changes.ts";
import { type Carried, type Fighter, kitOf } from "./fighter.ts";

const isOnHit = (system: object): system is OnHitData => "trigger" in system;

const appliedBy = ({ effects }: ItemSource) =>
  effects.flatMap(({ name, img, system, statuses = [], changes }) =>
    isOnHit(system) ? [appliedEffect({ ...system, name, img, statuses, changes: changes.map(namedChange) })] : [],
  );

const lastingChangesOf = ({ effects }: ItemSource) =>
  effects.flatMap(({ transfer, changes }) => (transfer ? changes.map(namedChange) : []));

/** An id is unique across the compendia, and is the end of its UUID. */
const entryAt = <Entry extends { _id: string }>(uuid: string, entries: readonly Entry[]) =>
  entries.find(({ _id }) => uuid.endsWith(`.${_id}`));

const sourceIdOf = ({ flags }: { flags?: { "armor-grade"?: { sourceId?: string } } }) =>
  flags?.["armor-grade"]?.sourceId;

/** The powers with these UUIDs that are not among the items already. */
const grantedBeside = (items: readonly ItemSource[], uuids: readonly string[]) =>
  [...new Set(uuids)].flatMap((uuid) =>
    items.some((item) => sourceIdOf(item) === uuid) ? [] : (entryAt(uuid, ALL_ITEMS) ?? []),
  );

function carriedOf(item: ItemSource, isPlaced: boolean): Carried {
  const own = { id: item._id, effects: appliedBy(item) };
  if (item.type === "feature") return { ...item, ...own, changes: lastingChangesOf(item) };
  if (item.type !== "weapon" && item.type !== "consumable") return { ...item, ...own };
  const creatures = (isPlaced ? [] : item.system.places).flatMap(({ uuid, count }) => {
    const source = entryAt(uuid, ALL_CREATURES);
    return source ? [{ fighter: fighterOf(source, true), count }] : [];
  });
  return { ...item, ...own, sourceId: sourceIdOf(item), creatures };
}

function fighterOf({ _id, name, type, system, items, prototypeToken }: ActorSource, isPlaced: boolean): Fighter {
  const worn = items.find(({ _id }) => _id === system.worn);
  const armor = worn?.type === "armor" ? worn.system : null;
  const suit = armor ? suitOf(armor) : UNARMORED;
  const mods = workingMods(Object.values(armor?.mods ?? {}), suit.slots).filter(({ disabled }) => !disabled);
  const lasting = items.flatMap((item) => (item.type === "mod" ? [] : lastingChangesOf(item)));
  const granted = grantedBeside(
    items,
    mods.flatMap(({ grants }) => grants),
  );
  const changes = [
    ...mods.flatMap(changesOfMod),
    ...mods.flatMap(({ element }) => (element ? [{ key: "system.wards", type: "add", value: element }] : [])),
    ...lasting,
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
    size: Math.max(prototypeToken.width, prototypeToken.height),
    ...kitOf([...items, ...granted].map((item) => carriedOf(item, isPlaced))),
  };
}

export const fighterOfSource = (source: ActorSource) => fighterOf(source, false);
