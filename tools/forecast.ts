import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { adviceFor } from "../src/forecast/advice.ts";
import { EncounterError, readEncounter } from "../src/forecast/encounter.ts";
import { Forecaster, MOST_CREATURES, MOST_FIGHTS, USUAL_FIGHTS } from "../src/forecast/forecast.ts";
import { fighterNamed } from "../src/packs/fighters.ts";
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
  return { file, fights, seed: values.seed };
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

const encounterAt = (data: unknown, index: number) =>
  readEncounter(data, fighterNamed).catch((error: unknown) => {
    if (!(error instanceof EncounterError)) throw error;
    const { fault, path, detail } = error;
    stop(`Encounter ${index + 1}: ${say(`Refusal.Encounter.${fault}`, { path, detail, most: MOST_CREATURES })}`);
  });

try {
  const { file, fights, seed } = readOptions();
  const forecasts = (await Promise.all(readList(file).map(encounterAt))).map((encounter) => {
    const { setup, forecast } = new Forecaster(encounter, STANDARD_RULES, seed).play(fights);
    const advice = adviceFor(setup, forecast).map(({ key, words }) => say(`Forecast.Advice.${key}`, words));
    return { name: encounter.name, ...forecast, advice };
  });
  console.log(JSON.stringify(forecasts, null, 2));
} catch (error) {
  if (!(error instanceof Error && "code" in error)) throw error;
  stop(`${error.message}\n${USAGE}`);
}
