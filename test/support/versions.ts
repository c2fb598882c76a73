/**
 * Shares the headless tests between two stages. `npm test` plays most suites as one version of Foundry, and
 * `npm run test:rest` plays them as the other. With FULL=1, a plain `vitest run` plays both.
 */
import { describe, test } from "vitest";
import { GENERATIONS } from "../../tools/stage.ts";

/** The suites about what `module/compat.ts` does differently on v13 and v14. `npm test` plays these as both. */
export const VERSION_SENSITIVE = [
  "Core's quirks",
  "A world",
  "the self-check's checks",
  // Roll modes
  "What players see",
  // Effects and their icons
  "An ability's own effect",
  "A creature's tokens",
  "Conditions",
  "mods",
  "the sheets of items and effects",
  // Deleting keys
  "The ledger",
  // The chat menu
  "Damage with no attacker",
  // A scene's map
  "The first adventure",
];

/** Any split would do. This one is stable, and gives each version about half of the suites. */
const firstVersionOf = (name) => GENERATIONS[name.length % GENERATIONS.length];

export function onBothVersions(name, tests) {
  for (const generation of GENERATIONS) {
    const isFirstStage = VERSION_SENSITIVE.includes(name) || generation === firstVersionOf(name);
    if (isFirstStage || process.env.FULL === "1") describe(`${name}, as v${generation}`, () => tests(generation));
  }
}

/** A test that takes several seconds, and is left to `npm run test:rest`. */
export const slowTest = test.runIf(process.env.FULL === "1");
