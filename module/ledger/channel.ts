import * as v from "valibot";
import { Id, read } from "../../src/records.ts";
import { t } from "../i18n.ts";
import { notify } from "../notices.ts";
import { SYSTEM_ID } from "../system.ts";
import { OrderRecord } from "./orders.ts";

const CHANNEL = `system.${SYSTEM_ID}`;

const RefusalRecord = v.object({ key: Id, words: v.record(v.string(), v.union([v.string(), v.number()])) });
export type RefusalData = v.InferOutput<typeof RefusalRecord>;

const SignalRecord = v.variant("type", [
  v.object({ type: v.literal("claim") }),
  v.object({ type: v.literal("echo") }),
  /** `user` is set when a GM's tab passes on another's order. */
  v.object({ type: v.literal("order"), id: Id, order: OrderRecord, user: v.optional(Id) }),
  v.object({ type: v.literal("done"), id: Id, refusal: v.nullable(RefusalRecord) }),
]);
export type Signal = v.InferOutput<typeof SignalRecord>;

/** How long the server may take to acknowledge a tab's first signal. */
const FIRST_ACKNOWLEDGEMENT_MS = 5000;

let acknowledged = false;
let cutOff = false;

/** A tab that lost its socket has missed writes, and Foundry does not send them again. */
export const isCutOff = () => cutOff;

export const send = (signal: Signal) => void game.socket.emit(CHANNEL, signal);

/**
 * Resolves when the server has the signal. A connection keeps its order, so by then this tab has seen all that
 * the server sent before, however long it slept. A server that never acknowledges makes hits slow, not lost.
 */
export function sendAndWait(signal: Signal): Promise<void> {
  return new Promise((resolve) => {
    const timer = acknowledged ? undefined : setTimeout(resolve, FIRST_ACKNOWLEDGEMENT_MS);
    game.socket.emit(CHANNEL, signal, () => {
      acknowledged = true;
      clearTimeout(timer);
      resolve();
    });
  });
}

export const catchUp = () => sendAndWait({ type: "echo" });

/** The server adds the sender's id, so that, unlike anything in a signal, can be trusted. */
export function listen(hear: (signal: Signal, sender: User.Implementation) => void): void {
  game.socket.on(CHANNEL, (data: unknown, senderId: string) => {
    const signal = read(SignalRecord, data);
    const sender = game.users.get(senderId);
    if (signal && sender && (sender.isGM || signal.type === "order")) hear(signal, sender);
  });
  game.socket.on("disconnect", () => {
    if (!cutOff && game.user.isGM) notify("warn", t("Refusal.cutOff"), true);
    cutOff = true;
  });
}
