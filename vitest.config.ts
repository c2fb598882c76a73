import { defineConfig } from "vitest/config";

const RELEASE = "test/release/*.test.ts";

/** The slowest files. They are played only with FULL=1, as by `npm run test:rest`. */
const SLOW_FILES = [
  "test/release/{install,package}.test.ts",
  "test/soak/{soak,planted-*}.test.ts",
  "test/forecast/{balance,mid-fight}.test.ts",
  "test/campaign/{interrupted,transfers,adventure-adjust,grants}.test.ts",
  "test/self-check/batches.test.ts",
  "test/spreadsheet/write.test.ts",
  "test/table/handovers.test.ts",
];
const LEFT_OUT = process.env.FULL === "1" ? [] : SLOW_FILES;

const V8_FLAGS = [
  // A headless table makes much garbage, and every core already has a worker.
  "--max-semi-space-size=64",
  "--single-threaded-gc",
  // Most tabs close before optimising their code pays off. Only Node 20 is known to have this flag.
  ...(process.versions.node.startsWith("20.") ? ["--interrupt-budget=1000000"] : []),
];

export default defineConfig({
  test: {
    chaiConfig: { truncateThreshold: 400 },
    maxWorkers: "100%",
    execArgv: V8_FLAGS,
    projects: [
      // Its workers keep their compiled templates from one file to the next.
      {
        extends: true,
        test: { name: "game", include: ["test/**/*.test.ts"], exclude: [RELEASE, ...LEFT_OUT], isolate: false },
      },
      // These mock modules, which the next file must not see.
      { extends: true, test: { name: "release", include: [RELEASE], exclude: LEFT_OUT } },
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
