import { defineConfig } from "vite";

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
        // One file, as the self-check and the tests' altered builds need. tools/build-scripts.ts splits the release.
        codeSplitting: false,
      },
    },
  },
});
