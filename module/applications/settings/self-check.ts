/**
 * The button that checks the system inside Foundry. The checks are a script of their own, fetched when first needed.
 */
import { t } from "../../utils/i18n.ts";
import { attempt, confirm, startFailures } from "../../utils/notices.ts";
import { loadSelfCheck, RELOAD_ACTOR_ID } from "../../utils/system.ts";

/** What `self-check/main.ts` offers. */
export interface SelfCheck {
  /** Runs every check, and reloads the page for the last. */
  run(startFailures: readonly string[]): Promise<void>;
  /** Makes the last check, and shows the report. */
  resume(): Promise<void>;
}

let running = false;

async function runSelfCheck(): Promise<void> {
  if (running) return;
  running = true;
  try {
    if (await confirm(t("SelfCheck.title"), t("SelfCheck.question")))
      await (await loadSelfCheck<SelfCheck>()).run(startFailures);
  } finally {
    running = false;
  }
}

/** Foundry's settings menu needs an application class. This one runs the self-check in place of opening a window. */
export class SelfCheckButton extends foundry.applications.api.ApplicationV2 {
  override async render(): Promise<this> {
    attempt(runSelfCheck);
    return this;
  }
}

export async function resumeSelfCheck(): Promise<void> {
  if (game.actors.get(RELOAD_ACTOR_ID)) await (await loadSelfCheck<SelfCheck>()).resume();
}
