/**
 * Applies a transfer card, which moves gear and money. Foundry has no transaction across actors, so each write is safe
 * to repeat, and any tab can finish what another began. Items are created before the originals are deleted, so closing
 * a tab loses nothing.
 */
import * as v from "valibot";
import {
  creaturesIn,
  gearReceiversOf,
  giversOf,
  isPurchase,
  paymentTo,
  piecesOf,
  recordersOf,
} from "../../src/cards/kinds/transfer.ts";
import { read } from "../../src/schema/values.ts";
import { deleting } from "../compat.ts";
import { referenceTo } from "../data/card.ts";
import { newItemData } from "../data/items/copies.ts";
import {
  arrivalOf,
  changeIdOf,
  hasBegun,
  hasEntries,
  isOpen,
  isRecordedBy,
  newItemsOf,
  type TransferCard,
} from "../data/transfers.ts";
import { moneyChange } from "../ledger/read.ts";
import { addEntries, requireWritable } from "../ledger/write.ts";
import { answered, isStale, isUnanswered, offerReload, unlessGone } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { findActor, isStored } from "../utils/lookup.ts";
import { attempt, Refusal } from "../utils/notices.ts";
import { updateItems } from "../utils/update.ts";
import { itemAt, merchantsRefusal, readsFromGiver, refusalOf } from "./givers.ts";
import { leavesSome, takeFromStock } from "./merchant.ts";
import { isTooOld } from "./pending.ts";
import { setPending } from "./results.ts";

const ItemDataSchema = v.pipe(v.string(), v.parseJson(), v.looseObject({}));

function dataOf(card: TransferCard, lot: number): object {
  const [piece] = card.request.lots[lot]?.pieces ?? [];
  const isRead = readsFromGiver(card) || card.request.merchant !== undefined;
  const data = piece && isRead ? itemAt(piece)?.toObject() : read(ItemDataSchema, card.message.system.goods[lot]);
  if (!data) throw new Refusal("itemGone");
  return data;
}

/** The merchant's stack, if the card buys only part of it. */
function partSold(card: TransferCard) {
  const [piece] = piecesOf(card.request);
  const stack = piece && itemAt(piece);
  return piece && stack && leavesSome(card, stack) ? { stack, count: piece.count } : null;
}

const missingItems = (card: TransferCard, receiver: Actor.Implementation) =>
  newItemsOf(card).filter(({ to, id }) => to === receiver.uuid && !receiver.items.has(id));

/** One repeated id rejects a whole batch, so if another tab has made some of the items, the rest are sent again. */
async function createItems(card: TransferCard, receiver: Actor.Implementation): Promise<void> {
  const missing = missingItems(card, receiver);
  if (missing.length === 0 || hasEntries(card) || !isStored(receiver) || isStale()) return;
  const arrival = { to: receiver.uuid, card: card.id, attempt: foundry.utils.randomID() };
  const items = missing.map(({ id, lot, count, ...share }, index) => {
    const unused = isPurchase(card.request) ? partSold(card) !== null : share.unused;
    return newItemData(dataOf(card, lot), receiver, { id, count, unused, arrival, index });
  });
  const isUnchanged = () =>
    isStored(receiver) && !hasEntries(card) && missingItems(card, receiver).length === missing.length;
  await unlessGone(isUnchanged, async () => {
    await answered(() => receiver.createEmbeddedDocuments("Item", items, { keepId: true }), { resend: false });
    if (isUnchanged()) throw new Refusal("vetoed");
  });
  await createItems(card, receiver);
}

async function record(card: TransferCard, actor: Actor.Implementation): Promise<void> {
  const id = changeIdOf(card.id);
  if (isRecordedBy(card, actor.uuid)) return;
  const attempts = actor.items
    .map(arrivalOf)
    .flatMap((arrival) => (arrival?.card === card.id && arrival.attempt) || []);
  const change = {
    ...moneyChange(actor, paymentTo(card.request, actor.uuid)),
    ...(attempts.length > 0 && { arrivals: [...new Set(attempts)] }),
  };
  await unlessGone(
    () => isStored(actor),
    () => addEntries(actor, [{ type: "change", id, change, card: referenceTo(card) }]),
  );
}

/** Deletes the transferred items that the giver still has. A fitted mod is taken out of a suit that stays. */
async function takeFrom(card: TransferCard, giver: Actor.Implementation): Promise<void> {
  const left = () => piecesOf(card.request).filter((piece) => piece.actor === giver.uuid && itemAt(piece));
  const pieces = left();
  if (pieces.length === 0) return;
  const part = partSold(card);
  if (part) return takeFromStock(card, giver, part.stack, part.count);
  const ids = pieces.filter(({ mod }) => !mod).map(({ item }) => item);
  const suits = [...new Set(pieces.map(({ item }) => item))].filter((item) => !ids.includes(item));
  const modsOf = (suit: string) => pieces.flatMap(({ item, mod }) => (item === suit && mod) || []);
  const updates = suits.map((_id) => ({ _id, system: { mods: deleting(modsOf(_id)) } }));
  const write = () =>
    allOf([
      ids.length > 0 && giver.deleteEmbeddedDocuments("Item", ids),
      updates.length > 0 && updateItems(giver, updates),
    ]);
  const isUnchanged = () => left().length === pieces.length;
  await unlessGone(isUnchanged, async () => {
    await answered(write, { resend: false });
    if (isUnchanged()) throw new Refusal("vetoed");
  });
  await takeFrom(card, giver);
}

/** Whether this tab may have missed a change to the gear that the card moves. Money is in the ledger, and is safe. */
const isUnsafe = ({ request }: TransferCard) => isStale() && request.lots.length > 0;

async function leaveForReload(card: TransferCard): Promise<void> {
  if (game.user.isGM) attempt(() => offerReload("Connection.transfer"));
  // A GM's tab that is up to date applies a stale player's card.
  if (game.user.isGM || !game.users.activeGM) await setPending(card, "stale");
}

const present = (creatures: readonly string[]) => creatures.flatMap((uuid) => findActor(uuid) ?? []);

/**
 * A player can forge a card's mark on their own creature. So until a merchant's own ledger has the card, its terms are
 * checked even if it has begun. It then fails, and waits for a GM.
 */
function requireMerchantsTerms(card: TransferCard): void {
  const { merchant } = card.request;
  const refusal = merchant && findActor(merchant) && !isRecordedBy(card, merchant) && merchantsRefusal(card, merchant);
  if (refusal) throw refusal;
}

async function goOnWith(card: TransferCard, byClick: boolean): Promise<void> {
  const { request, message } = card;
  await Promise.all(present(creaturesIn(request)).map(requireWritable));
  if (!isOpen(card) || !game.messages.has(card.id)) return;
  if (isUnsafe(card)) return leaveForReload(card);
  if (!hasBegun(card)) {
    if (!byClick && card.targets.some((target) => isTooOld(card, target))) return setPending(card, "old");
    const refusal = refusalOf(card);
    // A tab that lost its socket may have missed the money that would pay for it.
    if (refusal) return isStale() ? leaveForReload(card) : setPending(card, "refused", refusal.sentence);
  } else if (!byClick) requireMerchantsTerms(card);
  try {
    await allOf(present(gearReceiversOf(request)).map((receiver) => createItems(card, receiver)));
  } catch (error) {
    if (hasBegun(card) || !(error instanceof Refusal) || isUnanswered(error)) throw error;
    return setPending(card, "refused", error.sentence);
  }
  if (isUnsafe(card)) return leaveForReload(card);
  const isMarked = hasBegun(card);
  const recorded = allOf(present(recordersOf(request)).map((actor) => record(card, actor)));
  // Delete nothing until a new item or a ledger entry is stored, since that tells other tabs to finish the transfer.
  if (!isMarked || request.merchant !== undefined) await recorded;
  await allOf([recorded, ...present(giversOf(request)).map((giver) => takeFrom(card, giver))]);
  await unlessGone(
    () => game.messages.has(card.id) && !message.system.done,
    () => answered(() => message.update({ system: { done: true, pending: "", goods: [] } })),
  );
}

/**
 * Call it only after `pendingReason` has passed the card. `byClick` means that a GM clicked Apply, which overrides the
 * refusal of a card too old for the ledgers to remember. It waits for this tab's other writes to the givers' items, so that it checks the counts that those leave.
 */
export const applyTransfer = (card: TransferCard, byClick: boolean) =>
  inQueue("items", [card.message, ...present(giversOf(card.request))], () => goOnWith(card, byClick));
