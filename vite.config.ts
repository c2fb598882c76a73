import { defineConfig } from "vitest/config";

/** Foundry stores rolls and sheet choices under their class names. */
const KEPT = { class: true, function: false };

export default defineConfig({
  publicDir: false,
  build: {
    sourcemap: true,
    lib: { entry: "module/armor-grade.ts", formats: ["es"], fileName: () => "armor-grade.mjs" },
    rolldownOptions: {
      output: {
        minify: { compress: { keepNames: KEPT }, mangle: { keepNames: KEPT }, codegen: { removeWhitespace: true } },
        codeSplitting: false,
      },
    },
  },
  test: {
    chaiConfig: { truncateThreshold: 400 },
    maxWorkers: "100%",
    // Workers keep their compiled templates from file to file, and collect less often: a headless table makes much garbage.
    isolate: false,
    execArgv: ["--max-semi-space-size=64"],
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
