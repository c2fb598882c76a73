/**
 * When its socket drops, Foundry reconnects by itself. But it does not send again what the tab missed, and a write
 * that was on its way is never answered.
 */
import type { Key } from "../../src/schema/language.ts";
import { t } from "../utils/i18n.ts";
import { attempt, notify, Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";

const ANSWER_MS = 12_000;

const resends = new Set<() => void>();
let stale = false;

/** Whether this tab has lost its socket since it loaded, and so may hold old data. */
export const isStale = () => stale;

/**
 * Refuses in a tab that lost its socket. Call it before writing a total that could overwrite a change the tab missed.
 */
export function requireUpToDate(): void {
  if (stale) throw new Refusal("stale");
}

export const isUnanswered = (error: unknown) => error instanceof Refusal && error.key === "noAnswer";

/** Calls back each time that the socket drops, until the returned function is called. */
export function onDisconnect(listener: () => void): () => void {
  resends.add(listener);
  return () => void resends.delete(listener);
}

/**
 * Makes a write, and throws a Refusal if the server has not answered in time. Unless `resend` is false, the write is
 * sent again after a disconnect, so it must be safe to make twice. socket.io holds it until the socket is back.
 */
export function answered<Value>(write: () => Promise<Value>, { resend = true } = {}): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Refusal("noAnswer")), ANSWER_MS);
    const stop = onDisconnect(() => resend && send());
    function send(): void {
      void (async () => write())()
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
          stop();
        });
    }
    send();
  });
}

/** Waits for a test to pass after one of these hooks. Resolves to what ended the wait. */
export function until(test: () => boolean, hooks: readonly Hooks.HookName[], milliseconds: number) {
  return new Promise<"passed" | "late" | "disconnected">((resolve) => {
    const timer = setTimeout(() => end("late"), milliseconds);
    const stop = onDisconnect(() => end("disconnected"));
    const ids = hooks.map((hook) => [hook, Hooks.on(hook, () => (test() ? end("passed") : undefined))] as const);
    function end(outcome: Parameters<typeof resolve>[0]): void {
      clearTimeout(timer);
      stop();
      for (const [hook, id] of ids) Hooks.off(hook, id);
      resolve(outcome);
    }
    if (test()) end("passed");
  });
}

/**
 * Makes a write only if `exists()` is truthy. If the write fails and `exists()` has turned falsy, as when another tab
 * has deleted the document, the failure is ignored.
 */
export async function unlessGone(exists: () => unknown, write: () => Promise<unknown>): Promise<void> {
  try {
    if (exists()) await write();
  } catch (error) {
    if (!exists()) return;
    // A stale tab may have missed the deletion, so its user is told to reload.
    throw stale && !(error instanceof Refusal) ? new Refusal("stale") : error;
  }
}

let isAsking = false;

/** `reason` is the language key of why a reload would help. */
export async function offerReload(reason: Key): Promise<void> {
  if (isAsking) return;
  isAsking = true;
  const choice = await foundry.applications.api.DialogV2.wait({
    classes: [SYSTEM_ID],
    window: { title: "ARMOR_GRADE.Connection.title" },
    position: { width: 400 },
    content: foundry.utils.escapeHTML(t(reason)),
    buttons: [
      { action: "stay", label: t("Connection.stay"), default: true },
      { action: "reload", label: t("Connection.reload"), icon: "fa-solid fa-rotate-right" },
    ],
  });
  isAsking = false;
  if (choice === "reload") foundry.utils.debouncedReload();
}

export function watchConnection(): void {
  let offered = false;
  game.socket.on("disconnect", () => {
    if (!stale) notify("warn", t("Connection.lost"), true);
    stale = true;
    for (const resend of Array.from(resends)) resend();
  });
  game.socket.on("connect", () => {
    if (!stale || offered) return;
    offered = true;
    attempt(() => offerReload("Connection.back"));
  });
}
