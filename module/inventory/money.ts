/**
 * Money that changes hands. Foundry has no transaction across two actors, so the payer's one write both takes the money
 * and records the payment, and the receiver's one write both adds it and records its id. Any owner of both can finish.
 */
import * as v from "valibot";
import { sum } from "../../src/rules/tables.ts";
import { asMoney } from "../../src/rules/trade.ts";
import { hash } from "../../src/schema/hash.ts";
import { read } from "../../src/schema/values.ts";
import { counting, rightCount } from "../ledger/counts.ts";
import { answered, isStale, requireUpToDate } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { finished, schedule } from "../sync/tasks.ts";
import { findActor, nameOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";
import { saved, type Undoable } from "./handling.ts";

type Creature = Actor.Implementation;

/** A copy of the payer has its flags, and owes nothing. */
const PaymentSchema = v.object({
  from: v.string(),
  to: v.string(),
  amount: v.pipe(v.number(), v.finite(), v.minValue(0)),
});
type Payment = v.InferOutput<typeof PaymentSchema>;

/** By id. A payment that has arrived is null, and stays, so that no later one has its id. */
const recordOf = (actor: Creature, key: "payments" | "received"): Record<string, unknown> =>
  Object(foundry.utils.getProperty(actor._source, `flags.${SYSTEM_ID}.${key}`));

export function requireMoney(actor: Creature, amount: number, what?: string): void {
  const money = rightCount(actor);
  if (money < amount)
    throw new Refusal(what ? "cannotAfford" : "tooLittleMoney", {
      name: nameOf(actor),
      money,
      amount,
      what: what ?? "",
    });
}

/** Adds money, or with a negative amount takes it. Two writes with one `id` count once. */
export async function addMoney(actor: Creature, amount: number, id?: string, flags?: object): Promise<void> {
  const money = Math.max(0, asMoney(rightCount(actor) + amount));
  const changes = { system: { money }, ...(flags && { flags: { [SYSTEM_ID]: flags } }) };
  // An unchanged total is still written, so that every tab counts the amount.
  await saved(update(actor, changes, { ...counting([{ to: actor, count: amount }], id), diff: false }));
}

/** One half of a trade. */
export async function moneyFor(actor: Creature, amount: number, id?: string): Promise<Undoable> {
  await addMoney(actor, amount, id);
  return { undo: () => addMoney(actor, -amount) };
}

/** A payment whose receiver has been deleted goes back. */
async function deliver(payer: Creature, id: string, { to, amount }: Payment): Promise<void> {
  const receiver = findActor(to) ?? payer;
  if (!recordOf(receiver, "received")[id]) await addMoney(receiver, amount, id, { received: { [id]: true } });
  await answered(() => update(payer, { flags: { [SYSTEM_ID]: { payments: { [id]: null } } } }));
}

/** Has each of a creature's open payments delivered. Settles once those that this tab began are. */
export function reviewPayments(payer: Creature, isOwn = false): Promise<unknown> {
  const open = Object.entries(recordOf(payer, "payments")).flatMap(([id, stored]) => {
    const payment = stored ? read(PaymentSchema, stored) : undefined;
    if (payment?.from !== payer.uuid) return [];
    const isNeeded = () =>
      !isStale() &&
      findActor(payer.uuid) === payer &&
      Boolean(recordOf(payer, "payments")[id]) &&
      payer.isOwner &&
      (findActor(payment.to) ?? payer).isOwner;
    schedule(`pay-${id}`, {
      isNeeded,
      run: () => inQueue("items", [], () => deliver(payer, id, payment)),
      first: isOwn ? "self" : "lead",
      retries: true,
    });
    return finished(`pay-${id}`);
  });
  return Promise.all(open);
}

/** A payer that was restored or imported again has forgotten its payments, whose ids its receivers still know. */
function idOf(payment: Payment, count: number): string {
  const [id, receiver] = [hash([count, payment]), findActor(payment.to)];
  return receiver && recordOf(receiver, "received")[id] ? idOf(payment, count + 1) : id;
}

/** Two users who make the same payment at the same moment make one. */
export async function pay(payer: Creature, shares: readonly [receiver: Creature, amount: number][]): Promise<void> {
  await inQueue("items", [], async () => {
    requireUpToDate();
    const total = asMoney(sum(shares.map(([, amount]) => amount)));
    requireMoney(payer, total);
    const count = Object.keys(recordOf(payer, "payments")).length;
    const payments = shares.flatMap(([{ uuid: to }, amount]): Payment[] =>
      amount > 0 ? [{ from: payer.uuid, to, amount }] : [],
    );
    const byId = Object.fromEntries(payments.map((payment) => [idOf(payment, count), payment]));
    if (total > 0) await addMoney(payer, -total, hash(byId), { payments: byId });
  });
  await reviewPayments(payer, true);
}
