/** Finds the merchants that a user can reach, and buys from them. */
import { isSeen } from "../canvas/area.ts";
import { knownNameOf } from "../canvas/names.ts";
import { combatRefusal, leftOf, stockRefusal } from "../cards/merchant.ts";
import { isOnViewedLevel } from "../compat.ts";
import { askedFor, dealsWith, sells } from "../data/merchants.ts";
import { findActor, nameOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { current, requireEditable } from "./handling.ts";
import { requireMoney } from "./prices.ts";
import { pieceOf, postTransfer, receivedBy } from "./transfer.ts";

type Creature = Actor.Implementation;

/**
 * The merchants whose tokens this user sees on the scene, each with the name that the user knows it by. `visited` is
 * one whose sheet they came from, which needs no token here.
 */
export function merchantsInSight(visited: Creature | null = null): Map<Creature, string> {
  const found = new Map<Creature, string>();
  for (const token of canvas.scene?.tokens ?? []) {
    const isShown = () => game.user.isGM || (!token.hidden && isSeen(token) && isOnViewedLevel(token));
    if (dealsWith(token.actor, game.user) && isShown()) found.set(token.actor, knownNameOf(token));
  }
  if (dealsWith(visited, game.user) && visited.visible) found.set(visited, nameOf(visited));
  return found;
}

/** Refuses unless this user may have this creature trade with this merchant now. */
export function requireTrading(customer: Creature, merchant: Creature | null): asserts merchant is Creature {
  if (!dealsWith(merchant, game.user) || merchant === customer) throw new Refusal("Merchant.closed");
  if (!findActor(customer.uuid)) throw new Refusal("Merchant.noCustomer");
  const refusal = combatRefusal(game.user, customer, merchant);
  if (refusal) throw refusal;
}

/** Whether this user gets an item only by buying it from its carrier. A GM and a merchant's owner hand its gear over. */
export const isMerchants = ({ actor }: Item.Implementation) => sells(actor) && !actor.isOwner;

/**
 * Buys from a merchant's stock, for the price that the user was shown. Resolves to the new item, or to null while the
 * purchase waits for a GM.
 */
export async function buyFromMerchant(
  stack: Item.Implementation,
  buyer: Creature,
  count = 1,
  price = askedFor(stack, count),
): Promise<Item.Implementation | null> {
  const item = current(stack);
  const merchant = item.actor;
  requireEditable(buyer, "notYourReceiver", item.name);
  requireTrading(buyer, merchant);
  const refusal = stockRefusal(item, count, price, leftOf(item));
  if (refusal) throw refusal;
  requireMoney(buyer, price, item, count);
  const card = await postTransfer({
    reason: "buy",
    merchant,
    payments: [
      [buyer, -price],
      [merchant, price],
    ],
    gear: [{ item, pieces: [{ ...pieceOf(item), count }], shares: [{ to: buyer, count }] }],
  });
  return receivedBy(card);
}
