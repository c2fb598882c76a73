import { findCard } from "../data/card.ts";
import { Refusal } from "../utils/notices.ts";
import { isOneOf } from "../../src/rules/tables.ts";
import { type Adjustment, adjust, ADJUSTMENTS } from "./adjust.ts";
import { lanesOfCard } from "./copies.ts";
import { defend, putOut, rule, undo } from "./correct.ts";
import { addTargets, hold, land } from "./land.ts";
import type { Order, Ticket } from "./orders.ts";
import { takeTurn } from "./turn.ts";

export const isAdjustment = (order: Order): order is Adjustment => isOneOf(ADJUSTMENTS, order.kind);

export function lanesOf(order: Order): string[] {
  if (!("card" in order)) return [order.target];
  if ("target" in order) return [order.card, order.target];
  const added = order.kind === "addTargets" ? order.marks.map(({ actor }) => actor) : [];
  return [...lanesOfCard(order.card), ...added];
}

/** Each step checks for itself what the user may do: a hidden button stops nobody. */
export async function carryOut({ id, user, order }: Ticket): Promise<void> {
  if (isAdjustment(order)) return adjust(id, order, user);
  if (order.kind === "turn") return takeTurn(order, user);
  const card = findCard(order.card);
  if (!card) throw new Refusal("cardGone");
  switch (order.kind) {
    case "land":
      return land(card, order, user);
    case "hold":
      return hold(card, order, user);
    case "addTargets":
      return addTargets(card, order, user);
    case "undo":
      return undo(card, order, user);
    case "rule":
      return rule(card, order, user);
    case "defend":
      return defend(card, order, user);
    case "putOut":
      return putOut(card, order, user);
  }
}
