import type { FittedModData, ModData } from "./shapes.ts";

/** An Active Effect's change in v13's form, which v14 migrates as it arrives. */
export interface EffectChange {
  key: string;
  mode: number;
  value: string;
}

export interface LooseMod {
  name: string;
  img?: string | null;
  system: ModData;
  effects?: readonly { changes?: readonly EffectChange[]; disabled?: boolean }[];
}

/** Items cannot hold Items, so a fitted mod is one Active Effect on its suit, which remembers the loose mod. */
export function fittedMod(mod: LooseMod, order: number) {
  const { name, img, effects = [] } = mod;
  const one = { name, img, type: "mod", system: { ...mod.system, quantity: 1 }, effects };
  const { slot, element, description } = mod.system;
  const system: FittedModData = { slot, element, order, item: JSON.stringify(one) };
  const changes = effects.flatMap((effect) => (effect.disabled ? [] : (effect.changes ?? [])));
  return { name, img, description, type: "mod" as const, transfer: true, system, changes };
}
