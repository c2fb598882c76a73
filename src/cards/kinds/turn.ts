import * as v from "valibot";
import type { Change } from "../../ledger/change.ts";
import { isDown } from "../../rules/health.ts";
import { STATUSES } from "../../rules/statuses.ts";
import { isTicking } from "../../rules/turns.ts";
import { sentence } from "../../schema/language.ts";
import { type CardRoll, CardRollSchema, CardTargetSchema, Count, listOf, text } from "../../schema/values.ts";
import { defineKind, type Standing, type Step } from "../kind.ts";

export const turnEnd = ({ rules }: Pick<Standing, "rules">): Change => ({ turnEnd: rules.decay });

/** Damage stops while its bearer is down, and a status that has ended since the card was posted deals none. */
const tickStep = (roll: CardRoll): Step => ({
  name: roll.status ?? "roll",
  roll,
  isVoid: ({ health, stacks }) => (roll.status ? !isTicking(roll.status, health, stacks) : isDown(health)),
});

/** What one creature's statuses do as its turn starts, and what its turn's end takes. */
export const turn = defineKind({
  schema: v.object({
    kind: v.literal("turn"),
    /** The turn's id. */
    turn: text(60),
    /** 0 for a turn that a GM passed by hand. */
    round: Count,
    /** One for each status that deals damage, and one for healing. */
    rolls: listOf(CardRollSchema, STATUSES.length + 1),
    ends: v.boolean(),
    targets: v.strictTuple([CardTargetSchema]),
  }),
  plan: ({ turn: sharedId, round, rolls, ends, targets }) => ({
    title: sentence(round > 0 ? "Card.turn" : "Card.turnByHand", { round }),
    targets,
    steps: [...rolls.map(tickStep), ...(ends ? [{ name: "turnEnd", change: turnEnd }] : [])],
    sharedId,
  }),
  // A player posts a turn's card only when no GM answered.
  doubt: () => "absent",
  isHit: false,
  appliedBy: "gm",
  template: "turn",
  layout: "byStep",
});
