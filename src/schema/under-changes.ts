/** What Active Effect changes do to a creature, worked out without Foundry. */
import { type Creature, NUMERIC_BONUSES, SWITCHES, TYPE_SETS } from "../rules/creature.ts";
import { type EffectChange, gradePenaltyOf } from "./effect-changes.ts";

/** A creature's sets to which an effect can add. */
export const SETS = [...TYPE_SETS, "conditionImmunities", "leastFlammability", "advantage", "disadvantage"] as const;

/** A copy of a creature with these Active Effect changes applied. Keys that the effect sheet does not offer are ignored. */
export function underChanges(creature: Creature, changes: readonly EffectChange[]): Creature {
  const changed = { ...creature, bonuses: { ...creature.bonuses } };
  changed.gradePenalty += gradePenaltyOf(changes);
  for (const { key, type, value } of changes) {
    const bonus = NUMERIC_BONUSES.find((each) => key === `system.bonuses.${each}`);
    const set = SETS.find((each) => key === `system.${each}`);
    const switched = SWITCHES.find((each) => key === `system.bonuses.${each}`);
    if (switched) changed.bonuses[switched] = value === "true";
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
