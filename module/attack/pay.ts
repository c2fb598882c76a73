/** Spends ammunition and uses, and brings uses back. */
import { clamp } from "../../src/rules/tables.ts";
import { hasRecharged } from "../../src/rules/turns.ts";
import type { Uses } from "../../src/schema/documents.ts";
import { hasUnlinkedTokens } from "../canvas/selection.ts";
import { counting } from "../ledger/counts.ts";
import { answered } from "../sync/connection.ts";
import { t } from "../utils/i18n.ts";
import { notify } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { updateItems } from "../utils/update.ts";
import { type Cost, costOf, type Limited } from "./supplies.ts";

/** Pays for one use. A sidebar actor pays nothing, since each of its unlinked tokens would lose as much. */
export async function payFor(item: Limited, ammunition: Item.OfType<"ammunition"> | null = null): Promise<void> {
  const [{ actor }, cost] = [item, costOf(item, ammunition)];
  if (!actor || cost.length === 0) return;
  if (hasUnlinkedTokens(actor)) notify("info", t("NothingSpent", { name: actor.name }));
  else await pay(actor, cost);
}

async function pay(actor: Actor.Implementation, cost: Cost[]): Promise<void> {
  const spent = cost.flatMap(({ _id, system: { quantity } }) => {
    const from = actor.items.get(_id ?? "");
    return from?.is("ammunition", "consumable") && quantity !== undefined
      ? [{ from, count: from.system.quantity - quantity }]
      : [];
  });
  const options = counting(spent);
  if (cost.length > 0) await answered(() => updateItems(actor, cost, options));
}

const limitedItems = (actor: Actor.Implementation): Limited[] =>
  actor.items.contents.flatMap((item) => (item.is("weapon", "consumable", "feature") ? [item] : []));

/** The spent uses that come back at these times, by item id. `round` is that of the turn that starts, if one does. */
export function spentUses(
  actor: Actor.Implementation,
  recoveries: readonly Uses["recovery"][],
  round = Infinity,
): Record<string, number> {
  const due = limitedItems(actor).filter((item) => {
    const { spent, recovery, every } = item.system.uses;
    return (
      spent > 0 && recoveries.includes(recovery) && hasRecharged(every, item.getFlag(SYSTEM_ID, "spentIn") ?? 0, round)
    );
  });
  return Object.fromEntries(due.map(({ id, system }) => [id, system.uses.spent]));
}

/** Brings these uses back, or with `by` of 1 spends them again. */
export function moveUses(
  actor: Actor.Implementation,
  uses: Record<string, number> = {},
  by: 1 | -1 = -1,
): Promise<void> {
  const updates = limitedItems(actor).flatMap(
    ({
      id,
      system: {
        uses: { spent, max },
      },
    }) => {
      const count = uses[id ?? ""];
      return count ? [{ _id: id, system: { uses: { spent: clamp(spent + by * count, 0, max ?? Infinity) } } }] : [];
    },
  );
  return pay(actor, updates);
}

export const recoverRoundUses = (actor: Actor.Implementation) => moveUses(actor, spentUses(actor, ["round"]));
