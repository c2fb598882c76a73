/**
 * Pays for the use of an item. Quantities and uses are plain totals, so a tab that may have missed a change would
 * overwrite it. Such a tab puts the cost on its card, for a GM's tab that is up to date.
 */
import * as v from "valibot";
import { Id, read } from "../../src/schema/values.ts";
import { hasUnlinkedTokens } from "../canvas/selection.ts";
import { isLeaving } from "../data/transfers.ts";
import { optionsOf } from "../ledger/write.ts";
import { answered, isStale, isUnanswered, until } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { isLead, schedule } from "../sync/tasks.ts";
import { t } from "../utils/i18n.ts";
import { findDocument } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { updateItems, type UpdateOptions } from "../utils/update.ts";
import { type Cost, costOf, type Limited } from "./supplies.ts";

/** One use of an item, with the rounds that it fires. */
export interface Spending {
  item: Limited;
  ammunition?: Item.OfType<"ammunition"> | null;
}

/** A use as a card stores it. */
const OwedSchema = v.object({ item: Id, ammunition: v.nullable(Id) });
type Owed = v.InferOutput<typeof OwedSchema>;

/** How long a stale tab waits for another to pay. */
const PAYMENT_MS = 4000;

/** The item updates that pay for a use. Refuses, by name, what cannot be paid. */
export function updatesFor({ item, ammunition = null }: Spending): Cost[] {
  const cost = costOf(item, ammunition);
  const leaving = item.actor?.items.find((held) => cost.some(({ _id }) => _id === held.id) && isLeaving(held));
  if (leaving) throw new Refusal("moving", { name: leaving.name });
  return cost;
}

/** A sidebar actor pays nothing, since each of its unlinked tokens would lose as much. */
function billFor(use: Spending) {
  const { actor } = use.item;
  const updates = updatesFor(use);
  if (!actor || updates.length === 0) return [];
  if (!hasUnlinkedTokens(actor)) return [{ use, actor, updates }];
  notify("info", t("NothingSpent", { name: actor.name }));
  return [];
}

/** A total is not sent again after a dropped socket, since it would overwrite whatever changed meanwhile. */
const write = (actor: Actor.Implementation, updates: Item.UpdateData[], options?: UpdateOptions) =>
  answered(() => updateItems(actor, updates, options), { resend: false });

/** The updates that put these items' counts back to what they are now. */
const countsOf = (actor: Actor.Implementation, updates: readonly Cost[]): Cost[] =>
  updates.map(({ _id, system }) => {
    const { ware, uses } = actor.items.get(_id ?? "")?.system ?? {};
    return {
      _id,
      system: {
        ...("quantity" in system && { quantity: ware?.quantity }),
        ...(uses && { uses: { spent: uses.spent } }),
      },
    };
  });

/** The uses that this tab has heard being paid for, each by its card's id and its item's UUID. */
const paid = new Set<string>();

const receiptOf = (cardId: string | null, item: Item.Implementation) => `${cardId} ${item.uuid}`;

/** Pays what a card owes, from what this tab shows. The write tells every other tab that it is paid. */
function payOwed(cardId: string | null, use: Spending): Promise<unknown> {
  const { item } = use;
  const receipt = receiptOf(cardId, item);
  if (!item.actor?.items.has(item.id ?? "") || paid.has(receipt)) return Promise.resolve();
  // Even where nothing is left to pay with, the stale tab must hear that it is not to write its own count.
  let updates: Item.UpdateData[] = [{ _id: item.id, name: item._source.name }];
  try {
    updates = [...costOf(item, use.ammunition ?? null), ...updates].filter(isFirstFor);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return write(item.actor, updates, { diff: false, armorGrade: { paid: receipt } });
}

const isFirstFor = ({ _id }: Item.UpdateData, index: number, all: Item.UpdateData[]) =>
  all.findIndex((other) => other._id === _id) === index;

/** Resolves to whether this tab must pay after all: it has heard no payment, and has not been cut off from one. */
function isLeftUnpaid(receipts: readonly string[]): Promise<boolean> {
  return until(() => receipts.every((receipt) => paid.has(receipt)), ["updateItem"], PAYMENT_MS).then(
    (end) => end === "late",
  );
}

const hasOtherGMTab = () => (game.user.isGM ? !isLead() : game.users.activeGM !== null);

/**
 * Posts a card and pays for it. Both are sent at once, so that a tab that closes leaves no free shot. `post` is given
 * the cost that the card must carry.
 */
export async function payWith(
  uses: readonly Spending[],
  post: (cost: Owed[]) => Promise<ChatMessage.Implementation>,
): Promise<ChatMessage.Implementation> {
  const bills = uses.flatMap(billFor);
  if (bills.length > 0 && isStale() && hasOtherGMTab()) {
    const message = await post(
      bills.map(({ use }) => ({ item: use.item.uuid, ammunition: use.ammunition?.id ?? null })),
    );
    if (await isLeftUnpaid(bills.map(({ use }) => receiptOf(message.id, use.item))))
      await allOf(bills.map(({ use }) => payOwed(message.id, use)));
    return message;
  }
  const before = bills.map(({ actor, updates }) => ({ actor, counts: countsOf(actor, updates) }));
  const posted = post([]);
  const [card, payment] = await Promise.allSettled([
    posted,
    allOf(bills.map(({ actor, updates }) => write(actor, updates))),
  ]);
  // A card that got no answer may have arrived, so it stays paid for.
  if (card.status === "rejected" && !isUnanswered(card.reason))
    await allOf(before.map(({ actor, counts }) => write(actor, counts)));
  if (card.status === "fulfilled" && payment.status === "rejected") throw payment.reason;
  return posted;
}

/** Has a GM's tab pay what a new card owes. A card spends only what its author owns. */
function scheduleCost({ id, author, system }: ChatMessage.OfType<"card">): void {
  for (const owed of system.cost.flatMap((entry) => read(OwedSchema, entry) ?? [])) {
    const item = findDocument(owed.item);
    if (!(item instanceof Item.implementation) || !item.is("weapon", "consumable", "feature")) continue;
    if (!author || !item.actor?.testUserPermission(author, "OWNER")) continue;
    const rounds = item.actor.items.get(owed.ammunition ?? "");
    const use = { item, ammunition: rounds?.is("ammunition") ? rounds : null };
    schedule(`cost-${receiptOf(id, item)}`, {
      isNeeded: () => !isStale() && !paid.has(receiptOf(id, item)),
      run: () => inQueue("items", [item.actor], () => payOwed(id, use)),
      first: "lead",
    });
  }
}

export function watchCosts(): void {
  Hooks.on("updateItem", (_item, _changed, options) => {
    const receipt = optionsOf(options)?.paid;
    if (receipt) paid.add(receipt);
  });
  if (game.user.isGM)
    Hooks.on("createChatMessage", (message) => (message.is("card") ? scheduleCost(message) : undefined));
}
