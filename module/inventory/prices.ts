/** What a player may take from a compendium or the sidebar, and what they pay for it. */
import { isOnSale, priceOf } from "../../src/rules/trade.ts";
import { requireUpToDate } from "../sync/connection.ts";
import { t } from "../utils/i18n.ts";
import { nameOf } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { inExchange, type Undoable } from "./handling.ts";
import { moneyFor, requireMoney } from "./money.ts";

type Gear = Item.Implementation;

/** Why a player cannot buy this here, as the key of a refusal. The system's own gear with no price is part of a beast. */
export function obstacleTo(item: Gear): "notLearnt" | "notForSale" | "tooRare" | null {
  const ware = item.system.ware;
  if (!ware) return "notLearnt";
  if (ware.price === 0 && item.pack?.startsWith(`${SYSTEM_ID}.`)) return "notForSale";
  return isOnSale(ware, houseRules().onSale) ? null : "tooRare";
}

export const paysForGear = () => houseRules().trade && !game.user.isGM;

/** Has `take` give a creature a copy of an item, and charges for it. If either is refused, the other is taken back. */
export async function bought<Taken extends Undoable>(
  item: Gear,
  buyer: Actor.Implementation | null,
  quantity: number | undefined,
  take: () => Promise<Taken>,
): Promise<Taken> {
  if (!paysForGear() || !buyer || buyer.pack) return take();
  const [obstacle, ware] = [obstacleTo(item), item.system.ware];
  if (obstacle || !ware) throw new Refusal(obstacle ?? "notLearnt", { name: item.name });
  const count = quantity ?? ware.quantity;
  const [price, what] = [priceOf(ware, count), count === 1 ? item.name : `${item.name} ×${count}`];
  if (price === 0) return take();
  requireUpToDate();
  requireMoney(buyer, price, what);
  const taken = await inExchange(take(), moneyFor(buyer, -price));
  notify("info", t("Inventory.paid", { name: nameOf(buyer), price, what }));
  return taken;
}
