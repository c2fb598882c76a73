/** Whom an enemy suits: the party levels at which four of it, or one boss, are a fair fight. */
import { TOP_LEVEL } from "../rules/advancement.ts";
import { STANDARD_RULES } from "../rules/house-rules.ts";
import type { Fighter } from "./fighter.ts";
import { FAIR, type Forecast, Forecaster, VERDICTS } from "./forecast.ts";
import { asRested, fingerprintOf, type Measured, type Suits } from "./measured.ts";

/** The archetypes of the four ready characters. */
export const READY_PARTY = ["Outrider", "Vanguard", "Sharpshooter", "Mystic"];
export const PARTY_LEVELS = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1);

const GROUP = 4;
const LARGEST_GROUP = 12;

/** Fights are played in batches until the verdict is clear, or up to these counts. A crowd's are slow, and are fewer. */
const FIGHTS = { batch: 10, most: 400, mostOfCrowd: 100 };

/** Whether more fights are unlikely to take a forecast across an edge of the fair verdict. */
function isClear(forecast: Forecast): boolean {
  const isFar = (figure: keyof typeof FAIR) => {
    const edge = FAIR[figure];
    return Math.abs(forecast[figure] - edge) > 2.5 * Math.sqrt((edge * (1 - edge)) / forecast.fights);
  };
  // A party that is hardly hurt, or that never wins, needs no more proof.
  if (forecast.verdict === "trivial" || forecast.win === 0) return true;
  return isFar("win") && isFar("someoneDown");
}

/** Work that pauses after each fight, so that a page can do it in slices. */
type Work<Result> = Generator<void, Result>;

/** Above 0 if so many of the enemy are harder than fair for a party of this level, and below 0 if they are easier. */
type Trial = (level: number, count: number) => Work<number>;

function trialOf(enemy: Fighter, parties: readonly (readonly Fighter[])[]): Trial {
  const played = new Map<string, Forecaster>();
  return function* (level, count) {
    const key = `${level} ${count}`;
    const encounter = { party: parties[level - 1]!, foes: Array<Fighter>(count).fill(enemy), fire: "spread" } as const;
    const forecaster = played.get(key) ?? new Forecaster(encounter, STANDARD_RULES);
    played.set(key, forecaster);
    const most = count > GROUP ? FIGHTS.mostOfCrowd : FIGHTS.most;
    while (forecaster.fights === 0 || (forecaster.fights < most && !isClear(forecaster.forecast)))
      for (let fight = 0; fight < FIGHTS.batch; fight++) yield void forecaster.play();
    return VERDICTS.indexOf(forecaster.forecast.verdict) - VERDICTS.indexOf("fair");
  };
}

/** Bisects for the least number from `low` to `high` whose trial passes. It is `high + 1` if none does. */
function* least(
  low: number,
  high: number,
  trial: (value: number) => Work<number>,
  passes: (pastFair: number) => boolean,
): Work<number> {
  while (low <= high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(yield* trial(middle))) high = middle - 1;
    else low = middle + 1;
  }
  return low;
}

/** For an enemy of which four are too few even at level 1. */
function* crowdOf(trial: Trial): Work<Suits> {
  const ofCount = (count: number) => trial(1, count);
  const count = yield* least(GROUP + 1, LARGEST_GROUP, ofCount, (pastFair) => pastFair >= 0);
  if (count > LARGEST_GROUP) return { kind: "weak", count: LARGEST_GROUP, from: 1, to: 1 };
  return { kind: (yield* ofCount(count)) === 0 ? "crowd" : "crowdBetween", count, from: 1, to: 1 };
}

function* suitsOf(trial: Trial, isBoss: boolean): Work<Suits> {
  const count = isBoss ? 1 : GROUP;
  const atLevel = (level: number) => trial(level, count);
  const atFirst = yield* atLevel(1);
  if (atFirst < 0) return isBoss ? { kind: "weak", count, from: 1, to: 1 } : yield* crowdOf(trial);
  const from = atFirst === 0 ? 1 : yield* least(2, TOP_LEVEL, atLevel, (pastFair) => pastFair <= 0);
  if (from > TOP_LEVEL) return { kind: "strong", count, from: TOP_LEVEL, to: TOP_LEVEL };
  if ((yield* atLevel(from)) < 0) return { kind: "between", count, from: from - 1, to: from };
  const easyAt = yield* least(from + 1, TOP_LEVEL, atLevel, (pastFair) => pastFair < 0);
  return { kind: "fair", count, from, to: easyAt - 1 };
}

/**
 * Measures an enemy, unhurt and in the open, by the standard rules. `parties` are the ready characters at each of
 * `PARTY_LEVELS`. The same enemy always gives the same answer.
 */
export function* measure(enemy: Fighter, isBoss: boolean, parties: readonly (readonly Fighter[])[]): Work<Measured> {
  const suits = yield* suitsOf(trialOf(asRested(enemy), parties), isBoss);
  return { ...suits, ...fingerprintOf(enemy, isBoss) };
}
