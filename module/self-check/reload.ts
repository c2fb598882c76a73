/** The last check: after a reload, the server must return what this tab showed before the reload. */
import { findToken } from "../utils/lookup.ts";
import { RELOAD_ACTOR_ID, SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";
import { present, same } from "./check.ts";
import { armored, fitPlates } from "./fight.ts";
import type { Entry } from "./report.ts";
import { runCheck } from "./run.ts";
import { Sandbox } from "./sandbox.ts";

interface Kept {
  user: string;
  entries: Entry[];
  token: string;
  shown: unknown;
}

function shownOf({ system, items, effects }: Actor.Implementation) {
  const features = items.contents.flatMap((item) =>
    item.is("feature") ? [[item.system.uses.spent, item.effects.map(({ disabled }) => disabled)]] : [],
  );
  return {
    health: system.health.value,
    chilled: system.stacks.chilled,
    grade: system.defense.grade,
    features,
    icons: effects.size,
  };
}

/** Changes an unlinked token in each way that core has been known to forget, and saves the report so far in a flag. */
export async function prepareReload(entries: Entry[]): Promise<void> {
  const sandbox = new Sandbox();
  const feature = {
    name: sandbox.name,
    type: "feature",
    system: { uses: { max: 2 } },
    effects: [{ name: sandbox.name }],
  };
  const { token, actor, base } = await sandbox.token(
    await armored(sandbox, { _id: RELOAD_ACTOR_ID }, [feature, feature]),
  );
  const [used, switched] = actor.items.filter(({ type }) => type === "feature");
  await update(present(used, "Item"), { system: { uses: { spent: 1 } } });
  await present(switched?.effects.contents[0], "ActiveEffect").update({ disabled: true });
  await fitPlates(actor);
  await Promise.all([actor.modifyTokenAttribute("health", -3, true), armorGrade.stacks(actor, "chilled", 2)]);
  const kept: Kept = { user: game.user.id, entries, token: token.uuid, shown: shownOf(actor) };
  await update(base, { flags: { [SYSTEM_ID]: { check: JSON.stringify(kept) } } });
}

/** Resolves to the whole report, or to null if another user began the self-check. */
export async function finishReload(): Promise<Entry[] | null> {
  const kept: Kept | null = JSON.parse(game.actors.get(RELOAD_ACTOR_ID)?.getFlag(SYSTEM_ID, "check") ?? "null");
  if (kept?.user !== game.user.id) return null;
  const actor = findToken(kept.token)?.actor;
  const shown = actor && shownOf(actor);
  const expected = {
    health: 17,
    chilled: 2,
    grade: 4,
    features: [
      [1, [false]],
      [0, [true]],
    ],
    icons: 1,
  };
  const result = await runCheck(() =>
    same({ before: kept.shown, after: shown }, { before: expected, after: expected }),
  );
  return [...kept.entries, { ...result, batch: "browser", id: "reload" }];
}
