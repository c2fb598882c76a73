import * as v from "valibot";
import { LIMITS } from "../../rules/limits.ts";
import { listOf } from "../../schema/values.ts";
import { defineKind } from "../kind.ts";
import {
  AttackCountSchema,
  countLines,
  doubtAboutAttacker,
  hasAttackRoll,
  rollSteps,
  rollThat,
  USE_FIELDS,
} from "../parts.ts";

/** Several creatures' attacks with the same weapon. A target is listed once for each roll that is aimed at it. */
export const volley = defineKind({
  schema: v.object({
    kind: v.literal("volley"),
    ...USE_FIELDS,
    rolls: listOf(
      rollThat((roll) => hasAttackRoll(roll) && roll.by !== undefined),
      LIMITS.targets,
    ),
    count: AttackCountSchema,
  }),
  plan: (request) => ({ ...request, byline: countLines(request.count), steps: rollSteps(request.rolls) }),
  doubt: ({ rolls }, author) =>
    rolls.map((roll) => doubtAboutAttacker(roll.by?.actor ?? "", roll, author)).find(Boolean) ?? null,
  isHit: true,
  appliedBy: "lead",
  template: "targets",
  layout: "byTarget",
});
