/** What an item needs of its user or its target. The system shows this and does not enforce it. */
import { exposureOf } from "../../src/rules/conditions.ts";
import { touchesCover } from "../canvas/cover.ts";
import { knownNameOf } from "../canvas/names.ts";
import type { Usable } from "../data/items/weapon.ts";
import { ledgerOf } from "../ledger/read.ts";
import { tokenOf } from "../utils/lookup.ts";
import { houseRules } from "../utils/settings.ts";
import type { Doubt } from "./doubts.ts";
import { gatherEffects } from "./gather.ts";
import { placesAny } from "./placing.ts";
import { type Target, tokenFor } from "./targets.ts";

const sizeOf = ({ _source: { width, height } }: TokenDocument.Implementation) => Math.max(width, height);

/** With no token there is nothing to measure, so nothing is in doubt. Cover that is marked on a token counts. */
export function unmetBy({ actor, system: { requires } }: Usable, targets: readonly Target[] = []): Doubt[] {
  const user = requires && actor && tokenOf(actor);
  if (!user) return [];
  if (requires === "noLarger") {
    const larger = targets.flatMap((each) => tokenFor(each) ?? []).filter((token) => sizeOf(token) > sizeOf(user));
    return larger.map((token) => ({ cause: "larger", name: knownNameOf(token) }));
  }
  const isCovered = exposureOf(actor.system, false, houseRules()).cover !== "none" || touchesCover(user);
  return isCovered ? [] : [{ cause: "uncovered", name: knownNameOf(user) }];
}

/** An item that only ends a condition of its user does nothing for one who does not have it. */
export function endsNothing({ actor, system, effects }: Usable): boolean {
  const { onSelf, action, ends } = system;
  const onlyEnds = onSelf && action === "effect" && ends !== "" && effects.size === 0;
  return onlyEnds && !actor?.system.conditions.has(ends);
}

const onlyGivesEffects = (item: Usable) => item.system.action === "effect" && !item.system.area && !placesAny(item);

/** Whether all that an item does is to give its own user effects, or to end a condition of theirs. */
export const isOnlyOnSelf = (item: Usable): boolean => item.system.onSelf && onlyGivesEffects(item);

/** Whether its user has all that an item would give them. An effect that counts turns gains time by being renewed. */
export function renewsNothing(item: Usable): boolean {
  const { actor, system } = item;
  if (!actor || !onlyGivesEffects(item) || (system.ends && actor.system.conditions.has(system.ends))) return false;
  const held = ledgerOf(actor).state.effects.map(({ id }) => id);
  const effects = gatherEffects(item);
  return effects.length > 0 && effects.every(({ id, turns }) => turns === null && held.includes(id));
}
