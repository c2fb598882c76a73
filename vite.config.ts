import { defineConfig } from "vitest/config";

export default defineConfig({
  publicDir: false,
  build: {
    sourcemap: true,
    lib: { entry: "module/armor-grade.ts", formats: ["es"], fileName: () => "armor-grade.mjs" },
    // Foundry stores rolls and sheet choices under their class names.
    rolldownOptions: { output: { keepNames: true, minify: true, codeSplitting: false } },
  },
  test: {
    chaiConfig: { truncateThreshold: 400 },
    maxWorkers: "100%",
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
