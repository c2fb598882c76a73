/**
 * Foundry cannot add to a count, only replace it, and has no transaction across two actors. So gear arrives as a stack
 * of its own, which overwrites nothing and names the stack that it came from. From that alone any tab can finish the
 * move. One tab then merges it with its like.
 */
import { LIMITS } from "../../src/rules/limits.ts";
import { isLike } from "../data/items/likeness.ts";
import { counting, rightCount } from "../ledger/counts.ts";
import { answered, isStale, unlessGone } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { isLead, schedule } from "../sync/tasks.ts";
import { findDocument, isShared, isStored } from "../utils/lookup.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update, updateItems } from "../utils/update.ts";
import { discard } from "./handling.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Item: {
      "armor-grade": {
        arrival?: Arrival | null;
        unfilled?: boolean;
        /** The round since which its uses have been spent, for those that take several rounds to come back. */
        spentIn?: number;
        /** The UUIDs of its carrier and of the character that it is being handed to. */
        sent?: { from: string; to: string } | null;
        /** The level at which the builder or a new level gave it. */
        gainedAt?: number | null;
      };
    };
  }
}

type Gear = Item.Implementation;
export type Stack = Item.OfType<"ammunition" | "gear" | "mod" | "consumable">;

export interface Arrival {
  /** The receiver's UUID. A copy of the item on any other creature is no arrival. */
  to: string;
  /** The UUID of the item that it replaces, until that is deleted. */
  from: string;
  /** Set before the source is deleted, so that a later tab can tell this arrival from one that came too late. */
  isFirst?: boolean;
}

export const stackOf = (item: Gear): Stack | null =>
  item.is("ammunition", "gear", "mod", "consumable") && item.system.isStackable ? item : null;

export function arrivalOf(item: Gear): Arrival | null {
  const arrival = item.getFlag(SYSTEM_ID, "arrival");
  return arrival && arrival.to === item.actor?.uuid ? arrival : null;
}

export const isSent = (item: Gear) => item.actor !== null && item.getFlag(SYSTEM_ID, "sent")?.from === item.actor.uuid;

/** `unfilled` marks the empty stack that a split has made, until its count is moved into it. */
export const arrivalFlags = (arrival: Arrival | null, unfilled = false) => ({
  flags: { [SYSTEM_ID]: { arrival: arrival && { isFirst: false, ...arrival }, unfilled, sent: null, gainedAt: null } },
});

/** An empty stack that another tab may be about to delete: an arrival that was merged, or half of a failed split. */
const isLeftOver = (stack: Stack) =>
  stack.system.quantity === 0 && Boolean(arrivalOf(stack) ?? stack.getFlag(SYSTEM_ID, "unfilled"));

/** The arrivals that this tab knows of, in the order in which the server took them. */
const arrivals = new Set<Gear>();

/** Arrivals whose source had already gone elsewhere: two users moved it at once. */
const spares = new WeakSet<Gear>();

export const isSpare = (item: Gear) => spares.has(item);

/** Each arrival's source, which is still known here after it is deleted. */
const sources = new WeakMap<Gear, Gear>();

function sourceOf(item: Gear): Gear | null {
  const found = findDocument(arrivalOf(item)?.from ?? null);
  return found instanceof Item.implementation ? found : null;
}

const isHeld = (item: Gear) => Boolean(item.actor && isStored(item.actor) && item.actor.items.has(item.id ?? ""));

/** Whether another move of this item, or to it, is under way. */
export const isMoving = (item: Gear) =>
  Boolean(arrivalOf(item)?.from) ||
  [...arrivals].some((other) => isHeld(other) && arrivalOf(other)?.from === item.uuid);

/** The users seen online since this tab opened. One who has dropped may come back with an old count. */
const present = new Set<string>();

/** Whether this tab is the one that writes a creature's counts: its player's, or with none about, the lead GM's. */
export function keepsCounts(actor: Actor.Implementation): boolean {
  const players = game.users.filter(
    (user) => !user.isGM && present.has(user.id) && actor.testUserPermission(user, "OWNER"),
  );
  const [first] = players
    .filter(({ active }) => active)
    .map(({ id }) => id)
    .sort();
  return !isStale() && (players.length > 0 ? first === game.user.id : isLead());
}

/** A stack of this creature's that an item can join. */
export function stackFor(item: Gear, actor: Actor.Implementation): Stack | undefined {
  const quantity = stackOf(item)?.system.quantity ?? Infinity;
  return actor.items.contents
    .flatMap((held) => stackOf(held) ?? [])
    .find(
      (stack) =>
        stack.uuid !== item.uuid &&
        !isMoving(stack) &&
        !isSent(stack) &&
        !isLeftOver(stack) &&
        isLike(stack, item) &&
        stack.system.quantity + quantity <= LIMITS.count,
    );
}

/** How many more its source holds, or held at the last. It may have been fired from, split or added to meanwhile. */
function shortfallOf(item: Gear): number {
  const source = sources.get(item);
  return source && stackOf(source) ? rightCount(source) - rightCount(item) : 0;
}

/** Changes an arrival's flag, and brings its count in line with its source's. */
function advance(item: Gear, flag: Partial<Arrival>): Promise<void> {
  const count = shortfallOf(item);
  const quantity = rightCount(item) + count;
  const changes = {
    flags: { [SYSTEM_ID]: { arrival: { ...arrivalOf(item)!, ...flag } } },
    ...(count !== 0 && { system: { quantity } }),
  };
  const options = counting(count === 0 ? [] : [{ to: item, count }], `arrive ${item.uuid} ${quantity}`);
  return unlessGone(
    () => isHeld(item) && arrivalOf(item)?.from,
    () => answered(() => update(item, changes, options), { resend: false }),
  );
}

/** Deletes the source, or the arrival if it is spare. */
export async function finishMove(item: Gear): Promise<void> {
  if (isSpare(item)) return discard(item);
  const source = sources.get(item);
  await advance(item, { isFirst: true });
  if (shortfallOf(item) !== 0) await advance(item, { isFirst: true });
  if (source) await discard(source);
  await advance(item, { from: "" });
}

/** What a sidebar actor was handed stays apart, so that it can be handed back. */
const isToMerge = (item: Gear) =>
  isHeld(item) &&
  arrivalOf(item)?.from === "" &&
  !isSent(item) &&
  Boolean(item.actor && !isShared(item.actor) && keepsCounts(item.actor));

/** One write moves the count, so a tab that closes leaves at most an empty stack. Resolves to the stack that is left. */
export async function merge(item: Gear): Promise<Gear> {
  const { actor } = item;
  if (!actor || !isToMerge(item)) return item;
  const [stack, quantity = 0] = [stackFor(item, actor), stackOf(item)?.system.quantity];
  const updates = stack
    ? [
        { _id: stack.id, system: { quantity: stack.system.quantity + quantity } },
        { _id: item.id, system: { quantity: 0 } },
      ]
    : [{ _id: item.id, ...arrivalFlags(null) }];
  const write = () =>
    answered(
      () => updateItems(actor, updates, counting(stack ? [{ from: item, to: stack, count: LIMITS.count }] : [])),
      { resend: false },
    );
  await unlessGone(() => isHeld(item) && (!stack || isHeld(stack)), write);
  if (stack && rightCount(item) === 0) await discard(item);
  return stack ?? item;
}

function review(): void {
  for (const item of arrivals) {
    if (!isHeld(item) || !arrivalOf(item)) arrivals.delete(item);
    // The tab that began a move finishes it. A GM's does if that one has closed.
    const isUnfinished = () => game.user.isGM && !isStale() && isHeld(item) && Boolean(arrivalOf(item)?.from);
    schedule(`move-${item.uuid}`, { isNeeded: isUnfinished, run: () => finishMove(item), first: "other" });
    const run = () => inQueue("items", [item.actor], () => merge(item));
    schedule(`merge-${item.uuid}`, { isNeeded: () => isToMerge(item), run, first: "self" });
  }
}

/** The first arrival to reach the server has the source. */
function note(item: Gear): void {
  const from = arrivalOf(item)?.from;
  if (from === undefined) return;
  const hasRival = [...arrivals].some((other) => isHeld(other) && !isSpare(other) && arrivalOf(other)?.from === from);
  const source = sourceOf(item);
  if (source) sources.set(item, source);
  if (from && !arrivalOf(item)?.isFirst && (hasRival || !source)) spares.add(item);
  arrivals.add(item);
}

/** The sidebar's actors, and the tokens that have items or payments of their own. To read every token would slow a large world's start. */
export function withOwnGear(): Actor.Implementation[] {
  const hasOwn = ({ actorLink, _source: { delta } }: TokenDocument.Implementation) =>
    !actorLink && Boolean(delta?.items?.length || (delta?.flags && SYSTEM_ID in delta.flags));
  return [
    ...game.actors,
    ...game.scenes.contents.flatMap(({ tokens }) => tokens.filter(hasOwn)).flatMap(({ actor }) => actor ?? []),
  ];
}

export function watchArrivals(): void {
  const attend = () => {
    for (const { id, active } of game.users) if (active) present.add(id);
    review();
  };
  const items = withOwnGear().flatMap((actor) => actor.items.filter((item) => arrivalOf(item) !== null));
  for (const item of items.sort((one, other) => (one._stats.createdTime ?? 0) - (other._stats.createdTime ?? 0)))
    note(item);
  Hooks.on("createItem", (item) => (note(item), review()));
  Hooks.on("updateItem", review);
  Hooks.on("userConnected", attend);
  attend();
}
