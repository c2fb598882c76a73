import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { build, type Rolldown } from "vite";
import type { TableOptions } from "../practice/headless/table.ts";

/** The last release, 0.2.0. */
const BASELINE_COMMIT = "7052c01";

/** Which script the practice table runs. */
export type Script = Pick<TableOptions, "patch">;

/** Builds the baseline's script from the repository's history. */
export async function baselineScript(): Promise<Script> {
  const root = resolve("build/baseline");
  mkdirSync(root, { recursive: true });
  const archive = execFileSync("git", ["archive", BASELINE_COMMIT, "src", "module", "vite.config.ts"], {
    maxBuffer: 1e8,
  });
  execFileSync("tar", ["-x", "-C", root], { input: archive });
  const [{ output }] = (await build({ root, logLevel: "silent", build: { write: false } })) as [
    Rolldown.RolldownOutput,
  ];
  return { patch: () => output[0].code };
}
