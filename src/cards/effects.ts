import { CONDITIONS } from "../rules/conditions.ts";
import { STATUSES } from "../rules/statuses.ts";
import { isOneOf } from "../rules/tables.ts";
import { EFFECT_KEYS } from "../schema/documents.ts";
import { hash } from "../schema/hash.ts";
import type { AppliedEffect } from "../schema/values.ts";
/** An item's effect as a card carries it. Its id comes from its content, so the same one from any source renews it. */
export function appliedEffect({
  name,
  img,
  trigger,
  turns,
  statuses,
  changes,
  untilRest,
}: Omit<AppliedEffect, "id">): AppliedEffect {
  const content = { name, img, trigger, turns, statuses, changes, ...(untilRest && { untilRest }) };
  return { id: hash(content), ...content };
}

/**
 * As much of a card's effects as may be applied. Statuses come only as stacks. A player can write anything into
 * their own weapon, so its effects change only the system's keys, and cannot mark a creature dead.
 */
export function allowedEffects(effects: readonly AppliedEffect[], fromPlayer: boolean): AppliedEffect[] {
  const mayMark = (status: string) =>
    fromPlayer ? isOneOf(CONDITIONS, status) && status !== "dead" : !isOneOf(STATUSES, status);
  return effects.map((effect) => ({
    ...effect,
    statuses: effect.statuses.filter(mayMark),
    changes: effect.changes.filter(({ key }) => !fromPlayer || isOneOf(EFFECT_KEYS, key)),
  }));
}
