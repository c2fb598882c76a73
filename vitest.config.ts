import { defineConfig } from "vitest/config";

const RELEASE = "test/release/*.test.ts";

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
      { extends: true, test: { name: "game", include: ["test/**/*.test.ts"], exclude: [RELEASE], isolate: false } },
      // These mock modules, which the next file must not see.
      { extends: true, test: { name: "release", include: [RELEASE] } },
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
