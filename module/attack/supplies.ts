/** Ammunition and uses: what is left, and what one use costs. */
import { usesLeftOf } from "../../src/rules/supplies.ts";
import { isLike } from "../data/items/likeness.ts";
import { combatOf, isFighting } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";

export type Limited = Item.OfType<"weapon" | "consumable" | "feature">;
export type Cost = { _id: string | null; system: { quantity?: number; uses?: { spent: number } }; flags?: object };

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
