/**
 * Hands gear or money to another player's character. Foundry lets a player write only to their own, so the giver marks
 * what is meant for whom, and a GM's tab moves it. Until then it stays with the giver.
 */
import { isStale, requireUpToDate } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { schedule } from "../sync/tasks.ts";
import { t } from "../utils/i18n.ts";
import { findActor, findDocument, isShared, nameOf, party } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";
import { isMoving, isSent, stackOf, withOwnGear } from "./arrivals.ts";
import { give, giverOf, split } from "./give.ts";
import { current, requireEditable, saved } from "./handling.ts";
import { pay, reviewPayments } from "./money.ts";

type Creature = Actor.Implementation;

export const friendsOf = (giver: Creature) => party().filter((friend) => friend !== giver);

/** Whether this user can move an item to this creature only with a GM's help. */
export const isForFriend = (item: Item.Implementation, receiver: Creature) =>
  !receiver.isOwner &&
  party().includes(receiver) &&
  Boolean(item.actor?.isOwner && findActor(item.actor.uuid) && !isShared(item.actor));

function requireCourier(receiver: Creature): void {
  if (!receiver.isOwner && !game.users.activeGM) throw new Refusal("noCourier", { to: nameOf(receiver) });
}

const mark = (item: Item.Implementation, sent: { from: string; to: string } | null) =>
  saved(update(item, { flags: { [SYSTEM_ID]: { sent } } }));

/** All of it, unless `count` says how many of a stack. */
export async function handOver(item: Item.Implementation, receiver: Creature, count?: number): Promise<unknown> {
  const { actor, name } = current(item);
  if (!actor || !item.system.ware || !giverOf(item, receiver)) throw new Refusal("notHanded", { name });
  requireEditable(actor, "notYourItem", name);
  requireCourier(receiver);
  const stack = stackOf(item);
  const part = stack && count !== undefined && count !== stack.system.quantity ? await split(stack, count) : item;
  if (receiver.isOwner) return give(part, receiver);
  await inQueue("items", [actor], async () => {
    requireUpToDate();
    if (isMoving(current(part)) || isSent(part)) throw new Refusal("moving", { name });
    await mark(part, { from: actor.uuid, to: receiver.uuid });
  });
  return notify("info", t("Inventory.sent", { name, to: nameOf(receiver) }));
}

export async function handMoney(giver: Creature, receiver: Creature, amount: number): Promise<void> {
  requireCourier(receiver);
  await pay(giver, [[receiver, amount]]);
  notify("info", t("Inventory.sentMoney", { amount, to: nameOf(receiver) }));
}

async function carry(item: Item.Implementation): Promise<unknown> {
  const receiver = party().find(({ uuid }) => uuid === item.getFlag(SYSTEM_ID, "sent")?.to);
  if (!receiver || receiver === item.actor || !giverOf(item, receiver)) return mark(item, null);
  return give(item, receiver, { quiet: true }).catch((error: unknown) => {
    // Another GM's tab was quicker.
    if (!(error instanceof Refusal && ["itemGone", "moving"].includes(error.key))) throw error;
  });
}

function reviewSent(item: Item.Implementation): void {
  const isNeeded = () =>
    game.user.isGM && !isStale() && isSent(item) && findDocument(item.uuid) === item && !isMoving(item);
  if (isSent(item)) schedule(`send-${item.uuid}`, { isNeeded, run: () => carry(item), first: "lead", retries: true });
}

export function watchHandOvers(): void {
  Hooks.on("updateItem", reviewSent);
  Hooks.on("updateActor", (actor, _changed, _options, userId) => void reviewPayments(actor, userId === game.user.id));
  if (!game.user.isGM) return;
  for (const actor of withOwnGear()) {
    void reviewPayments(actor);
    for (const item of actor.items) reviewSent(item);
  }
}
