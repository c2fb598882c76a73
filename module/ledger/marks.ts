/** A condition that was marked by hand is an ordinary Active Effect, of which the ledger knows nothing. */
import type { Condition } from "../../src/rules/conditions.ts";
import { hash } from "../../src/schema/hash.ts";
import type { AppliedEffect } from "../../src/schema/values.ts";
import { changesOf } from "../compat.ts";
import { answered, unlessGone } from "../sync/connection.ts";
import { allOf } from "../sync/queue.ts";
import { iconPath } from "../utils/system.ts";
import { isApplied, isIcon } from "./icons.ts";

export const marksOf = ({ effects }: Actor.Implementation, condition: Condition) =>
  effects.filter((effect) => effect.active && effect.statuses.has(condition) && !isApplied(effect) && !isIcon(effect));

/** A condition as the ledger keeps it, with no end of its own. */
export const asEffect = (condition: Condition): AppliedEffect => ({
  id: hash(condition),
  name: `ARMOR_GRADE.Status.${condition}`,
  img: iconPath(`statuses/${condition}`),
  trigger: "hit",
  turns: null,
  statuses: [condition],
  changes: [],
});

/** An effect that does more than mark the condition keeps the rest. */
export function unmark(actor: Actor.Implementation, condition: Condition): Promise<void> {
  const writes = marksOf(actor, condition).map((effect) => {
    const statuses = [...effect.statuses].filter((status) => status !== condition);
    const write = () =>
      statuses.length + changesOf(effect).length > 0 ? effect.update({ statuses }) : effect.delete();
    return unlessGone(
      () => actor.effects.has(effect.id ?? ""),
      () => answered(write, { resend: false }),
    );
  });
  return allOf(writes);
}
