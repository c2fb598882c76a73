/** A creature with all that it brings to a fight, as plain data. */
import type { State } from "../ledger/change.ts";
import { type Ability, type Creature, NUMERIC_BONUSES, TYPE_SETS } from "../rules/creature.ts";
import { usesLeftOf } from "../rules/supplies.ts";
import type { Reach } from "../rules/weapon.ts";
import type { AmmunitionData, FeatureData, Uses, WeaponData } from "../schema/documents.ts";
import type { EffectChange } from "../schema/effect-changes.ts";
import type { AppliedEffect } from "../schema/values.ts";

/** Something that a fight uses up. */
export interface Supply {
  /** The item's id. */
  id: string;
  name: string;
  left: number;
  /** How many come back, and after how many rounds, if any do within a fight. */
  recharge?: { max: number; every: number };
}

export interface Arm extends Supply {
  weapon: Omit<WeaponData, "description">;
  effects: AppliedEffect[];
}

export interface Rounds extends Supply, Pick<AmmunitionData, "kind" | "ap" | "element" | "potency" | "price"> {}

interface Guard extends Supply {
  check: { ability: Ability; trained: boolean };
  against: Reach | "";
}

export interface Fighter {
  name: string;
  /** With its suit, its mods and its lasting effects. Stacks and applied effects are in `state`. */
  creature: Creature;
  max: number;
  state: State;
  trainedInMedicine: boolean;
  arms: Arm[];
  rounds: Rounds[];
  guards: Guard[];
}

/** An item, as far as a fight reads it. */
export type Carried = { id: string; name: string; effects: AppliedEffect[] } & (
  | { type: "weapon" | "consumable"; system: WeaponData }
  | { type: "ammunition"; system: AmmunitionData }
  | { type: "feature"; system: FeatureData }
  | { type: "armor" | "mod" | "gear" }
);

function supplyOf({ id, name }: Carried, uses: Uses, quantity?: number): Supply {
  const { max, recovery, every } = uses;
  const recharges = recovery === "round" && max !== null && quantity === undefined;
  return { id, name, left: usesLeftOf(uses, quantity) ?? Infinity, ...(recharges && { recharge: { max, every } }) };
}

export function kitOf(items: readonly Carried[]): Pick<Fighter, "arms" | "rounds" | "guards"> {
  const kit: ReturnType<typeof kitOf> = { arms: [], rounds: [], guards: [] };
  for (const item of items) {
    if (item.type === "ammunition") {
      const { kind, ap, element, potency, price, quantity } = item.system;
      kit.rounds.push({ id: item.id, name: item.name, left: quantity, kind, ap, element, potency, price });
    } else if (item.type === "feature") {
      const { ability, trained, against } = item.system.defense;
      if (ability) kit.guards.push({ ...supplyOf(item, item.system.uses), check: { ability, trained }, against });
    } else if ((item.type === "weapon" || item.type === "consumable") && item.system.quantity > 0) {
      const { description: _description, ...weapon } = item.system;
      const supply = supplyOf(item, weapon.uses, item.type === "consumable" ? weapon.quantity : undefined);
      kit.arms.push({ ...supply, weapon, effects: item.effects });
    }
  }
  return kit;
}

const SETS = [...TYPE_SETS, "leastFlammability", "advantage", "disadvantage"] as const;

/** A creature under these changes. Only the system's own keys are read, as the effect sheet writes them. */
export function underChanges(creature: Creature, changes: readonly EffectChange[]): Creature {
  const changed = { ...creature, bonuses: { ...creature.bonuses } };
  for (const { key, type, value } of changes) {
    const bonus = NUMERIC_BONUSES.find((each) => key === `system.bonuses.${each}`);
    const set = SETS.find((each) => key === `system.${each}`);
    if (key === "system.bonuses.ignoresArmor") changed.bonuses.ignoresArmor = value === "true";
    else if (type !== "add") continue;
    else if (bonus) changed.bonuses[bonus] += Math.trunc(Number(value)) || 0;
    else if (set) changed[set] = new Set([...changed[set], value]);
    else if (key === "system.extraDamage") changed.extraDamage = [...changed.extraDamage, value];
  }
  return changed;
}

/** What these changes add to maximum health. */
export const healthFrom = (changes: readonly EffectChange[]) =>
  changes.reduce(
    (total, { key, type, value }) =>
      total + ((key === "system.health.max" && type === "add" && Math.trunc(Number(value))) || 0),
    0,
  );
