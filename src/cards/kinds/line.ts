import * as v from "valibot";
import { SentenceSchema } from "../../schema/language.ts";
import { defineKind } from "../kind.ts";

/** One sentence, which changes nothing. */
export const line = defineKind({
  schema: v.object({ kind: v.literal("line"), text: SentenceSchema }),
  plan: ({ text }) => ({ title: text, targets: [], steps: [] }),
  doubt: () => null,
  isHit: false,
  appliedBy: "owner",
  template: "line",
  layout: "none",
});
