import * as v from "valibot";
import { between, Count, Id, listOf, MarkSchema, RulingSchema, Whole } from "../../src/schemas.ts";
import { RESTS } from "../../src/rules/health.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { STATUSES } from "../../src/rules/statuses.ts";

const kind = <Name extends string, Entries extends v.ObjectEntries>(name: Name, entries: Entries) =>
  v.object({ kind: v.literal(name), ...entries });

/** A figure is set `to` a value, or moved `by` one. */
const Move = v.union([v.object({ to: Whole }), v.object({ by: Whole })]);

/** All that the keeper can be asked to do. Carrying one out twice does what carrying it out once does. */
export const OrderSchema = v.variant("kind", [
  // A GM's click on a card overrides more than their word for all that waits.
  kind("land", { card: Id, approval: v.picklist(["none", "all", "click"]) }),
  kind("hold", { card: Id, hold: v.picklist(["absent", "dismissed"]) }),
  kind("addTargets", { card: Id, marks: listOf(MarkSchema, LIMITS.targets) }),
  kind("undo", { card: Id, target: Id, receipt: v.optional(Id), undone: v.boolean() }),
  kind("rule", { card: Id, target: Id, blow: between(0, 1), ruling: RulingSchema }),
  kind("defend", { card: Id, target: Id, check: Id }),
  kind("putOut", { card: Id, target: Id }),
  kind("health", { target: Id, move: Move }),
  kind("stacks", { target: Id, status: v.picklist(STATUSES), move: Move }),
  kind("endEffect", { target: Id, effect: Id }),
  kind("clear", { target: Id, rest: v.nullable(v.picklist(RESTS)) }),
  kind("turn", {
    target: Id,
    token: v.nullable(Id),
    combat: Id,
    round: Count,
    combatant: Id,
    phase: v.picklist(["start", "end", "skip"]),
  }),
]);

export type Order = v.InferOutput<typeof OrderSchema>;
export type OrderOf<Kind extends Order["kind"]> = Extract<Order, { kind: Kind }>;

export type Approval = OrderOf<"land">["approval"];

/** An order, with the id that makes it happen once and the user whom the server says it came from. */
export interface Ticket {
  id: string;
  user: User.Implementation;
  order: Order;
}
