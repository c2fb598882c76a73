import * as v from "valibot";
import { LIMITS } from "../../rules/limits.ts";
import { AskedCheckSchema, type CardRoll, listOf, RolledCheckSchema } from "../../schema/values.ts";
import { endingSteps } from "../ending.ts";
import { defineKind } from "../kind.ts";
import { notOwnerUnless, rollSteps, USE_FIELDS } from "../parts.ts";

/** Effects reach a target by way of a roll, which here has no dice. */
const NO_DICE: CardRoll = { attack: null, healing: null, status: null, results: { attack: [], damage: [] } };

const { title, img, source, effects, ends, targets } = USE_FIELDS;

/**
 * One creature, or each of a squad, uses an item on itself, to gain effects or to end a condition. It is drawn as one
 * line, and its owner applies it with no need of a GM.
 */
export const onSelf = defineKind({
  schema: v.object({
    kind: v.literal("onSelf"),
    title,
    img,
    source,
    effects,
    ends,
    targets,
    check: v.optional(AskedCheckSchema),
    /** Each target's check, in their order. */
    checks: v.optional(listOf(RolledCheckSchema, LIMITS.targets)),
  }),
  plan: (request) => ({
    ...request,
    steps: [...rollSteps(request.effects.length > 0 || !request.ends ? [NO_DICE] : []), ...endingSteps(request.ends)],
  }),
  doubt: (request, author, users) => notOwnerUnless([request.source.actor, ...users].every(author.owns)),
  isHit: false,
  appliedBy: "owner",
  template: "on-self",
  layout: "inOneLine",
});
