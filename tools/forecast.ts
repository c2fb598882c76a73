import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { adviceFor } from "../src/forecast/advice.ts";
import { readEncounter } from "../src/forecast/encounter.ts";
import { Forecaster, USUAL_FIGHTS } from "../src/forecast/forecast.ts";
import { EncounterError, MOST_FIGHTS } from "../src/forecast/limits.ts";
import { answerOf, asksForFight, readWishes } from "../src/forecast/search/request.ts";
import { searchFights } from "../src/forecast/search/search.ts";
import { finish } from "../src/forecast/search/wishes.ts";
import { candidateNamed, fighterNamed, usualCandidates } from "../src/packs/fighters.ts";
import { STANDARD_RULES } from "../src/rules/house-rules.ts";
import { say, stop } from "./words.ts";

const MOST_BYTES = 1_000_000;
const USAGE = "Usage: npm run forecast -- FILE [--fights N] [--seed S]";

function readOptions() {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({ options: { fights: text, seed: text }, allowPositionals: true });
  const [file, ...more] = positionals;
  const fights = Number(values.fights ?? USUAL_FIGHTS);
  if (!file || more.length > 0) stop(USAGE);
  if (!Number.isInteger(fights) || fights < 1 || fights > MOST_FIGHTS)
    stop(`--fights takes a whole number from 1 to ${MOST_FIGHTS}.`);
  return { file, fights: values.fights === undefined ? undefined : fights, seed: values.seed };
}

function readList(file: string): unknown[] {
  // npm runs a script in the project's root, wherever it was called from.
  const path = resolve(process.env.INIT_CWD ?? "", file);
  if (statSync(path).size > MOST_BYTES) stop(`${file} is larger than ${MOST_BYTES} bytes.`);
  try {
    return [JSON.parse(new TextDecoder().decode(readFileSync(path)))].flat();
  } catch (error) {
    if (error instanceof SyntaxError) stop(`${file} is not JSON in UTF-8: ${error.message}`);
    throw error;
  }
}

/** Does some work on the encounter with this index, and stops if it is refused. */
async function atEncounter<Result>(index: number, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof EncounterError)) throw error;
    stop(`Encounter ${index + 1}: ${say(`Refusal.Encounter.${error.fault}`, error.words)}`);
  }
}

/** Reads an encounter, and gives the work that answers it. */
async function prepare(data: unknown, fights?: number, seed?: string): Promise<() => object> {
  if (asksForFight(data)) {
    const wishes = await readWishes(data, { fighter: fighterNamed, candidate: candidateNamed, pool: usualCandidates });
    const steps = searchFights({ ...wishes, fights, seed });
    return () => ({ name: wishes.name, ...answerOf(finish(steps), say) });
  }
  const encounter = await readEncounter(data, fighterNamed);
  const forecaster = new Forecaster(encounter, STANDARD_RULES, seed);
  return () => {
    const { forecast } = forecaster.play(fights ?? USUAL_FIGHTS);
    const advice = adviceFor(forecaster).map(({ key, words }) => say(`Forecast.Advice.${key}`, words));
    return { name: encounter.name, ...forecast, advice };
  };
}

try {
  const { file, fights, seed } = readOptions();
  // Every encounter is checked before any is played, so that a refusal comes at once.
  const prepared = await Promise.all(
    readList(file).map((data, index) => atEncounter(index, () => prepare(data, fights, seed))),
  );
  const forecasts = [];
  for (const [index, answer] of prepared.entries()) forecasts.push(await atEncounter(index, answer));
  console.log(JSON.stringify(forecasts, null, 2));
} catch (error) {
  if (!(error instanceof Error && "code" in error)) throw error;
  stop(`${error.message}\n${USAGE}`);
}
