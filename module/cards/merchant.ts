/** A merchant's side of a transfer. A player can edit their card, so all of it is checked against what is stored. */
import { isPurchase, paymentTo, piecesOf } from "../../src/cards/kinds/transfer.ts";
import { sum } from "../../src/rules/tables.ts";
import { fingerprintOf } from "../data/items/likeness.ts";
import {
  askedFor,
  dealsWith,
  isStock,
  resaleFor,
  salesOf,
  salesUpdate,
  uncountedOf,
  unsoldOf,
} from "../data/merchants.ts";
import { mayHoldBack, openTransfers, type TransferCard } from "../data/transfers.ts";
import { isStale } from "../sync/connection.ts";
import { writeCounts } from "../sync/counts.ts";
import { inQueue } from "../sync/queue.ts";
import { schedule } from "../sync/tasks.ts";
import { findActor, isFighting, nameOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";

type Creature = Actor.Implementation;
type Gear = Item.Implementation;

/** Rule 10.3: nobody buys or sells during a combat that they are in, unless a GM does it for them. */
export function combatRefusal(
  user: User.Implementation | null,
  customer: Creature | null,
  merchant: Creature | null = null,
): Refusal | undefined {
  if (user?.isGM) return undefined;
  if (customer && isFighting(customer)) return new Refusal("tradeInCombat", { name: nameOf(customer) });
  return merchant && isFighting(merchant) ? new Refusal("Merchant.fighting") : undefined;
}

/** How many of a merchant's stack can still be bought, once these transfers have taken what they have yet to take. */
export function leftOf(item: Gear, transfers: readonly TransferCard[] = openTransfers().filter(mayHoldBack)): number {
  const { sold } = salesOf(item);
  const claims = transfers
    .flatMap(({ id, request }) => (id in sold ? [] : piecesOf(request)))
    .filter((piece) => piece.item === item.id && piece.actor === item.actor?.uuid);
  return Math.max(0, unsoldOf(item) - sum(claims.map(({ count }) => count)));
}

/** Why its merchant does not sell `count` of an item for `offered`, if it does not. */
export function stockRefusal(item: Gear, count: number, offered: number, left: number): Refusal | undefined {
  const { name } = item;
  if (!isStock(item)) return new Refusal("notForSale", { name });
  if (left === 0) return new Refusal("Merchant.soldOut", { name });
  if (left < count) return new Refusal("tooFew", { name, quantity: left });
  const price = askedFor(item, count);
  return price === offered ? undefined : new Refusal("Merchant.priceChanged", { name, price, offered });
}

/** Why the merchant on a card does not agree to it, if it does not. `rivals` are the earlier transfers that are open. */
export function termsRefusal({ request, message }: TransferCard, rivals: readonly TransferCard[]): Refusal | undefined {
  const { merchant = "", lots } = request;
  if (!dealsWith(findActor(merchant), message.author)) return new Refusal("Merchant.closed");
  const [piece] = piecesOf(request);
  const item = piece && findActor(piece.actor)?.items.get(piece.item);
  const name = lots[0]?.name ?? "";
  if (!piece || !item) return new Refusal(isPurchase(request) ? "Merchant.soldOut" : "takenAlready", { name });
  const paid = paymentTo(request, merchant);
  const isResale = houseRules().trade && paid < 0 && -paid === resaleFor(item, piece.count);
  if (!isPurchase(request)) return isResale ? undefined : new Refusal("notSold", { name });
  const refusal = stockRefusal(item, piece.count, paid, leftOf(item, rivals));
  return refusal ?? (fingerprintOf(item) === piece.seen ? undefined : new Refusal("itemChanged", { name }));
}

/** Whether a purchase leaves some of the merchant's stack, which is then not deleted. */
export const leavesSome = ({ id, request }: TransferCard, item: Gear) =>
  isPurchase(request) && (id in salesOf(item).sold || piecesOf(request).some(({ count }) => count < unsoldOf(item)));

/** Takes what a card buys off the merchant's stack, unless that has been done. */
export async function takeFromStock(card: TransferCard, merchant: Creature, item: Gear, count: number): Promise<void> {
  const isTaken = () => card.id in salesOf(merchant.items.get(item.id ?? "") ?? item).sold;
  if (isTaken()) return;
  const isWritten = await writeCounts(merchant, [salesUpdate(item, { [card.id]: count })]);
  if (isWritten && !isTaken()) throw new Refusal("vetoed");
}

/** If two tabs' writes of a merchant's stack have crossed, takes off the sales that the later write missed. */
export function scheduleRecount({ actor, id, uuid }: Gear): void {
  if (!actor || !game.user.isGM) return;
  const miscounted = () => [actor.items.get(id ?? "") ?? []].flat().filter((item) => uncountedOf(item) !== 0);
  const recount = () =>
    writeCounts(
      actor,
      miscounted().map((item) => salesUpdate(item)),
    );
  schedule(`recount-${uuid}`, {
    isNeeded: () => !isStale() && miscounted().length > 0,
    run: () => inQueue("items", [actor], recount),
    first: "lead",
    repeats: true,
  });
}
