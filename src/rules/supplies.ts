/** Ammunition and uses. */

/** Null if there is no limit. `quantity` is that of a stack of consumables, each of which has all of its uses. */
export function usesLeftOf({ max, spent }: { max: number | null; spent: number }, quantity?: number): number | null {
  if (quantity === undefined) return max === null ? null : Math.max(0, max - spent);
  return Math.max(0, quantity * (max ?? 1) - (max === null ? 0 : spent));
}

interface Gun {
  kind: string;
  action: string;
  ammo: { kind: string };
}

export const needsAmmunition = ({ kind, action, ammo }: Gun) =>
  kind === "ranged" && action === "attack" && ammo.kind !== "";

export const fires = (gun: Gun, rounds: { kind: string }) =>
  needsAmmunition(gun) && rounds.kind.toLowerCase() === gun.ammo.kind.toLowerCase();
