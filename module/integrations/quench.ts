/** The little that is used of the module Quench, https://github.com/Ethaks/FVTT-Quench. */
import { attempt } from "../utils/notices.ts";
import { loadSelfCheck } from "../utils/system.ts";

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
  registerBatch(key: string, define: (context: BatchContext) => void, options: { displayName: string }): void;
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

/** With Quench active, it lists the self-check's batches too. */
export function awaitQuench(): void {
  Hooks.once("quenchReady", (quench) =>
    attempt(async () => (await loadSelfCheck<{ registerWith(quench: Quench): void }>()).registerWith(quench)),
  );
}
