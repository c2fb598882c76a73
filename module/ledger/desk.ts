/** Takes orders from any client to the keeper, and brings the answer back. */
import { isNewerWorld } from "../migrations/runner.ts";
import { attempt, checked, messageOf, notify, Refusal } from "../utils/notices.ts";
import { carryOut, isAdjustment, lanesOf } from "./carry-out.ts";
import { catchUp, isCutOff, type RefusalData, send, type Signal } from "./channel.ts";
import { dropDuty, holdsDuty, isKeeper, standDown, takeDuty } from "./keeper.ts";
import { inQueue } from "../utils/queue.ts";
import { type Order, OrderSchema, type Ticket } from "./orders.ts";

const ANSWER_MS = 30_000;

const open = new Map<string, Ticket>();
const closed = new Set<string>();
const awaited = new Map<string, (refusal: RefusalData | null) => void>();

export const knowsOf = (id: string) => open.has(id) || closed.has(id);

/** Every GM tab accepts each order, so that any of them can finish it. */
export function accept(ticket: Ticket): void {
  if (!game.user.isGM || isNewerWorld() || knowsOf(ticket.id)) return;
  open.set(ticket.id, ticket);
  takeDuty(ticket.id, { lanes: lanesOf(ticket.order), run: () => answer(ticket) });
}

function refusalOf(error: unknown): RefusalData {
  const { key, words } = error instanceof Refusal ? error : new Refusal("failed", { cause: messageOf(error) });
  return { key, words };
}

async function answer(ticket: Ticket): Promise<void> {
  const { id, order } = ticket;
  const refusal = await carryOut(ticket).then(() => null, refusalOf);
  if (isCutOff()) return;
  // What the tracker or a new card asks for has nobody waiting to hear that it failed.
  const unattended = order.kind === "turn" || (order.kind === "land" && order.approval === "none");
  if (refusal?.key === "failed" && unattended) notify("error", new Refusal(refusal.key, refusal.words).message);
  send({ type: "done", id, refusal });
  close(id);
  awaited.get(id)?.(refusal);
}

function close(id: string): void {
  dropDuty(id);
  open.delete(id);
  // The tracker may come to the same turn again.
  if (!id.startsWith("turn-")) closed.add(id);
}

/** A tab that has just joined has not heard the orders that are still open. */
async function handOver(): Promise<void> {
  if (open.size === 0) return;
  await catchUp();
  for (const { id, order, user } of open.values()) {
    if (holdsDuty(id) && !isKeeper()) send({ type: "order", id, order, user: user.id ?? undefined });
  }
}

export function hear(signal: Signal, sender: User.Implementation): void {
  if (signal.type === "claim") {
    standDown();
    attempt(handOver);
  } else if (signal.type === "order") {
    const user = sender.isGM && signal.user ? game.users.get(signal.user) : sender;
    if (user) accept({ id: signal.id, order: signal.order, user });
  } else if (signal.type === "done") {
    close(signal.id);
    awaited.get(signal.id)?.(signal.refusal);
  }
}

function answerTo(id: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const giveUp = async () => {
      if (!isCutOff()) await catchUp();
      awaited.get(id)?.({ key: "noAnswer", words: {} });
    };
    const timer = setTimeout(() => attempt(giveUp), ANSWER_MS);
    awaited.set(id, (refusal) => {
      clearTimeout(timer);
      awaited.delete(id);
      if (refusal) reject(new Refusal(refusal.key, refusal.words));
      else resolve();
    });
  });
}

/** Resolves when the order has been carried out, and rejects with a Refusal if it has not. */
export async function submit(order: Order): Promise<void> {
  if (isNewerWorld()) throw new Refusal("newerWorld");
  if (game.user.isGM && isCutOff()) throw new Refusal("cutOff");
  const ticket = { id: foundry.utils.randomID(), user: game.user, order: checked(OrderSchema, order) };
  if (!game.users.activeGM) {
    // With no GM, players still look after their own creatures.
    if (!isAdjustment(order)) throw new Refusal("noGM");
    return inQueue(lanesOf(order), () => carryOut(ticket));
  }
  const answered = answerTo(ticket.id);
  send({ type: "order", id: ticket.id, order });
  accept(ticket);
  return answered;
}
