import * as v from "valibot";
import { AskedCheckSchema } from "../../schema/values.ts";
import { endingSteps } from "../ending.ts";
import { defineKind } from "../kind.ts";
import {
  addingTo,
  AttackCountSchema,
  countLines,
  hasAttackRoll,
  notOwnerUnless,
  rollSteps,
  rollThat,
  USE_FIELDS,
} from "../parts.ts";

/** An item that asks each target for a check, in place of an attack roll. It deals damage, gives effects, or both. */
export const itemCheck = defineKind({
  schema: v.object({
    kind: v.literal("itemCheck"),
    ...USE_FIELDS,
    rolls: v.strictTuple([rollThat((roll) => !hasAttackRoll(roll) && !roll.healing && !roll.by)]),
    check: AskedCheckSchema,
    count: AttackCountSchema,
  }),
  plan: (request) => ({
    ...request,
    byline: countLines(request.count),
    steps: [...rollSteps(request.rolls), ...endingSteps(request.ends)],
    adding: addingTo(request),
  }),
  doubt: ({ source }, author) => notOwnerUnless(author.owns(source.actor)),
  isHit: true,
  appliedBy: "lead",
  template: "targets",
  layout: "byOutcome",
});
