import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { Fight } from "../src/forecast/fight.ts";
import { Forecaster, setupOf } from "../src/forecast/forecast.ts";
import { fighterNamed } from "../src/packs/fighters.ts";
import { type Roller, seededRoller } from "../src/rules/random.ts";
import { STANDARD_RULES } from "../src/rules/house-rules.ts";
import { median, ms, verdict } from "./timing.ts";

const FIGHTS = 1000;
const PARTY = ["Outrider", "Vanguard", "Sharpshooter", "Mystic"].map((name) => fighterNamed(name)!);

const GOAL = 1.3;

/** In processor time, which other work on the machine disturbs less than it does the clock. */
function timed(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Each side plays the same fights. Ours starts cold each lap, so its figure includes working out the odds for its tactics. */
function race(against: string, names: string[]): void {
  const foes = names.map((name) => fighterNamed(name)!);
  const encounter = { party: PARTY, foes, fire: "spread" } as const;
  const roll = seededRoller(1);
  const formulas: string[] = [];
  let isDie = true;
  // Random picks of targets and tie-breaks are not dice of the game, so the other library does not roll them.
  const noting: Roller = (count, faces) => {
    if (isDie) formulas.push(`${count}d${faces}`);
    return roll(count, faces);
  };
  const setup = setupOf(encounter, STANDARD_RULES);
  for (let fight = 0; fight < FIGHTS; fight++)
    new Fight(setup, noting, ({ type }) => (isDie = type !== "choice")).play();
  const laps = Array.from({ length: 7 }, () => [
    // Odds are kept only for the same object of house rules.
    timed(() => new Forecaster(encounter, { ...STANDARD_RULES }, 1).play(FIGHTS)),
    timed(() => formulas.map((formula) => new DiceRoll(formula).total)),
  ]).slice(2);
  const ours = median(laps.map(([time]) => time!));
  const theirs = median(laps.map(([, time]) => time!));
  console.log(
    `${FIGHTS} fights of 4 against ${against}: ${ms(ours)}, ${Math.round((1000 * FIGHTS) / ours)} a second; rpg-dice-roller on their ${formulas.length} rolls: ${ms(theirs)}; ${(ours / theirs).toFixed(2)}x (goal ${GOAL}x, ${verdict(ours <= GOAL * theirs)})`,
  );
}

export function benchForecast(): void {
  for (const enemy of ["Scavenger", "Raider"]) race(`8 ${enemy}s`, Array(8).fill(enemy));
  race("the Warlord and 7 Scavengers", ["Warlord", ...Array(7).fill("Scavenger")]);
}
