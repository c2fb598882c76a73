/** What a player may take from a compendium or the sidebar, and what they pay for it. */
import { isOnSale, priceOf, resaleOf, usedShareOf } from "../../src/rules/trade.ts";
import { moneyToSpend } from "../cards/givers.ts";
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

/** What this user pays to give a creature so many copies of an item. Refuses what is not on sale, or costs too much. */
export function priceFor(item: Gear, buyer: Actor.Implementation, count: number): number {
  if (!paysForGear() || buyer.pack) return 0;
  const obstacle = obstacleTo(item);
  const { ware } = item.system;
  if (obstacle || !ware) throw new Refusal(obstacle ?? "notLearnt", { name: item.name });
  const amount = priceOf(ware, count);
  const money = moneyToSpend(buyer);
  const what = count === 1 ? item.name : t("Transfer.counted", { name: item.name, count });
  if (amount > 0 && money < amount) throw new Refusal("cannotAfford", { name: nameOf(buyer), money, amount, what });
  return amount;
}

/** What a trader pays for so many of a carried item. */
export function resaleFor(item: Gear, count: number): number {
  const { ware } = item.system;
  const isAllOfIt = item.is("consumable") && count === item.system.quantity;
  return ware ? resaleOf(ware, isAllOfIt ? count - usedShareOf(item.system.uses) : count) : 0;
}
