import type { Data, Loose } from "../../shared/objects.ts";
import type { FaultKind } from "../../shared/protocol.ts";
import { host, ui } from "./globals.ts";
import { escapeHTML } from "./utils.ts";

type Listener = (...values: Loose[]) => unknown;

const listeners = new Map<string, { id: number; listener: Listener; once: boolean }[]>();
let lastId = 0;

/** Runs a step whose errors Foundry catches and logs. */
export function guarded<T>(location: string, step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    Hooks.onError(location, error as Error);
    return undefined;
  }
}

function dispatch(hook: string, values: unknown[], cancellable: boolean): boolean {
  for (const { id, listener, once } of listeners.get(hook) ?? []) {
    if (once) Hooks.off(hook, id);
    if (guarded(`hook ${hook}`, () => listener(...values)) === false && cancellable) return false;
  }
  return true;
}

export const Hooks = {
  on(hook: string, listener: Listener, { once = false } = {}): number {
    listeners.set(hook, [...(listeners.get(hook) ?? []), { id: ++lastId, listener, once }]);
    return lastId;
  },
  once: (hook: string, listener: Listener): number => Hooks.on(hook, listener, { once: true }),
  off(hook: string, which: number | Listener): void {
    listeners.set(hook, listeners.get(hook)?.filter(({ id, listener }) => id !== which && listener !== which) ?? []);
  },
  call: (hook: string, ...values: unknown[]): boolean => dispatch(hook, values, true),
  callAll: (hook: string, ...values: unknown[]): boolean => dispatch(hook, values, false),
  onError(location: string, error: Error & { fault?: FaultKind }, { msg = "", notify }: Data = {}): void {
    host.report(error.fault ?? "hook", `${location}: ${msg} ${error.stack ?? error.message}`);
    if (notify) ui.notifications[notify](escapeHTML(msg || error.message));
  },
};
