import * as v from "valibot";
import { sentence } from "../../schema/language.ts";
import { endingSteps } from "../ending.ts";
import { defineKind } from "../kind.ts";
import { addingTo, notOwnerUnless, rollSteps, rollThat, SourceSchema, USE_FIELDS } from "../parts.ts";

/** Healing, from an item or from nobody; or an item that only gives effects. */
export const heal = defineKind({
  schema: v.object({
    kind: v.literal("heal"),
    ...USE_FIELDS,
    source: v.optional(SourceSchema),
    rolls: v.strictTuple([rollThat(({ attack }) => attack === null)]),
  }),
  plan: (request) => ({
    ...request,
    title: request.title || sentence("Card.healing"),
    steps: [...rollSteps(request.rolls), ...endingSteps(request.ends)],
    adding: addingTo(request),
  }),
  doubt: ({ source }, author) => notOwnerUnless(!source || author.owns(source.actor)),
  isHit: true,
  appliedBy: "lead",
  template: "targets",
  layout: "byOutcome",
});
