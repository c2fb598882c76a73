import { CONDITIONS } from "../rules/conditions.ts";
import type { Creature } from "../rules/creature.ts";
import { STATUSES } from "../rules/statuses.ts";
import { isOneOf } from "../rules/tables.ts";
import type { Damage } from "../rules/weapon.ts";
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
  untilTurnStart,
  group,
}: Omit<AppliedEffect, "id">): AppliedEffect {
  const content = {
    name,
    img,
    trigger,
    turns,
    statuses,
    changes,
    ...(untilRest && { untilRest }),
    ...(untilTurnStart && { untilTurnStart }),
    ...(group && { group }),
  };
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

/**
 * The effects that take hold of a creature. One that is immune to every type of the attack's damage gains none. An
 * effect loses the conditions that the creature is immune to, and is dropped if that leaves nothing of it. An object gains none.
 */
export function effectsOn(
  creature: Creature,
  effects: readonly AppliedEffect[],
  attack: Damage | null,
): AppliedEffect[] {
  if (creature.isObject) return [];
  if (attack?.parts.length && attack.parts.every(({ type }) => creature.immune.has(type))) return [];
  return effects.flatMap((effect) => {
    const statuses = effect.statuses.filter((status) => !creature.conditionImmunities.has(status));
    const isEmptied = effect.statuses.length > 0 && statuses.length + effect.changes.length === 0;
    return isEmptied ? [] : [{ ...effect, statuses }];
  });
}
