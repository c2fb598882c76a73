/** The type of a check, and the assertions with which a check fails or is skipped. */
import type { KeyUnder } from "../../src/schema/language.ts";
import { t } from "../utils/i18n.ts";
import { delay } from "../utils/system.ts";
import type { Sandbox } from "./sandbox.ts";

/** A check's title is the language key `ARMOR_GRADE.SelfCheck.Check.<id>`. */
export type Check = (sandbox: Sandbox) => void | Promise<void>;

export type Batch = Partial<Record<KeyUnder<"SelfCheck.Check">, Check>>;

/** Thrown when a check cannot run here, for the reason under `ARMOR_GRADE.SelfCheck.Skip.<key>`. */
export class Skip extends Error {
  constructor(key: KeyUnder<"SelfCheck.Skip">) {
    super(t(`SelfCheck.Skip.${key}`));
  }
}

/** A value as JSON, with undefined written out so that it differs from null. */
const shown = (value: unknown) => JSON.stringify(value, (_key, part) => (part === undefined ? "(undefined)" : part));

export function same(seen: unknown, expected: unknown): void {
  if (shown(seen) === shown(expected)) return;
  throw new Error(t("SelfCheck.differs", { expected: shown(expected), seen: shown(seen) }));
}

const PATIENCE_MS = 15_000;
const POLL_MS = 50;

/** Waits until `look` gives the expected value. The limit allows for 3D dice, and for another GM's tab taking over. */
export async function eventually(look: () => unknown, expected: unknown): Promise<void> {
  const end = Date.now() + PATIENCE_MS;
  while (shown(look()) !== shown(expected) && Date.now() < end) await delay(POLL_MS);
  same(look(), expected);
}

export function present<Value>(value: Value, what: string): NonNullable<Value> {
  if (value === null || value === undefined) throw new Error(t("SelfCheck.missing", { what }));
  return value;
}

/** How a call ends: "throws", "nothing" or "something". */
export async function outcomeOf(call: () => unknown): Promise<string> {
  try {
    return (await call()) === undefined ? "nothing" : "something";
  } catch {
    return "throws";
  }
}

/** Casts data that the installed types reject: wrong on purpose, with dotted keys, or in another version's shape. */
export const unchecked = (data: object): never => data as never;
