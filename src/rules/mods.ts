import type { Slot, Suit } from "./armor.ts";

export interface Mod {
  slot: Slot;
  /** What an elemental mod wards against. */
  element: string;
}

export type Misfit = "noElement" | "sameElement" | "noSlot";

/** Why a mod cannot join those that already work in a suit, or null if it can. */
export function misfitOf(mod: Mod, working: readonly Mod[], slots: Suit["slots"]): Misfit | null {
  const neighbours = working.filter(({ slot }) => slot === mod.slot);
  if (mod.slot === "elemental") {
    if (!mod.element) return "noElement";
    if (neighbours.some(({ element }) => element === mod.element)) return "sameElement";
  }
  return neighbours.length < slots[mod.slot] ? null : "noSlot";
}

/** The mods that a suit has room for. Those fitted first keep their place when it shrinks. */
export function workingMods<Fitted extends Mod>(fitted: readonly Fitted[], slots: Suit["slots"]): Fitted[] {
  const working: Fitted[] = [];
  for (const mod of fitted) if (!misfitOf(mod, working, slots)) working.push(mod);
  return working;
}
