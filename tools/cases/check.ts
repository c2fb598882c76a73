import { isDeepStrictEqual } from "node:util";
import type { Generation, TableOptions } from "../../practice/headless/table.ts";
import type { Data } from "../../practice/shared/objects.ts";
import { Stage } from "../stage.ts";
import { readCase } from "./form.ts";
import { playAttack, playFight, playOdds, type Seats } from "./play.ts";

const ODDS_TOLERANCE = 1e-8;

/** Each case adds creatures and cards, so a long file gets a new table now and then. */
const CASES_PER_TABLE = 40;

function differences(expected: Data, found: Data, tolerance = 0): string[] {
  return Object.entries(expected).flatMap(([key, value]) => {
    // A status with no stacks is one that is not there.
    const wanted =
      key === "gains" || key === "statuses"
        ? Object.fromEntries(Object.entries(value).filter(([, count]) => count))
        : value;
    const agrees =
      typeof wanted === "number" ? Math.abs(wanted - found[key]) <= tolerance : isDeepStrictEqual(wanted, found[key]);
    return agrees ? [] : [`${key}: expected ${JSON.stringify(wanted)}, found ${JSON.stringify(found[key])}`];
  });
}

async function faultsOf(seats: Seats, input: unknown): Promise<string[]> {
  const worked = readCase(input);
  if ("odds" in worked) return differences(worked.odds, await playOdds(seats, worked), ODDS_TOLERANCE);
  return differences(worked.expect, await ("steps" in worked ? playFight(seats, worked) : playAttack(seats, worked)));
}

/** What is wrong with each case, as one version of Foundry plays it. A case that passes has an empty list. */
export async function checkCases(
  cases: readonly unknown[],
  generation: Generation,
  patch?: TableOptions["patch"],
): Promise<string[][]> {
  const results: string[][] = [];
  for (let first = 0; first < cases.length; first += CASES_PER_TABLE) {
    const stage = await Stage.open({ generation, patch });
    const seats = { stage, player: await stage.join("player") };
    for (const input of cases.slice(first, first + CASES_PER_TABLE)) {
      const faults = await faultsOf(seats, input).catch((error: Error) => [error.message]);
      results.push([...faults, ...stage.table.errors.splice(0).map(({ tab, message }) => `${tab}: ${message}`)]);
    }
    stage.table.close();
  }
  return results;
}
