import * as v from "valibot";
import { Id, read } from "../../src/schemas.ts";
import { t } from "../utils/i18n.ts";
import { notify } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { OrderSchema } from "./orders.ts";

const CHANNEL = `system.${SYSTEM_ID}`;

const RefusalSchema = v.object({ key: Id, words: v.record(v.string(), v.union([v.string(), v.number()])) });
export type RefusalData = v.InferOutput<typeof RefusalSchema>;

const SignalSchema = v.variant("type", [
  v.object({ type: v.literal("claim") }),
  /** `user` is set when a GM's tab passes on another's order. */
  v.object({ type: v.literal("order"), id: Id, order: OrderSchema, user: v.optional(Id) }),
  v.object({ type: v.literal("done"), id: Id, refusal: v.nullable(RefusalSchema) }),
]);
export type Signal = v.InferOutput<typeof SignalSchema>;

const ECHO = "armor-grade.echo";
const echoes = new Map<string, () => void>();

async function hearEcho({ id }: { id: string }): Promise<true> {
  echoes.get(id)?.();
  return true;
}

declare global {
  namespace CONFIG {
    interface Queries {
      [ECHO]: typeof hearEcho;
    }
  }
}

export function registerEcho(): void {
  CONFIG.queries[ECHO] = hearEcho;
}

let cutOff = false;

/** A tab that lost its socket has missed writes, and Foundry does not send them again. */
export const isCutOff = () => cutOff;

export const send = (signal: Signal) => void game.socket.emit(CHANNEL, signal);

/**
 * A query to oneself crosses the server, and a connection keeps its order. So when it comes back, this tab has seen
 * all that the server sent before, however long it slept. If it fails, the ledger's repairs are still there.
 */
export function catchUp(): Promise<void> {
  const id = foundry.utils.randomID();
  return new Promise<void>((resolve) => {
    echoes.set(id, resolve);
    game.user.query(ECHO, { id }).then(() => resolve(), resolve);
  }).finally(() => echoes.delete(id));
}

/** The server adds the sender's id, so that, unlike anything in a signal, can be trusted. */
export function listen(hear: (signal: Signal, sender: User.Implementation) => void): void {
  game.socket.on(CHANNEL, (data: unknown, senderId: string) => {
    const signal = read(SignalSchema, data);
    const sender = game.users.get(senderId);
    if (signal && sender && (sender.isGM || signal.type === "order")) hear(signal, sender);
  });
  game.socket.on("disconnect", () => {
    if (!cutOff && game.user.isGM) notify("warn", t("Refusal.cutOff"), true);
    cutOff = true;
  });
}
