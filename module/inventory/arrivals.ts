/**
 * Foundry can only replace a quantity, not add to it. So received gear is created as a separate stack, flagged
 * `arrival`. The tab of the creature's player then merges it into an identical stack, queued so that the merge cannot
 * cross the cost of an attack.
 */
import { gearReceiversOf } from "../../src/cards/kinds/transfer.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { countOf } from "../cards/givers.ts";
import { cardOf, isKind } from "../data/card.ts";
import { isLike } from "../data/items/likeness.ts";
import { type Arrival, arrivalOf, changeIdOf, findTransfer, isLeaving } from "../data/transfers.ts";
import { ledgerOf } from "../ledger/read.ts";
import { isStale, until } from "../sync/connection.ts";
import { writeCounts } from "../sync/counts.ts";
import { inQueue } from "../sync/queue.ts";
import { isLead, schedule } from "../sync/tasks.ts";
import { findActor, isShared, isStored, withOwnGear } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { discardAll } from "./handling.ts";

type Creature = Actor.Implementation;

const isCardOpen = ({ card }: Arrival) => {
  const transfer = findTransfer(card);
  return transfer !== null && !transfer.message.system.done;
};

/**
 * A delayed create can bring back an item that was already merged or given away. It is a duplicate if the receiver's
 * ledger entry does not list its `attempt`.
 */
function isSecondCopy(actor: Creature, arrival: Arrival | null): boolean {
  // Another tab may have settled the item meanwhile, which clears its flag.
  const { card, attempt = "" } = arrival ?? {};
  const recorded = card ? ledgerOf(actor).results.get(changeIdOf(card)) : undefined;
  return recorded !== undefined && !recorded.change.arrivals?.includes(attempt);
}

/**
 * Whether an arrival is ready to merge, or to delete as a duplicate. On the base actor of unlinked tokens it stays
 * separate and flagged, so that it can be handed back.
 */
function isToSettle(item: Item.Implementation): boolean {
  const { actor } = item;
  const arrival = arrivalOf(item);
  if (!actor || !arrival) return false;
  return isSecondCopy(actor, arrival) || (!isCardOpen(arrival) && !isShared(actor));
}

/** Whether a transfer is taking this item, or has brought it and it is still to be joined. */
export function isInTransit(item: Item.Implementation): boolean {
  const arrival = arrivalOf(item);
  return isLeaving(item) || (arrival !== null && (isCardOpen(arrival) || isToSettle(item)));
}

export function requireAtRest(item: Item.Implementation): void {
  if (isInTransit(item)) throw new Refusal("moving", { name: item.name });
}

/** Whether this is the tab that joins a creature's stacks: its player's, or with none online, the lead GM's. */
export function isPlayedHere(actor: Creature): boolean {
  const players = game.users.filter((user) => user.active && !user.isGM && actor.testUserPermission(user, "OWNER"));
  const [first] = players.map(({ id }) => id).sort();
  return !isStale() && (first ? first === game.user.id : isLead());
}

const canHold = (stack: Item.Implementation, item: Item.Implementation, count: number) =>
  stack !== item && stack.system.isStackable && isLike(stack, item) && countOf(stack) + count <= LIMITS.count;

/** The creature's identical stack that has room for `count` more. */
export const stackFor = (item: Item.Implementation, actor: Creature, count = countOf(item)) =>
  actor.items.find((stack) => canHold(stack, item, count) && !isInTransit(stack));

/**
 * Merges arrivals. One write raises each stack and sets the merged arrivals to 0, and those are deleted afterwards, so
 * a closed tab loses and doubles nothing.
 */
async function join(actor: Creature): Promise<void> {
  const arrivals = actor.items.filter(isToSettle);
  const quantities = new Map<Item.Implementation, number>();
  const kept: Item.Implementation[] = [];
  const spent: Item.Implementation[] = [];
  for (const item of arrivals) {
    const count = countOf(item);
    if (isSecondCopy(actor, arrivalOf(item))) {
      spent.push(item);
      continue;
    }
    const stack = stackFor(item, actor) ?? kept.find((other) => canHold(other, item, count));
    (stack ? spent : kept).push(item);
    if (stack && count > 0) quantities.set(stack, (quantities.get(stack) ?? countOf(stack)) + count).set(item, 0);
  }
  const updates = [...new Set([...kept, ...quantities.keys()])].map((item) => ({
    _id: item.id,
    ...(quantities.has(item) && { system: { quantity: quantities.get(item) } }),
    ...(kept.includes(item) && { flags: { [SYSTEM_ID]: { arrival: null } } }),
  }));
  // If another tab has joined or moved any of them, the write fails, and the next run works out what is left.
  await writeCounts(actor, updates);
  await discardAll(
    actor,
    spent.filter((item) => countOf(item) === 0 || isSecondCopy(actor, arrivalOf(item))),
  );
}

function scheduleJoin(actor: Creature | null): void {
  if (!actor?.isOwner || actor.pack) return;
  schedule(`join-${actor.uuid}`, {
    isNeeded: () => !isStale() && isStored(actor) && actor.items.some(isToSettle),
    run: () => inQueue("items", [actor], () => join(actor)),
    first: isPlayedHere(actor) ? "self" : "other",
    repeats: true,
  });
}

const JOIN_MS = 8000;

/** Waits a few seconds at most for an arrival to be joined, and resolves to the stack that then holds it. */
export async function joined(item: Item.Implementation, actor: Creature): Promise<Item.Implementation> {
  const isHeld = () => actor.items.has(item.id ?? "");
  await until(() => !isHeld() || !isToSettle(item), ["updateItem", "deleteItem"], JOIN_MS);
  return isHeld() ? item : (stackFor(item, actor) ?? item);
}

function joinAfter(message: ChatMessage.Implementation): void {
  const card = cardOf(message);
  if (isKind(card, "transfer")) for (const receiver of gearReceiversOf(card.request)) scheduleJoin(findActor(receiver));
}

export function watchArrivals(): void {
  Hooks.on("createItem", (item) => scheduleJoin(arrivalOf(item) && item.actor));
  Hooks.on("updateChatMessage", joinAfter);
  Hooks.on("deleteChatMessage", joinAfter);
  for (const actor of withOwnGear()) scheduleJoin(actor);
}
