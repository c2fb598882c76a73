/** Quench, https://github.com/Ethaks/FVTT-Quench. The checks are a script of their own, fetched only if it is active. */
import { attempt } from "../utils/notices.ts";
import { addDirectoryButton } from "../utils/buttons.ts";
import { SYSTEM_ID } from "../utils/system.ts";

/** Mocha's `this` within a test. */
interface RunningTest {
  timeout(milliseconds: number): unknown;
  skip(): never;
}

export interface BatchContext {
  describe(title: string, define: () => void): unknown;
  it(title: string, body: (this: RunningTest) => Promise<void>): unknown;
}

export interface Quench {
  app: { render(force: boolean): unknown };
  registerBatch(key: string, define: (context: BatchContext) => void, options: { displayName: string }): void;
  runBatches(pattern: string): Promise<{ once(event: "end", listener: () => void): unknown }>;
}

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      quenchReady: (quench: Quench) => void;
      /** After every run, whoever began it. */
      quenchReports: () => void;
    }
  }
}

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
