import { judge } from "../../src/card/judge.ts";
import { type Hold, receiptId, stepOf } from "../../src/card/request.ts";
import { applyChange } from "../../src/ledger/change.ts";
import { predates } from "../../src/ledger/ledger.ts";
import { type Receipt, receiptOf, type Report } from "../../src/ledger/receipt.ts";
import type { Mark } from "../../src/schemas.ts";
import type { Ruling } from "../../src/rules/attack.ts";
import { isDown } from "../../src/rules/health.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { sum } from "../../src/rules/tables.ts";
import { type Card, findCard } from "../data/card.ts";
import { findActor } from "../utils/lookup.ts";
import { messageOf, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { bookOf, commit, repair, stateOf, write } from "./books.ts";
import { copyResults, isEdited, isWaiting, referenceTo, settle, targetsOf } from "./copies.ts";
import { hasTrueDice, holdOf } from "./holds.ts";
import { allOf } from "../utils/queue.ts";
import type { Approval, OrderOf } from "./orders.ts";
import { requireGM } from "./permissions.ts";

const isMiss = (report: Report | null) => report?.resolution?.steps === null;

/** A private card floats nothing over the token, since all would see it. */
function floatOf({ message }: Card, receipts: readonly Receipt[]): number {
  const amounts = receipts.map(({ change, undone }) => (undone ? 0 : (change.heal ?? 0) - (change.damage ?? 0)));
  return message.whisper.length > 0 ? 0 : sum(amounts);
}

/** Lands a card's blows on one creature, in one write. A status does no damage to one who is down. */
export async function landOn(card: Card, mark: Mark, more: Partial<Receipt> = {}, ruling: Ruling = {}): Promise<void> {
  const actor = findActor(mark.actor);
  if (!actor) return;
  await repair(actor);
  if (!isWaiting(card, mark.actor)) return;

  const receipts: Receipt[] = [];
  let state = stateOf(actor);
  for (const [index, blow] of card.request.blows.entries()) {
    const terms = { blow: index, mark, defense: actor.system.defense, rules: houseRules(), ruling, contested: false };
    const { change, report } = judge(card.request, terms);
    if (blow.status && isDown(state.health) && receipts.length > 0) break;
    // A vetoed hit is kept as undone, so that it is asked about once and a GM can still redo it.
    const undone = !isMiss(report) && !Hooks.call("armorGrade.preHit", actor, structuredClone(change), card.message);
    const id = receiptId(card.id, card.request, stepOf(blow));
    receipts.push(receiptOf(id, change, { card: referenceTo(card), report, undone, ...more }));
    if (!undone) state = applyChange(state, change);
  }
  await commit(actor, receipts, { float: floatOf(card, receipts) });
  for (const { change, undone, report } of receipts) {
    if (!undone && !isMiss(report)) Hooks.callAll("armorGrade.hit", actor, structuredClone(change), card.message);
  }
}

/** Lands on all of these at once, and leaves the card saying what came of it. */
async function landOnAll(card: Card, marks: readonly Mark[], hold: Hold | "", more?: Partial<Receipt>): Promise<void> {
  const distinct = [...new Map(marks.map((mark) => [mark.actor, mark])).values()];
  const targets = distinct.map(({ actor }) => actor);
  try {
    await allOf(distinct.map((mark) => landOn(card, mark, more)));
    await settle(card.id, targets, { hold });
  } catch (error) {
    await settle(card.id, targets, { hold: "failed", failure: messageOf(error) });
    throw error;
  }
}

async function landUnlessHeld(card: Card, marks: readonly Mark[], approval: Approval, more?: Partial<Receipt>) {
  const waiting = marks.filter(({ actor }) => isWaiting(card, actor));
  const reason = waiting.length > 0 ? holdOf(card, approval) : null;
  if (reason) return copyResults(card.id, { hold: reason });

  // Whether it landed before can no longer be told, so only a GM can say.
  const isOld = ({ actor }: Mark) => approval !== "click" && predates(card.posted, bookOf(findActor(actor)!).ledger);
  const old = waiting.filter(isOld);
  await landOnAll(
    card,
    marks.filter((mark) => !old.includes(mark)),
    old.length > 0 ? "old" : "",
    more,
  );
}

/** The seal does not cover added targets, so they never land by themselves. */
export async function land(card: Card, { approval }: OrderOf<"land">, user: User.Implementation): Promise<void> {
  requireGM(user);
  await landUnlessHeld(card, approval === "none" ? card.request.targets : card.marks, approval);
}

export async function hold(card: Card, order: OrderOf<"hold">, user: User.Implementation): Promise<void> {
  requireGM(user);
  await copyResults(card.id, { hold: order.hold === "absent" ? (holdOf(card, "all") ?? "absent") : order.hold });
}

/** A GM may add targets to any card, and they land. Its author may give one its first, which may have to wait. */
export async function addTargets(card: Card, { marks }: OrderOf<"addTargets">, user: User.Implementation) {
  const present = targetsOf(card);
  const fresh = marks.filter(({ actor }) => !present.includes(actor));
  const isFirst = present.length === 0 || (fresh.length === 0 && present.every((target) => isWaiting(card, target)));
  if (card.message.author !== user || !isFirst) requireGM(user);
  if (!hasTrueDice(card) || card.request.turn) throw new Refusal("dice");
  if (isEdited(card)) throw new Refusal("edited");
  if (present.length + fresh.length > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);

  const added = [...card.marks.slice(card.request.targets.length), ...fresh];
  await write(
    () => game.messages.has(card.id),
    () => card.message.update({ system: { added } }),
  );
  const now = findCard(card.id);
  if (!now) return;
  const chosen = now.marks.filter((mark) => marks.some(({ actor }) => actor === mark.actor));
  const more = { correctedBy: user.id };
  await (user.isGM ? landOnAll(now, chosen, now.message.system.hold, more) : landUnlessHeld(now, chosen, "none", more));
}
