/** All that the main script knows of the checks. They are a script of their own, fetched only if Quench is active. */
import { attempt } from "../utils/notices.ts";
import { addDirectoryButton } from "../applications/buttons.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import type { Quench } from "../checks/quench.ts";

/** Beside the main script, under whatever route prefix the server has. */
const CHECKS_SCRIPT = "./quench.mjs";

function offerChecks(quench: Quench): void {
  const loaded: Promise<unknown> = import(/* @vite-ignore */ CHECKS_SCRIPT);
  attempt(() => loaded);
  let running: Promise<void> | undefined;

  async function runAll(): Promise<void> {
    await loaded;
    // Quench hangs, until the page is reloaded, if a run begins before its window is drawn.
    await quench.app.render(true);
    const runner = await quench.runBatches(`${SYSTEM_ID}.**`);
    await new Promise<void>((resolve) => runner.once("end", resolve));
  }

  const run = () => (running ??= runAll().finally(() => (running = undefined)));
  addDirectoryButton("renderActorDirectory", { label: "Quench.run", icon: "fa-solid fa-flask", run, gmOnly: true });
}

export function awaitQuench(): void {
  Hooks.once("quenchReady", offerChecks);
}
