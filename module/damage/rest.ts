import type { Rest } from "../../src/rules/health.ts";
import { postLine } from "../attack/post.ts";
import { recoverUses } from "../attack/supplies.ts";
import { listed, t } from "../utils/i18n.ts";
import { clearStatuses } from "../ledger/requests.ts";

const RECOVERS = { short: ["round", "short"], long: ["round", "short", "long"] } as const;

/** A rest heals, ends statuses and brings back uses. */
export async function rest(actors: readonly Actor.Implementation[], length: Rest): Promise<void> {
  await Promise.all(
    actors.map(async (actor) => {
      await clearStatuses(actor, length);
      await recoverUses(actor, RECOVERS[length]);
    }),
  );
  await postLine(
    t(`Rested.${length}`, { names: listed(actors.map(({ name }) => name)) }),
    actors.length === 1 ? actors[0] : undefined,
  );
}
