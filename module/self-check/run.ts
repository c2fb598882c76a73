import { t } from "../utils/i18n.ts";
import { messageOf } from "../utils/notices.ts";
import { type Check, Skip } from "./check.ts";
import { Sandbox } from "./sandbox.ts";
import { sweep } from "./sweep.ts";

export type Result = { verdict: "pass" } | { verdict: "skip" | "fail"; reason: string };

export const TIME_LIMIT_MS = 60_000;

async function inTime(action: () => unknown): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const limit = new Promise((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(t("SelfCheck.tooSlow"))), TIME_LIMIT_MS);
  });
  await Promise.race([(async () => action())(), limit]).finally(() => clearTimeout(timer));
}

/** Runs one check in a sandbox of its own, which is cleared away however the check ends. */
export async function runCheck(check: Check): Promise<Result> {
  if (!game.user.isGM) return { verdict: "skip", reason: t("SelfCheck.Skip.notGM") };
  // An interrupted run may have left cards, which this check would mistake for the cards that it posts.
  await sweep();
  const sandbox = new Sandbox();
  const result = await inTime(() => check(sandbox)).then(
    (): Result => ({ verdict: "pass" }),
    (error: unknown): Result => ({ verdict: error instanceof Skip ? "skip" : "fail", reason: messageOf(error) }),
  );
  const errors = await sandbox.close();
  if (errors.length === 0 || result.verdict === "fail") return result;
  return { verdict: "fail", reason: t("SelfCheck.untidy", { cause: messageOf(errors[0]) }) };
}
