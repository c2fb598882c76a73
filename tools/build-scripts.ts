import { join } from "node:path";
import { build } from "vite";
import { checkScriptSize } from "./packaging/script-size.ts";

/**
 * Builds the system's scripts. All that is needed at start is `main-*.mjs`, and each `import()` gets a file of its own.
 *
 * The entry, `armor-grade.mjs`, only imports `main-*.mjs`. A browser tells modules apart by their whole URL, so if the
 * other files imported the entry and a server added a query string to it, the system would run twice. The hashes keep
 * a cached file of one version from being used with another.
 */
export async function buildScripts(dist: string): Promise<void> {
  const output = {
    codeSplitting: { groups: [{ name: "main", tags: ["$initial" as const] }] },
    chunkFileNames: "[name]-[hash].mjs",
  };
  await build({ logLevel: "warn", build: { outDir: dist, emptyOutDir: true, rolldownOptions: { output } } });
  checkScriptSize(join(dist, "armor-grade.mjs"));
}
