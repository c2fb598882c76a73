/** Corrections. They start from the creature's receipt, and take a card's word only while its seal holds. */
import { judge } from "../../src/card/judge.ts";
import { receiptId } from "../../src/card/request.ts";
import { findReceipt } from "../../src/ledger/ledger.ts";
import { type Receipt, receiptOf } from "../../src/ledger/receipt.ts";
import { sameJson } from "../../src/hash.ts";
import { attackTotal, type Ruling } from "../../src/rules/attack.ts";
import { isBeside } from "../canvas/distance.ts";
import type { Card } from "../data/card.ts";
import { tokensOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { bookOf, commit, stateOf } from "./books.ts";
import { isWaiting, receiptsOn, referenceTo, settle } from "./copies.ts";
import { hasTrueDice } from "./holds.ts";
import { landOn } from "./land.ts";
import type { OrderOf } from "./orders.ts";
import { requireGM, requireOwned, requireTarget } from "./permissions.ts";

type User = User.Implementation;

async function revise(card: Card, actor: Actor.Implementation, revised: readonly Receipt[], user: User) {
  const { ledger } = bookOf(actor);
  const differing = revised.filter((receipt) => !sameJson(receipt, findReceipt(ledger, receipt.id)));
  const receipts = differing.map((receipt) => ({ ...receipt, revision: receipt.revision + 1, correctedBy: user.id }));
  if (receipts.length > 0) await commit(actor, receipts);
  await settle(card.id, [actor.uuid]);
}

/** Undo, or redo. With no receipt named, all that the card did to the creature. */
export async function undo(card: Card, order: OrderOf<"undo">, user: User): Promise<void> {
  const actor = requireOwned(order.target, user);
  const receipts = receiptsOn(card.id, actor).filter(({ id }) => id === (order.receipt ?? id));
  if (receipts.length === 0) throw new Refusal(isWaiting(card, actor.uuid) ? "notLanded" : "tooOld");
  const revised = receipts.map((receipt) => ({ ...receipt, undone: order.undone }));
  await revise(card, actor, revised, user);
}

const receiptFor = (card: Card, actor: Actor.Implementation, blow: number) =>
  receiptsOn(card.id, actor).find(({ report }) => report?.blow === blow);

/** Judges a blow again, against the defense that it first met. One that still waits lands as it is ruled. */
async function overrule(
  card: Card,
  actor: Actor.Implementation,
  blow: number,
  ruling: Ruling,
  user: User,
  contested = false,
) {
  const receipt = receiptFor(card, actor, blow);
  if (receipt?.report) {
    if (receipt.card?.seal !== card.seal) throw new Refusal("edited");
    const { report } = receipt;
    const terms = { ...report, ruling: { ...report.ruling, ...ruling }, contested: report.contested || contested };
    const revised = receiptOf(receipt.id, {}, { ...receipt, ...judge(card.request, terms) });
    return revise(card, actor, [revised], user);
  }
  const mark = card.marks.find((target) => target.actor === actor.uuid);
  if (!mark || !isWaiting(card, actor.uuid)) throw new Refusal("tooOld");
  if (!hasTrueDice(card)) throw new Refusal("dice");
  await landOn(card, mark, { correctedBy: user.id }, ruling);
  await settle(card.id, [actor.uuid]);
}

export async function rule(card: Card, order: OrderOf<"rule">, user: User): Promise<void> {
  requireGM(user);
  await overrule(card, requireTarget(order.target), order.blow, order.ruling, user);
}

/** Active Defense: one check against a hit that is not a critical, which must beat the attack's total. */
export async function defend(card: Card, order: OrderOf<"defend">, user: User): Promise<void> {
  const actor = requireOwned(order.target, user);
  const report = receiptFor(card, actor, 0)?.report;
  if (report?.contested) return;
  const [blow] = card.request.blows;
  const check = game.messages.get(order.check);
  const total = check?.author === user ? check.rolls[0]?.total : undefined;
  if (report?.resolution?.outcome !== "hit" || !blow?.attack?.roll || total === undefined)
    throw new Refusal("noDefense");
  const defended = total > attackTotal(blow.attack.roll, blow.faces.attack);
  await overrule(card, actor, 0, defended ? { verdict: "defended" } : {}, user, true);
}

function hasNeighbour(actor: Actor.Implementation, user: User): boolean {
  const canHelp = ({ actor: helper }: TokenDocument.Implementation) =>
    helper?.testUserPermission(user, "OWNER") && !helper.system.down;
  return tokensOf(actor).some((token) =>
    token.parent?.tokens.some((other) => Boolean(canHelp(other)) && isBeside(token, other)),
  );
}

/** Its bearer or a neighbour puts a fire out. */
export async function putOut(card: Card, order: OrderOf<"putOut">, user: User): Promise<void> {
  const actor = requireTarget(order.target);
  if (!actor.testUserPermission(user, "OWNER") && !hasNeighbour(actor, user)) throw new Refusal("notBeside");
  const id = receiptId(card.id, card.request, "putOut");
  const earlier = findReceipt(bookOf(actor).ledger, id);
  if (earlier) return revise(card, actor, [{ ...earlier, undone: false }], user);
  if (stateOf(actor).stacks.burning === 0) throw new Refusal("notBurning");
  await commit(actor, [receiptOf(id, { stacks: { burning: -1 } }, { card: referenceTo(card) })]);
  await settle(card.id, [actor.uuid]);
}
