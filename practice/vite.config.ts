import { join } from "node:path";
import type { InlineConfig } from "vite";

const common = { configFile: false, logLevel: "warn", publicDir: false } satisfies InlineConfig;

/** The stand-in client: one classic script, run by each seat of the page and each headless tab. */
export const clientConfig = (outDir: string): InlineConfig => ({
  ...common,
  root: import.meta.dirname,
  build: {
    outDir,
    emptyOutDir: false,
    minify: false,
    target: "es2023",
    lib: { entry: "client/main.ts", formats: ["iife"], name: "practiceClient", fileName: () => "client.js" },
    rolldownOptions: { output: { keepNames: true, strict: true } },
  },
});

/** The page and its seats. Addresses are relative, so that the site works under any path. */
export const pageConfig = (outDir: string): InlineConfig => ({
  ...common,
  root: join(import.meta.dirname, "page"),
  base: "./",
  build: {
    outDir,
    emptyOutDir: false,
    target: "es2023",
    cssTarget: "chrome123",
    rolldownOptions: { input: ["index.html", "seat.html"].map((file) => join(import.meta.dirname, "page", file)) },
  },
});
