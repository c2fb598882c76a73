/** What a player may take from a compendium or the sidebar, and what they pay for it. */
import { isOnSale, priceOf } from "../../src/rules/trade.ts";
import { moneyToSpend } from "../cards/givers.ts";
import { combatRefusal } from "../cards/merchant.ts";
import { t } from "../utils/i18n.ts";
import { nameOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { SYSTEM_ID } from "../utils/system.ts";

type Gear = Item.Implementation;

/** Why a player cannot buy this, as a Refusal's key. The system's unpriced gear, such as claws, is not for sale. */
export function obstacleTo(item: Gear): "notLearnt" | "notForSale" | "tooRare" | null {
  const ware = item.system.ware;
  if (!ware) return "notLearnt";
  if (ware.price === 0 && item.pack?.startsWith(`${SYSTEM_ID}.`)) return "notForSale";
  return isOnSale(ware, houseRules().onSale) ? null : "tooRare";
}

export const paysForGear = () => houseRules().trade && !game.user.isGM;

/** Whether this user must go to a merchant to buy or sell. */
export const isCatalogueClosed = () => !houseRules().catalogue && !game.user.isGM;

/** Refuses unless this user may have this creature trade with the catalogue now. */
export function requireCatalogue(customer: Actor.Implementation): void {
  if (isCatalogueClosed()) throw new Refusal("findMerchant");
  const refusal = houseRules().trade && combatRefusal(game.user, customer);
  if (refusal) throw refusal;
}

export function requireMoney(buyer: Actor.Implementation, amount: number, { name }: Gear, count: number): void {
  const money = moneyToSpend(buyer);
  const what = count === 1 ? name : t("Transfer.counted", { name, count });
  if (amount > 0 && money < amount) throw new Refusal("cannotAfford", { name: nameOf(buyer), money, amount, what });
}

/** What this user pays to give a creature so many copies of an item. Refuses what is not on sale, or costs too much. */
export function priceFor(item: Gear, buyer: Actor.Implementation, count: number): number {
  const { ware } = item.system;
  if (buyer.pack) return 0;
  if (ware) requireCatalogue(buyer);
  if (!paysForGear()) return 0;
  const obstacle = obstacleTo(item);
  if (obstacle || !ware) throw new Refusal(obstacle ?? "notLearnt", { name: item.name });
  const amount = priceOf(ware, count);
  requireMoney(buyer, amount, item, count);
  return amount;
}
