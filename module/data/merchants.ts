/** Rule 10.3: who is a merchant, what is in stock, and at what price. */
import * as v from "valibot";
import { priceOf, resaleOf, usedShareOf } from "../../src/rules/trade.ts";
import { sum } from "../../src/rules/tables.ts";
import { Count, read } from "../../src/schema/values.ts";
import { findActor, isShared, tokensFrom, tokensOf } from "../utils/lookup.ts";
import { houseRules } from "../utils/settings.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { arrivalOf } from "./transfers.ts";

type Creature = Actor.Implementation;
type Gear = Item.Implementation;

/** Whether its Merchant switch is on. */
export const sells = (actor: Creature | null): actor is Creature =>
  actor?.type === "npc" && actor.system.merchant.sells;

/** Whether it can trade now. Each unlinked token has a stock of its own, so their base actor has none. */
const isMerchant = (actor: Creature | null): actor is Creature =>
  sells(actor) &&
  findActor(actor.uuid) === actor &&
  !actor.system.down &&
  !actor.system.isOut &&
  !(isShared(actor) && tokensFrom(actor).length > 0);

/** Whether it deals with this user. One whose tokens are all hidden deals only with a GM. */
export function dealsWith(actor: Creature | null, user: User.Implementation | null): actor is Creature {
  if (!isMerchant(actor)) return false;
  const tokens = tokensOf(actor);
  return user?.isGM === true || tokens.length === 0 || tokens.some(({ hidden }) => !hidden);
}

/**
 * The flag on a stack from which a merchant has sold some. Foundry merges `sold` key by key, so each card counts once.
 * `counted` is written with the quantity, and is how many of those sold that quantity has lost. If a slow tab's write
 * replaces a later one, the two no longer agree, and the difference is still to be taken off.
 */
const SalesSchema = v.object({ sold: v.record(v.string(), Count), counted: v.number() });
export type Sales = v.InferOutput<typeof SalesSchema>;

export const salesOf = (item: Gear): Sales =>
  read(SalesSchema, item.getFlag(SYSTEM_ID, "sales")) ?? { sold: {}, counted: 0 };

/** How many have been sold that the stack's quantity still includes. */
export function uncountedOf(item: Gear): number {
  const { sold, counted } = salesOf(item);
  return sum(Object.values(sold)) - counted;
}

export const unsoldOf = (item: Gear) => Math.max(0, (item.system.ware?.quantity ?? 0) - uncountedOf(item));

/** The update that takes a stack's sales off its quantity, with `more` of them, by the id of each card. */
export function salesUpdate(item: Gear, more: Sales["sold"] = {}) {
  const count = sum(Object.values(more));
  const sales = { sold: more, counted: sum(Object.values(salesOf(item).sold)) + count };
  return { _id: item.id, system: { quantity: Math.max(0, unsoldOf(item) - count) }, flags: { [SYSTEM_ID]: { sales } } };
}

/** Whether a merchant offers this item: any priced gear but its worn suit, and what is still to be joined to its like. */
export function isStock(item: Gear): boolean {
  const { actor, system } = item;
  if (!actor || !system.ware || !system.isLoot || priceOf(system.ware, 1) === 0) return false;
  return item.id !== actor.system.worn && (arrivalOf(item) === null || isShared(actor));
}

/** What its merchant asks for so many of an item. Where players do not pay for gear, that is nothing. */
export function askedFor({ actor, system: { ware } }: Gear, count: number): number {
  return actor && ware && houseRules().trade ? priceOf(ware, count, actor.system.merchant.markup) : 0;
}

/** What a trader pays for so many of a carried item. */
export function resaleFor(item: Gear, count: number): number {
  const { ware } = item.system;
  const isAllOfIt = item.is("consumable") && count === item.system.quantity;
  return ware ? resaleOf(ware, isAllOfIt ? count - usedShareOf(item.system.uses) : count) : 0;
}
