import { parseArgs } from "node:util";
import { MOST_FIGHTS } from "../../src/forecast/limits.ts";
import { isOneOf, keysOf } from "../../src/rules/tables.ts";
import { stop } from "../words.ts";
import { LEVELS } from "./fights.ts";
import { GOALS } from "./goals.ts";
import { isMet, textOf } from "./table.ts";

const NAMES = keysOf(GOALS);
const USUAL_FIGHTS = 300;
/** With fewer, chance decides what is an even fight. */
const LEAST_FIGHTS = 100;
const USAGE = `Usage: npm run balance -- [${NAMES.join("] [")}] [--fights N]`;

function readOptions() {
  const { values, positionals } = parseArgs({ options: { fights: { type: "string" } }, allowPositionals: true });
  const fights = Number(values.fights ?? USUAL_FIGHTS);
  if (!Number.isInteger(fights) || fights < LEAST_FIGHTS || fights > MOST_FIGHTS)
    stop(`--fights takes a whole number from ${LEAST_FIGHTS} to ${MOST_FIGHTS}.`);
  const unknown = positionals.find((name) => !isOneOf(NAMES, name));
  if (unknown !== undefined) stop(`There is no table named "${unknown}".\n${USAGE}`);
  return { fights, names: NAMES.filter((name) => positionals.length === 0 || positionals.includes(name)) };
}

try {
  const { fights, names } = readOptions();
  const verdicts = [];
  for (const name of names) {
    const table = GOALS[name]({ fights, levels: LEVELS });
    console.log(`${textOf(name, table)}\n`);
    verdicts.push(`${name} ${isMet(table) ? "met" : "MISSED"}`);
  }
  console.log(`${verdicts.join(", ")} (${fights} fights to a figure)`);
} catch (error) {
  if (!(error instanceof Error && "code" in error)) throw error;
  stop(`${error.message}\n${USAGE}`);
}
