/** Sells gear, and converts a suit with a kit. */
import { ARMOR } from "../../src/rules/armor.ts";
import { asMoney, resaleOf } from "../../src/rules/trade.ts";
import { counting, rightCount } from "../ledger/counts.ts";
import { answered, requireUpToDate } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { nameOf } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { updateItems } from "../utils/update.ts";
import { isMoving, isSent } from "./arrivals.ts";
import { addQuantity } from "./give.ts";
import { current, discard, inExchange, requireEditable } from "./handling.ts";
import { moneyFor } from "./money.ts";

export const sell = (item: Item.Implementation, count: number) =>
  inQueue("items", [item.actor], async () => {
    const [{ actor, name }, ware] = [current(item), item.system.ware];
    if (!actor || !ware || !houseRules().trade) throw new Refusal("notSold", { name });
    requireEditable(actor, "notYourItem", name);
    requireUpToDate();
    if (isMoving(item) || isSent(item)) throw new Refusal("moving", { name });
    if (count > ware.quantity) throw new Refusal("tooFew", { name, quantity: ware.quantity });
    const [price, isAll] = [resaleOf(ware, count), count === ware.quantity];
    if (price === 0) throw new Refusal("worthless", { name, count });
    const source = item.toObject();
    const undo = () =>
      isAll ? actor.createEmbeddedDocuments("Item", [source], { keepId: true }) : addQuantity(item, count);
    await inExchange(
      (isAll ? discard(item) : addQuantity(item, -count)).then(() => ({ undo })),
      // Two users who sell the last of it at once are paid once.
      moneyFor(actor, price, isAll ? `sell ${item.uuid} ${item._stats.modifiedTime}` : undefined),
    );
    notify("info", t("Inventory.sold", { name: nameOf(actor), price, what: count === 1 ? name : `${name} ×${count}` }));
  });

/** The worn suit and the kit change in one write. The suit is then worth both. */
export const powerSuit = (kit: Item.OfType<"gear">) =>
  inQueue("items", [kit.actor], async () => {
    const { actor, name } = current(kit);
    const suit = actor?.system.armor;
    if (!actor || !suit || !ARMOR[suit.system.class].powerable) throw new Refusal("notPowerable", { name });
    if (suit.system.powered) throw new Refusal("poweredAlready", { suit: suit.name });
    if (kit.system.quantity === 0) throw new Refusal("noneLeft", { name });
    requireUpToDate();
    const updates = [
      { _id: suit.id, system: { powered: true, price: asMoney(suit.system.price + kit.system.price) } },
      { _id: kit.id, system: { quantity: kit.system.quantity - 1 } },
    ];
    const options = counting([{ from: kit, count: 1 }], `power ${suit.uuid} ${suit._stats.modifiedTime}`);
    await answered(() => updateItems(actor, updates, options), { resend: false });
    if (rightCount(kit) === 0) await discard(kit);
    notify("info", t("Inventory.powered", { suit: suit.name }));
  });
