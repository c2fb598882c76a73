/** Checks that a transfer's givers still have the gear and money that it takes. */
import {
  creaturesIn,
  customerOf,
  giversOf,
  isPurchase,
  paymentTo,
  type Piece,
  piecesOf,
  precludes,
} from "../../src/cards/kinds/transfer.ts";
import { sum } from "../../src/rules/tables.ts";
import { asMoney } from "../../src/rules/trade.ts";
import { asLoose } from "../data/items/fitted.ts";
import { fingerprintOf } from "../data/items/likeness.ts";
import { isRecordedBy, mayHoldBack, openTransfers, type TransferCard, transfersBefore } from "../data/transfers.ts";
import { findActor } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { combatRefusal, termsRefusal } from "./merchant.ts";

/** The item, or the fitted mod as a loose item, that a piece names. Null if it is gone. */
export function itemAt({ actor, item, mod }: Piece): Item.Implementation | null {
  const held = findActor(actor)?.items.get(item) ?? null;
  if (!mod) return held;
  const fitted = held?.is("armor") ? held.system.fitted.find(({ id }) => id === mod) : undefined;
  return fitted ? asLoose(fitted) : null;
}

/** An item's quantity. A feature or a power has none, and counts as 1. */
export const countOf = ({ system }: Item.Implementation) => system.ware?.quantity ?? 1;

/** A player can edit their card, so what they give is read from the giver's own item when the card is applied. */
export const readsFromGiver = ({ message, request }: TransferCard) =>
  !message.author?.isGM && request.reason !== "sell";

/**
 * The earlier transfers that may claim the same gear or money, in chat order so that all tabs agree. Finished ones
 * matter only if the giver is deleted; otherwise what they took is already gone from the actor.
 */
function rivalsOf(card: TransferCard, giver: string): TransferCard[] {
  if (!findActor(giver)) return transfersBefore(card);
  const open = openTransfers();
  const place = open.findIndex(({ id }) => id === card.id);
  return open.filter((other, index) => index < place && mayHoldBack(other));
}

function gearRefusal(card: TransferCard, giver: string, rivals: readonly TransferCard[]): Refusal | undefined {
  // A purchase may take part of a stack, and is checked with the merchant's terms.
  if (isPurchase(card.request)) return undefined;
  const taken = rivals.flatMap(({ request }) => piecesOf(request));
  for (const { name, pieces } of card.request.lots) {
    for (const piece of pieces.filter(({ actor }) => actor === giver)) {
      if (taken.some((earlier) => precludes(earlier, piece))) return new Refusal("takenAlready", { name });
      if (!findActor(giver)) continue;
      const item = itemAt(piece);
      if (!item) return new Refusal("takenAlready", { name });
      if (countOf(item) !== piece.count) return new Refusal("countChanged", { name, quantity: countOf(item) });
      // Otherwise the card's item data, or its price, is from before the change.
      const isAsSeen = piece.mod !== undefined || readsFromGiver(card) || fingerprintOf(item) === piece.seen;
      if (!isAsSeen) return new Refusal("itemChanged", { name });
    }
  }
  return undefined;
}

/** What is left of a giver's `money` after those of these transfers that it has yet to pay. */
function moneyAfter(transfers: readonly TransferCard[], giver: string, money: number): number {
  const unpaid = transfers.filter((card) => !isRecordedBy(card, giver));
  return Math.max(0, asMoney(money + sum(unpaid.map(({ request }) => Math.min(0, paymentTo(request, giver))))));
}

/** A creature's money, less what its waiting transfers will take. */
export const moneyToSpend = ({ uuid, system }: Actor.Implementation) =>
  moneyAfter(openTransfers().filter(mayHoldBack), uuid, system.money);

function moneyRefusal(card: TransferCard, giver: string, rivals: readonly TransferCard[]): Refusal | undefined {
  const amount = -paymentTo(card.request, giver);
  // A deleted giver is taken to have had what the card says, and no more.
  const money = moneyAfter(rivals, giver, findActor(giver)?.system.money ?? amount);
  const name = card.targets.find((target) => target.actor === giver)?.name ?? "";
  if (amount <= money) return undefined;
  // A customer is not told what a merchant has.
  const isMerchant = giver === card.request.merchant;
  return isMerchant
    ? new Refusal("Merchant.cannotPay", { amount })
    : new Refusal("tooLittleMoney", { name, money, amount });
}

/** Why a merchant does not sell or pay what a card says, if it does not. */
export function merchantsRefusal(card: TransferCard, merchant: string): Refusal | undefined {
  const rivals = rivalsOf(card, merchant);
  return termsRefusal(card, rivals) ?? moneyRefusal(card, merchant, rivals);
}

function tradeRefusal(card: TransferCard, merchant: string): Refusal | undefined {
  const customer = findActor(customerOf(card.request) ?? "");
  if (!customer) return new Refusal("creatureGone");
  return merchantsRefusal(card, merchant) ?? combatRefusal(card.message.author, customer, findActor(merchant));
}

/** Why a transfer that has not begun cannot be made, if it cannot. */
export function refusalOf(card: TransferCard): Refusal | undefined {
  const { merchant } = card.request;
  const refusedTrade = merchant !== undefined && tradeRefusal(card, merchant);
  if (refusedTrade) return refusedTrade;
  const givers = giversOf(card.request);
  // A GM's card carries the data of what it takes, and so outlives a deleted corpse.
  const mayBeGone = card.message.author?.isGM ? givers : [];
  if (creaturesIn(card.request).some((creature) => !findActor(creature) && !mayBeGone.includes(creature)))
    return new Refusal("creatureGone");
  for (const giver of givers) {
    const rivals = rivalsOf(card, giver);
    const refusal = gearRefusal(card, giver, rivals) ?? moneyRefusal(card, giver, rivals);
    if (refusal) return refusal;
  }
  return undefined;
}
