import * as v from "valibot";
import type { Change } from "../../ledger/change.ts";
import { type Rest, restHits, RESTS } from "../../rules/health.ts";
import { sentence } from "../../schema/language.ts";
import { defineKind, type Standing } from "../kind.ts";
import { notOwnerUnless, TargetsSchema } from "../parts.ts";

const RECOVERS = { short: ["round", "short"], long: ["round", "short", "long"] } as const;

export const restChange = (length: Rest, target: Standing): Change => ({
  clear: true,
  rest: true,
  restLength: length,
  heal: restHits(length, target.max, target.state.shortRests, target.rules.shortRests),
  uses: target.spentUses(RECOVERS[length]),
});

/** A rest heals, ends statuses and brings back uses. */
export const rest = defineKind({
  schema: v.object({ kind: v.literal("rest"), length: v.picklist(RESTS), targets: TargetsSchema }),
  plan: ({ length, targets }) => ({
    title: sentence(`Card.${length}Rest`),
    targets,
    steps: [{ name: `${length}Rest`, change: (target) => restChange(length, target) }],
  }),
  doubt: (_request, author, targets) => notOwnerUnless(targets.every(author.owns)),
  isHit: false,
  appliedBy: "owner",
  template: "targets",
  layout: "byOutcome",
});
