/** Ammunition and uses: what is left, what one use costs, and when it comes back. */
import { usesLeftOf } from "../../src/rules/supplies.ts";
import { clamp } from "../../src/rules/tables.ts";
import { hasRecharged } from "../../src/rules/turns.ts";
import type { Uses } from "../../src/schema/documents.ts";
import { hasUnlinkedTokens } from "../canvas/selection.ts";
import { isLike } from "../data/items/likeness.ts";
import { counting } from "../ledger/counts.ts";
import { answered } from "../sync/connection.ts";
import { t } from "../utils/i18n.ts";
import { combatOf, isFighting } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { updateItems } from "../utils/update.ts";

type Limited = Item.OfType<"weapon" | "consumable" | "feature">;
type Cost = { _id: string | null; system: { quantity?: number; uses?: { spent: number } }; flags?: object };

/** Null if there is no limit. */
export const usesLeft = (item: Limited) =>
  usesLeftOf(item.system.uses, item.is("consumable") ? item.system.quantity : undefined);

/** As `usesLeft`, but outside combat there are no rounds to wait for. */
export function usesLeftNow(item: Limited): number | null {
  const { max, recovery } = item.system.uses;
  return recovery === "round" && max !== null && !(item.actor && isFighting(item.actor)) ? null : usesLeft(item);
}

function useCost(item: Limited): Cost[] {
  const { max, spent, recovery, every } = item.system.uses;
  const left = usesLeftNow(item);
  if (item.is("weapon") && item.system.quantity === 0) throw new Refusal("noneLeft", { name: item.name });
  if (left === null) return [];
  if (left === 0) throw new Refusal("noUses", { name: item.name });
  // What is used up stays on the sheet at 0, ready to be restocked.
  if (item.is("consumable") && (max === null || (recovery === "never" && spent + 1 >= max))) {
    return [{ _id: item.id, system: { quantity: item.system.quantity - 1, uses: { spent: 0 } } }];
  }
  const spentIn = spent === 0 && every > 1 && item.actor && combatOf(item.actor)?.round;
  return [
    { _id: item.id, system: { uses: { spent: spent + 1 } }, ...(spentIn && { flags: { [SYSTEM_ID]: { spentIn } } }) },
  ];
}

/** Like rounds may be in several stacks, and an attack takes from the loaded one first. */
function ammunitionCost(item: Limited, ammunition: Item.OfType<"ammunition"> | null): Cost[] {
  if (!item.is("weapon", "consumable") || !item.system.needsAmmunition) return [];
  const { kind, perAttack } = item.system.ammo;
  const alike = item.system.ammunitionChoices.filter(
    (other) => ammunition && other !== ammunition && isLike(other, ammunition),
  );
  let owed = perAttack;
  const cost = (ammunition ? [ammunition, ...alike] : []).flatMap(({ id, system: { quantity } }) => {
    const taken = Math.min(owed, quantity);
    owed -= taken;
    return taken > 0 ? [{ _id: id, system: { quantity: quantity - taken } }] : [];
  });
  if (owed > 0) throw new Refusal("noAmmunition", { name: item.name, ammunition: ammunition?.name ?? kind });
  return cost;
}

/** What one use costs. Refuses, by name, what cannot be paid. */
export const costOf = (item: Limited, ammunition: Item.OfType<"ammunition"> | null = null): Cost[] => [
  ...useCost(item),
  ...ammunitionCost(item, ammunition),
];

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
