import { ALL_ACTORS, ALL_ITEMS } from "../../src/packs/index.ts";

export const ofType = (items, ...types) => items.filter(({ type }) => types.includes(type));
export const attacksIn = (items) =>
  ofType(items, "weapon", "consumable").filter(({ system }) => system.action === "attack");

export function named(documents, name) {
  const found = documents.filter((document) => document.name === name);
  if (found.length !== 1) throw new Error(`${found.length} documents are named ${name}.`);
  return found[0];
}

export const wornBy = (actor) => actor.items.find(({ _id }) => _id === actor.system.worn);
export const roundsFor = (weapon, items) =>
  ofType(items, "ammunition").filter(({ system }) => system.kind === weapon.system.ammo.kind);

export const EVERY_ITEM = [...ALL_ITEMS, ...ALL_ACTORS.flatMap(({ items }) => items)];
export const EVERY_EFFECT = EVERY_ITEM.flatMap(({ effects }) => effects);
