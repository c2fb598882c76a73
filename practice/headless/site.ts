import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** The built practice table. `ARMOR_GRADE_OUT` names another folder than the project's to hold `build/`. */
export const SITE = join(process.env.ARMOR_GRADE_OUT ?? join(import.meta.dirname, "../.."), "build/site");

const files = new Map<string, string>();
const scripts = new Map<string, Script>();

export function readSite(path: string): string {
  if (!files.has(path)) files.set(path, readFileSync(join(SITE, path), "utf8"));
  return files.get(path)!;
}

/** Compiled once for all tabs. The wrapper gives a module's own scope, strict mode and top-level await. */
export function compileModule(path: string, code = readSite(path)): Script {
  if (!scripts.has(code)) {
    scripts.set(code, new Script(`(async () => {"use strict";${code}\n})()`, { filename: join(SITE, path) }));
  }
  return scripts.get(code)!;
}
