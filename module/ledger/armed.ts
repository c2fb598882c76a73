/** Notes on a change which triggers were ready for it, so that an item gained or recharged later does not answer it. */
import type { ChangeEntry } from "../../src/ledger/entries.ts";
import { canAct } from "../../src/rules/conditions.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { usesAvailable } from "../../src/rules/supplies.ts";
import { mayFire } from "../../src/rules/triggers.ts";
import { combatOf, combatOn, isFighting, tokensOf } from "../utils/lookup.ts";
import { houseRules } from "../utils/settings.ts";

/** An object is in no tracker, so its combat is the one that is running on its scene. */
function combatAround(actor: Actor.Implementation): Combat.Implementation | undefined {
  if (!actor.system.isObject) return combatOf(actor);
  return tokensOf(actor)
    .map(({ parent }) => combatOn(parent))
    .find(Boolean);
}

/** Only a card's roll or a turn's start can set a trigger off. */
export function armedFor(
  actor: Actor.Implementation,
  { hit, change }: Pick<ChangeEntry, "hit" | "change">,
): Pick<ChangeEntry, "armed"> {
  if (!hit && !change.turnStart) return {};
  const { isCharacter, ally, conditions } = actor.system;
  const items = actor.items.contents.flatMap((item) => {
    if (!item.id || !item.is("weapon", "consumable")) return [];
    const when = item.system.trigger;
    if (!when || item.system.isDormant || (when === "turnStart") === Boolean(hit)) return [];
    // Whether it is down is left to the replay.
    const isAble = mayFire(when, canAct({ isCharacter, ally, conditions, down: false }, houseRules()));
    return isAble && usesAvailable(item, isFighting(actor)) !== 0 ? [{ id: item.id, when }] : [];
  });
  if (items.length === 0) return {};
  return { armed: { items: items.slice(0, LIMITS.targets), combat: combatAround(actor)?.id ?? undefined } };
}
