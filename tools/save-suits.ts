/** Measures every enemy of the compendium again, and saves the results for the build. */
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { measureEnemies, SAVED_SUITS } from "./build-suits.ts";

const filepath = fileURLToPath(SAVED_SUITS);
writeFileSync(
  filepath,
  await format(JSON.stringify(measureEnemies()), { ...(await resolveConfig(filepath)), filepath }),
);
