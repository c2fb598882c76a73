import { defineConfig } from "vitest/config";

const RELEASE = "test/release/*.test.ts";

export default defineConfig({
  test: {
    chaiConfig: { truncateThreshold: 400 },
    maxWorkers: "100%",
    // A headless table makes much garbage.
    execArgv: ["--max-semi-space-size=64"],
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
