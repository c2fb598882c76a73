/** Gives a creature an item: from another creature, or as a copy, for which a player pays. */
import { countOf } from "../cards/givers.ts";
import { newItemData, sourceOf } from "../data/items/copies.ts";
import { arrivalOf } from "../data/transfers.ts";
import { answered, isStale } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { listed, t } from "../utils/i18n.ts";
import { findActor, isFallen, isShared, nameOf } from "../utils/lookup.ts";
import { confirm, notify, Refusal } from "../utils/notices.ts";
import { update } from "../utils/update.ts";
import { isPlayedHere, stackFor } from "./arrivals.ts";
import { current, requireEditable, saved } from "./handling.ts";
import { buyFromMerchant, isMerchants } from "./merchants.ts";
import { priceFor } from "./prices.ts";
import { postForPart } from "./split.ts";
import { allOfItem, postTransfer, receivedBy } from "./transfer.ts";

type Creature = Actor.Implementation;

/**
 * Adds a copy of an item. It is merged into an identical stack at once if no other tab is likely to write that
 * quantity. Otherwise it is created as a separate stack, to be merged later.
 */
async function addCopy(
  item: Item.Implementation,
  actor: Creature,
  count = countOf(item),
): Promise<Item.Implementation> {
  const like = stackFor(item, actor, count);
  const mayMergeHere = () => actor.pack || isShared(actor) || isPlayedHere(actor);
  if (like && mayMergeHere()) {
    const quantity = countOf(like) + count;
    await answered(() => update(like, { system: { quantity } }), { resend: false });
    if (countOf(like) !== quantity) throw new Refusal("vetoed");
    return like;
  }
  // A tab that lost its socket may not know of an identical stack, so it always flags the copy for merging.
  const arrival = item.system.isStackable && (like || isStale()) && !isShared(actor) ? { to: actor.uuid } : undefined;
  return saved(Item.implementation.create(newItemData(sourceOf(item), actor, { count, arrival }), { parent: actor }));
}

/** Resolves to the new item, or to null while its purchase waits for a GM. */
export async function copyTo(
  item: Item.Implementation,
  actor: Creature,
  wanted?: number,
): Promise<Item.Implementation | null> {
  if (isMerchants(item)) return buyFromMerchant(item, actor, wanted);
  const count = wanted ?? countOf(item);
  const price = priceFor(item, actor, count);
  if (price === 0) return inQueue("items", [actor], () => addCopy(item, actor, count));
  const gear = [{ item, pieces: [], shares: [{ to: actor, count }] }];
  return receivedBy(await postTransfer({ reason: "buy", payments: [[actor, -price]], gear }));
}

/**
 * The creature that loses the item when it goes to this receiver, or null if the item is copied. Items are copied from
 * the sidebar, from a compendium, from an object, and from the base actor of unlinked tokens, which would all lose the item. An item
 * that was handed to such a base actor is moved, though.
 */
export function giverOf(item: Item.Implementation, receiver: Creature | null): Creature | null {
  const carrier = item.actor && findActor(item.actor.uuid);
  if (!carrier || carrier.system.isObject || !receiver || !findActor(receiver.uuid)) return null;
  return !isShared(carrier) || carrier.uuid === receiver.uuid || arrivalOf(item) ? carrier : null;
}

/** A stray click would leave a creature unarmored, so the user is asked before its worn suit goes. */
export async function meansToPartWith(item: Item.Implementation): Promise<boolean> {
  if (!item.is("armor") || !item.system.worn || !item.actor || isFallen(item.actor)) return true;
  const mods = listed(item.system.fitted.map(({ name }) => name));
  const words = { name: nameOf(item.actor), suit: item.name, mods };
  return (await confirm(item.name, t(mods ? "Inventory.wornWithMods" : "Inventory.worn", words))) === true;
}

/**
 * Moves a carried item, or `count` of a stack, to another creature. Resolves to the new item, or to null if the user
 * cancels or the transfer is still waiting. From a merchant, a player buys one, or `count`.
 */
export async function moveItem(
  item: Item.Implementation,
  receiver: Creature,
  count?: number,
): Promise<Item.Implementation | null> {
  if (isMerchants(item)) return buyFromMerchant(item, receiver, count);
  requireEditable(current(item), "notYourItem", item.name);
  if (!(await meansToPartWith(item))) return null;
  return receivedBy(await postForPart(item, count, (part) => ({ reason: "give", gear: [allOfItem(part, receiver)] })));
}

/** The creature's feature that a new one would double: one that is or looks the same, or an archetype or origin. */
function rivalOf(item: Item.Implementation, actor: Creature): Item.Implementation | undefined {
  if (!item.is("feature")) return undefined;
  const { effectiveIdentifier, kind } = item.system;
  const features = actor.items.contents.flatMap((own) => (own.is("feature") ? [own] : []));
  return (
    features.find(({ name, system }) => name === item.name || system.effectiveIdentifier === effectiveIdentifier) ??
    features.find(({ system }) => system.kind === kind && (kind === "archetype" || kind === "origin"))
  );
}

/** An object carries no gear. It takes a copy of an item that can have a trigger, and nobody pays for it or loses it. */
function copyToObject(item: Item.Implementation, object: Actor.Implementation): Promise<Item.Implementation> {
  if (!item.is("weapon", "consumable")) throw new Refusal("Object.gear", { name: item.name });
  return inQueue("items", [object], () => addCopy(item, object, 1));
}

/** Moves an item from one creature to another, or copies it from anywhere else. Resolves as `moveItem` does. */
export async function give(item: Item.Implementation, actor: Creature): Promise<Item.Implementation | null> {
  requireEditable(actor, "notYourReceiver", item.name);
  if (item.actor?.uuid === actor.uuid) return item;
  if (actor.system.isObject) return copyToObject(item, actor);
  const giver = giverOf(item, actor);
  const words = { name: item.name, from: item.actor ? nameOf(item.actor) : "", to: nameOf(actor) };
  const rival = rivalOf(item, actor);
  const held = await (giver ? moveItem(item, actor) : copyTo(current(item), actor));
  if (held && rival) notify("warn", t("Inventory.twice", { ...words, name: rival.name }));
  if (held && item.actor && !isMerchants(item))
    notify("info", t(giver ? "Inventory.moved" : "Inventory.copiedFrom", words));
  return held;
}
