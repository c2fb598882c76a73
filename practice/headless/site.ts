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

/** Compiled once for all tabs. The wrapper gives a module's own scope, strict mode, top-level await, `import()` and exports. */
export function compileModule(path: string, code = readSite(path)): Script {
  if (!scripts.has(code)) {
    const body = code
      .replace(/(?<!\.|async )\bimport\(/g, "practiceHost.importModule(")
      .replace(
        /\bexport ?\{([^}]*)\};?/,
        (_all, names: string) => `return {${names.replace(/(\S+?) as (\w+),?/g, "$2: $1,")}};`,
      );
    scripts.set(code, new Script(`(async () => {"use strict";${body}\n})()`, { filename: join(SITE, path) }));
  }
  return scripts.get(code)!;
}
