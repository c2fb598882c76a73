/** A creature as it would be with an item's effects, so that the odds can tell what using the item is worth. */
import { effectsOn } from "../cards/effects.ts";
import { underChanges } from "../schema/under-changes.ts";
import { exposureOf } from "../rules/conditions.ts";
import { copyOf, type Creature, defenseOf } from "../rules/creature.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { AppliedEffect } from "../schema/values.ts";
import type { OddsTarget } from "./odds.ts";

/** A copy of a creature that has gained these effects, and lost the condition `ends`. */
export function underEffects(creature: Creature, effects: readonly AppliedEffect[], ends = ""): Creature {
  const gained = effectsOn(creature, effects, null);
  const conditions = new Set([...creature.conditions, ...gained.flatMap(({ statuses }) => statuses)]);
  conditions.delete(ends);
  const changes = gained.flatMap((effect) => effect.changes);
  return underChanges({ ...copyOf(creature), conditions }, changes);
}

/** The causes of advantage and disadvantage that are the map's, and not the target's own. */
const OF_THE_MAP = ["range", "cloud"];

/** Another creature in a target's place: with the same cover and at the same distance. */
export function inPlaceOf(
  target: Omit<OddsTarget, "defense">,
  creature: Creature,
  near: boolean,
  rules: HouseRules,
): OddsTarget {
  const { reasons, cover } = exposureOf(creature, near, rules);
  return {
    ...target,
    defense: defenseOf(creature, rules),
    cover: cover === "none" ? target.cover : cover,
    reasons: [...reasons, ...(target.reasons ?? []).filter(({ cause }) => OF_THE_MAP.includes(cause))],
  };
}
