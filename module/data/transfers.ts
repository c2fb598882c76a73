/** The transfer cards in progress, and the gear that they reserve. */
import * as v from "valibot";
import {
  customerOf,
  giversOf,
  type Piece,
  piecesOf,
  recordersOf,
  type Transfer,
} from "../../src/cards/kinds/transfer.ts";
import { isRecorded } from "../../src/ledger/replay.ts";
import { hash } from "../../src/schema/hash.ts";
import { read } from "../../src/schema/values.ts";
import { ledgerOf } from "../ledger/read.ts";
import { findActor } from "../utils/lookup.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { type Card, findCard, isKind } from "./card.ts";

export type TransferCard = Card<Transfer>;

/** The flag on received gear, until it is merged into an identical stack. */
const ArrivalSchema = v.object({
  /** The receiver's UUID. A copy of the item on any other creature is no arrival. */
  to: v.string(),
  /** The card that brought it, and the random id of the attempt that made it. A GM's copy has neither. */
  card: v.optional(v.string()),
  attempt: v.optional(v.string()),
  /** Format 2 stored the original's UUID here. Such a flag fails this schema, so only the migration handles it. */
  from: v.optional(v.literal("")),
});
export type Arrival = v.InferOutput<typeof ArrivalSchema>;

export function arrivalOf(item: Item.Implementation): Arrival | null {
  const flag = item.getFlag(SYSTEM_ID, "arrival");
  const arrival = flag ? read(ArrivalSchema, flag) : null;
  return arrival?.to === item.actor?.uuid ? arrival : null;
}

/** The id of a transfer's change in each ledger. */
export const changeIdOf = (cardId: string) => `${cardId}-transfer`;

/** Each new item of a transfer. Its id is made from the card, so that Foundry refuses it to a second tab. */
export const newItemsOf = ({ id, request }: TransferCard) =>
  request.lots.flatMap(({ shares }, lot) =>
    shares.map((share, index) => ({ ...share, lot, id: hash([id, lot, index]) })),
  );

export function isRecordedBy(card: TransferCard, creature: string): boolean {
  const actor = findActor(creature);
  return actor !== null && isRecorded(ledgerOf(actor), changeIdOf(card.id));
}

export const hasEntries = (card: TransferCard) =>
  recordersOf(card.request).some((creature) => isRecordedBy(card, creature));

/** Whether any of a transfer's writes is stored. If so it must be finished, even if it has since been dismissed. */
export const hasBegun = (card: TransferCard) =>
  hasEntries(card) || newItemsOf(card).some(({ to, id }) => findActor(to)?.items.has(id));

const isTurnedDown = (card: TransferCard) => card.message.system.cancelled !== "" && !hasBegun(card);

/** Whether it is still to be applied, or to be finished. */
export const isOpen = (card: TransferCard) => !card.message.system.done && !isTurnedDown(card);

/** Reads no more of a message than it must, since a world may have thousands. */
const isTransferMessage = (message: ChatMessage.Implementation): message is ChatMessage.OfType<"card"> =>
  message.is("card") && message.system.request.kind === "transfer";

export function findTransfer(id: string | null | undefined): TransferCard | null {
  const card = findCard(id ?? "");
  return isKind(card, "transfer") ? card : null;
}

/** The ids of the transfers that may be open, in the order in which this tab heard of them. */
const unsettled = new Set<string | null>();

/** Tracks an unfinished transfer. Call for every message at start-up, and whenever a transfer may have begun. */
export function noteTransfer(message: ChatMessage.Implementation | undefined): void {
  if (message && isTransferMessage(message) && !message.system.done) unsettled.add(message.id);
}

/** In the order of the chat log. */
export function openTransfers(): TransferCard[] {
  const open = [...unsettled].flatMap((id) => {
    const card = findTransfer(id);
    if (card && isOpen(card)) return [card];
    unsettled.delete(id);
    return [];
  });
  return open.sort((one, other) => one.posted - other.posted);
}

/** Every transfer that the log holds from before this one, unless it was refused or dismissed. */
export function transfersBefore(card: TransferCard): TransferCard[] {
  const messages = game.messages.contents;
  const earlier = messages
    .slice(
      0,
      messages.findIndex(({ id }) => id === card.id),
    )
    .filter(isTransferMessage);
  return earlier
    .flatMap(({ id }) => findTransfer(id) ?? [])
    .filter((other) => other.message.system.done || isOpen(other));
}

/** Whether a card that is still to be applied will take this item, or one of its mods. */
export function isLeaving(item: Item.Implementation): boolean {
  const takesIt = ({ actor, item: id }: Piece) => id === item.id && actor === item.actor?.uuid;
  return openTransfers().some((card) => mayHoldBack(card) && piecesOf(card.request).some(takesIt));
}

/** Whether a card may reserve gear or money: its author must own every giver that still exists, or a merchant's customer. */
export function mayHoldBack({ request, message: { author } }: TransferCard): boolean {
  if (request.merchant !== undefined)
    return Boolean(author && findActor(customerOf(request) ?? "")?.testUserPermission(author, "OWNER"));
  return giversOf(request).every(
    (giver) => !findActor(giver) || (author && findActor(giver)?.testUserPermission(author, "OWNER")),
  );
}

/** Whether a waiting card holds the only copy of some gear or money, since the token that carried it is deleted. */
export const holdsOnlyCopy = (card: TransferCard) =>
  isOpen(card) && card.message.author?.isGM === true && giversOf(card.request).some((giver) => !findActor(giver));
