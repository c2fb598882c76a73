import * as v from "valibot";
import { sentence } from "../../schema/language.ts";
import { defineKind } from "../kind.ts";
import { notOwnerUnless, TargetsSchema } from "../parts.ts";

/** A fire is put out by the burning creature, or by a neighbour. */
export const putOut = defineKind({
  schema: v.object({ kind: v.literal("putOut"), targets: TargetsSchema }),
  plan: ({ targets }) => ({
    title: sentence("Card.putOut"),
    targets,
    steps: [{ name: "putOut", change: () => ({ stacks: { burning: -1 } }) }],
  }),
  doubt: (_request, author, targets) =>
    notOwnerUnless(targets.every((target) => author.owns(target) || author.canHelp(target))),
  isHit: false,
  appliedBy: "owner",
  template: "targets",
  layout: "byOutcome",
});
