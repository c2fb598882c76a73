/** The little that is used of the module Quench, https://github.com/Ethaks/FVTT-Quench. */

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
