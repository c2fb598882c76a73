/** Ammunition and uses: what is left, what one use costs, and when it comes back. */
import type { Uses } from "../../src/shapes.ts";
import { Refusal } from "../utils/notices.ts";

type Limited = Item.OfType<"weapon" | "consumable" | "feature">;
type Cost = Item.UpdateData & { _id: string | null };

/** Null if there is no limit. Each consumable in a stack has all of its uses. */
export function usesLeft(item: Limited): number | null {
  const { max, spent } = item.system.uses;
  if (!item.is("consumable")) return max === null ? null : Math.max(0, max - spent);
  return Math.max(0, item.system.quantity * (max ?? 1) - (max === null ? 0 : spent));
}

function useCost(item: Limited): Cost[] {
  const { max, spent, recovery } = item.system.uses;
  const left = usesLeft(item);
  // Outside combat there are no rounds to wait for.
  if (left === null || (recovery === "round" && max !== null && !item.actor?.inCombat)) return [];
  if (left === 0) throw new Refusal("noUses", { name: item.name });
  // What is used up stays on the sheet at 0, ready to be restocked.
  if (item.is("consumable") && (max === null || (recovery === "never" && spent + 1 >= max))) {
    return [{ _id: item.id, system: { quantity: item.system.quantity - 1, uses: { spent: 0 } } }];
  }
  return [{ _id: item.id, system: { uses: { spent: spent + 1 } } }];
}

function ammunitionCost(item: Limited, ammunition: Item.OfType<"ammunition"> | null): Cost[] {
  if (!item.is("weapon", "consumable") || !item.system.needsAmmunition) return [];
  const { kind, perAttack } = item.system.ammo;
  if (!ammunition || ammunition.system.quantity < perAttack) {
    throw new Refusal("noAmmunition", { name: item.name, ammunition: ammunition?.name ?? kind });
  }
  return [{ _id: ammunition.id, system: { quantity: ammunition.system.quantity - perAttack } }];
}

/** What one use costs. Refuses, by name, what cannot be paid. */
export const costOf = (item: Limited, ammunition: Item.OfType<"ammunition"> | null = null): Cost[] => [
  ...useCost(item),
  ...ammunitionCost(item, ammunition),
];

export async function pay(actor: Actor.Implementation, cost: Cost[]): Promise<void> {
  if (cost.length > 0) await actor.updateEmbeddedDocuments("Item", cost);
}

export async function recoverUses(actor: Actor.Implementation, recoveries: readonly Uses["recovery"][]): Promise<void> {
  const items = actor.items.contents.flatMap((item) => (item.is("weapon", "consumable", "feature") ? [item] : []));
  const due = items.filter(({ system: { uses } }) => uses.spent > 0 && recoveries.includes(uses.recovery));
  await pay(
    actor,
    due.map(({ id }) => ({ _id: id, system: { uses: { spent: 0 } } })),
  );
}
