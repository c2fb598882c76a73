import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const MOST_BYTES = 500_000;

/** Matches `import "./a.mjs"` and `from "./a.mjs"`, but not `import("./a.mjs")`. */
const STATIC_IMPORT = /\b(?:import|from)\s*["'](\.[^"']+)["']/g;

/** A script, and all that it imports statically at any depth. */
export function loadedWith(path: string): string[] {
  const paths = new Set([path]);
  for (const script of paths)
    for (const [, name] of readFileSync(script, "utf8").matchAll(STATIC_IMPORT))
      paths.add(join(dirname(script), name!));
  return [...paths];
}

/** Every player's browser loads the entry script and its static imports at each start. */
export function checkScriptSize(path: string): void {
  const size = loadedWith(path).reduce((total, script) => total + statSync(script).size, 0);
  if (size > MOST_BYTES) throw new Error(`${path} and its imports are ${size} bytes, over the limit of ${MOST_BYTES}.`);
}
