/** Sells gear, and converts a suit with a kit. */
import { ARMOR } from "../../src/rules/armor.ts";
import { asMoney } from "../../src/rules/trade.ts";
import { countOf, moneyToSpend } from "../cards/givers.ts";
import { resaleFor } from "../data/merchants.ts";
import { requireUpToDate } from "../sync/connection.ts";
import { writeCounts } from "../sync/counts.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { requireAtRest } from "./arrivals.ts";
import { meansToPartWith } from "./give.ts";
import { current, discard, requireEditable } from "./handling.ts";
import { requireTrading } from "./merchants.ts";
import { requireCatalogue } from "./prices.ts";
import { postForPart } from "./split.ts";
import { allOfItem, type Deal, outcomeOf } from "./transfer.ts";

/** Sells to a merchant, or else to the catalogue. */
export async function sell(item: Item.Implementation, count: number, merchant?: Actor.Implementation): Promise<void> {
  const { actor, name, system } = current(item);
  if (!actor || !system.ware || !houseRules().trade) throw new Refusal("notSold", { name });
  requireEditable(actor, "notYourItem", name);
  const requireBuyer = () => (merchant ? requireTrading(actor, merchant) : requireCatalogue(actor));
  requireBuyer();
  if (count > countOf(item)) throw new Refusal("tooFew", { name, quantity: countOf(item) });
  const amount = resaleFor(item, count);
  if (amount === 0) throw new Refusal("worthless", { name, count });
  if (merchant && moneyToSpend(merchant) < amount) throw new Refusal("Merchant.cannotPay", { amount });
  if (!(await meansToPartWith(item))) return;
  // A combat may have begun while the question was open.
  requireBuyer();
  const sale = (part: Item.Implementation): Deal => {
    const price = resaleFor(part, count);
    const payments: [Actor.Implementation, number][] = [[actor, price]];
    if (merchant) payments.push([merchant, -price]);
    return { reason: "sell", merchant, payments, gear: [allOfItem(part, merchant)] };
  };
  await outcomeOf(await postForPart(item, count, sale));
}

/** Spends a kit to make the worn suit powered, in one write. The kit's price is added to the suit's. */
export const powerSuit = (kit: Item.OfType<"gear">) =>
  inQueue("items", [kit.actor], async () => {
    const { actor, name } = current(kit);
    const suit = actor?.system.armor;
    if (!actor || !suit || !ARMOR[suit.system.class].powerable) throw new Refusal("notPowerable", { name });
    if (suit.system.powered) throw new Refusal("poweredAlready", { suit: suit.name });
    if (kit.system.quantity === 0) throw new Refusal("noneLeft", { name });
    requireUpToDate();
    requireAtRest(kit);
    requireAtRest(suit);
    const updates = [
      { _id: suit.id, system: { powered: true, price: asMoney(suit.system.price + kit.system.price) } },
      { _id: kit.id, system: { quantity: kit.system.quantity - 1 } },
    ];
    if (!(await writeCounts(actor, updates))) throw new Refusal("itemGone");
    if (!suit.system.powered) throw new Refusal("vetoed");
    if (kit.system.quantity === 0) await discard(kit);
    notify("info", t("Inventory.powered", { suit: suit.name }));
  });
