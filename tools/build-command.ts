import { build } from "vite";

/** Bundles the `armor-grade` command with its libraries, so that the installed package depends on nothing. */
export async function buildCommand(outDir: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: "warn",
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: "tools/cli/main.ts",
      outDir,
      emptyOutDir: true,
      target: "node20",
      rolldownOptions: { output: { entryFileNames: "armor-grade.mjs" } },
    },
  });
}
