/** Which items have a tile on the action bar, and where. */
import { type Limited, shortageNow } from "../../attack/supplies.ts";
import { copyOn } from "../../attack/wielders.ts";
import { squadKeyFor } from "../../canvas/squads.ts";
import { isLike } from "../../data/items/likeness.ts";
import { combatOf } from "../../utils/lookup.ts";

function itemsOf({ items }: Actor.Implementation): Limited[] {
  const sorted = items.contents.sort((one, other) => one.sort - other.sort);
  const features = sorted.flatMap((item) =>
    item.is("feature") && (item.system.defense.ability || item.system.uses.max !== null) ? [item] : [],
  );
  const usable = (type: "weapon" | "consumable") =>
    sorted.flatMap((item) => (item.is(type) && !item.system.trigger && !item.system.isDormant ? [item] : []));
  return [...usable("weapon"), ...usable("consumable"), ...features];
}

/**
 * Every item that any of these creatures has, once, by the id of its first copy. A copy that can be used now stands for
 * the others.
 */
function sharedItems(creatures: readonly Actor.Implementation[]): Map<string, Limited> {
  const shared = new Map<string, Limited>();
  const covered = new Set<Limited>();
  const all = creatures.flatMap(itemsOf);
  for (const item of all) {
    if (covered.has(item)) continue;
    const copies = creatures.flatMap((other) => (other === item.actor ? item : (copyOn(other, item) ?? [])));
    // Three looted shotguns need only one tile.
    const twins = all.filter(
      (other) => other.actor === item.actor && other !== item && other.type === "weapon" && isLike(other, item),
    );
    for (const copy of [...copies, ...twins]) covered.add(copy);
    shared.set(item.id ?? "", [...copies, ...twins].find((copy) => !shortageNow(copy)) ?? item);
  }
  return shared;
}

/** The members of a squad share their tiles. */
export const tilesKeyOf = (lead: Actor.Implementation) => squadKeyFor(lead.token) ?? lead.uuid;

/** The tiles that the bar has shown, in order, for each squad or creature, and the combat that it was in. */
const shown = new Map<string, { combat: string | undefined; tiles: Map<string, Limited> }>();

/** A squad's items keep the ids of their earlier tiles, though the member whose copy gave a tile its id has fallen. */
function withEarlierIds(items: Map<string, Limited>, earlier: Map<string, Limited>): Map<string, Limited> {
  const vacant = [...earlier].filter(([id]) => !items.has(id));
  const idFor = (id: string, item: Limited) =>
    earlier.has(id) ? id : (vacant.find(([, old]) => item.actor && copyOn(item.actor, old) === item)?.[0] ?? id);
  return new Map([...items].map(([id, item]) => [idFor(id, item), item]));
}

/**
 * The tiles, by id. One that has been used up stays, so that a second click does not land on another. In a combat none
 * ever moves: a new item goes last, and null keeps the place of one that is gone.
 */
export function tilesOf(creatures: readonly Actor.Implementation[]): Map<string, Limited | null> {
  const [lead] = creatures;
  if (!lead) return new Map();
  const key = tilesKeyOf(lead);
  const combat = combatOf(lead)?.id ?? undefined;
  const last = shown.get(key);
  const before = last && last.combat === combat ? last.tiles : new Map<string, Limited>();
  const items = withEarlierIds(sharedItems(creatures), before);
  const present = [...items].filter(([id, item]) => item.is("feature") || item.system.quantity > 0 || before.has(id));
  const tiles = new Map(combat ? [...before, ...present] : present);
  shown.set(key, { combat, tiles });
  return new Map([...tiles.keys()].map((id) => [id, items.get(id) ?? null]));
}
