/** An item that ends a condition, as Stand Up ends Prone. */
import * as v from "valibot";
import type { Change, State } from "../ledger/change.ts";
import { type Condition, IMMUNITIES } from "../rules/conditions.ts";
import type { Step } from "./kind.ts";

export const EndsSchema = v.optional(v.picklist(IMMUNITIES));

export const ENDING_STEP = "ends";

/** Ends each effect that gives a condition, as clearing the condition on a token does. */
export const endingOf = (condition: Condition, { effects }: State): Change => ({
  ends: effects.filter(({ statuses }) => statuses.includes(condition)).map(({ id }) => id),
});

export const endingSteps = (condition: Condition | undefined): Step[] =>
  condition ? [{ name: ENDING_STEP, change: ({ state }) => endingOf(condition, state) }] : [];
