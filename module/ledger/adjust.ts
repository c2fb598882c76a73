import type { Change, State } from "../../src/ledger/change.ts";
import { findReceipt } from "../../src/ledger/ledger.ts";
import { receiptOf } from "../../src/ledger/receipt.ts";
import { restHits } from "../../src/rules/health.ts";
import { clamp } from "../../src/rules/tables.ts";
import { bookOf, commit, stateOf } from "./books.ts";
import { drawIcons } from "../effects/icons.ts";
import type { OrderOf } from "./orders.ts";
import { requireOwned } from "./permissions.ts";

/** The orders that an owner gives about their own creature, with no card. */
export const ADJUSTMENTS = ["health", "stacks", "endEffect", "clear"] as const;
export type Adjustment = OrderOf<(typeof ADJUSTMENTS)[number]>;

const amountOf = (move: { to: number } | { by: number }, now: number, most = Infinity) =>
  "by" in move ? move.by : clamp(move.to, 0, most) - now;

function changeOf(order: Adjustment, { health, stacks }: State): Change {
  switch (order.kind) {
    case "health":
      return { boxes: amountOf(order.move, health.value, health.max) };
    case "stacks":
      return { stacks: { [order.status]: amountOf(order.move, stacks[order.status]) } };
    case "endEffect":
      return { ends: [order.effect] };
    case "clear":
      return { clear: true, heal: order.rest ? restHits(order.rest, health.max) : 0 };
  }
}

export async function adjust(id: string, order: Adjustment, user: User.Implementation): Promise<void> {
  const actor = requireOwned(order.target, user);
  if (!findReceipt(bookOf(actor).ledger, id)) await commit(actor, [receiptOf(id, changeOf(order, stateOf(actor)))]);
  await drawIcons(actor);
}
