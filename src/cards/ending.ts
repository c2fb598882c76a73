/** An item that ends a condition, as Stand Up ends Prone. */
import * as v from "valibot";
import type { Change, State } from "../ledger/change.ts";
import { type Condition, IMMUNITIES } from "../rules/conditions.ts";
import { hash } from "../schema/hash.ts";
import type { Step } from "./kind.ts";

export const EndsSchema = v.optional(v.picklist(IMMUNITIES));

export const ENDING_STEP = "ends";

/** Ends the effects that give a condition. Whatever else such an effect does goes on, for the time that it has left. */
export function endingOf(condition: Condition, { effects }: State): Change {
  const givers = effects.filter(({ statuses }) => statuses.includes(condition));
  const remains = givers
    .map((effect) => ({
      ...effect,
      id: hash([effect.id, condition]),
      statuses: effect.statuses.filter((status) => status !== condition),
    }))
    .filter(({ statuses, changes }) => statuses.length + changes.length > 0);
  return { ends: givers.map(({ id }) => id), effects: remains };
}

export const endingSteps = (condition: Condition | undefined): Step[] =>
  condition ? [{ name: ENDING_STEP, change: ({ state }) => endingOf(condition, state) }] : [];
