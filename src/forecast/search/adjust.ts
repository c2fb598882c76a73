/** Fits a written fight to a party, by changing its counts and ranks as little as will do. */
import { sum } from "../../rules/tables.ts";
import { type Forecast, VERDICTS } from "../forecast.ts";
import { EncounterError, MOST_CREATURES } from "../limits.ts";
import { excessOf } from "./bands.ts";
import { ladderOf } from "./casts.ts";
import { type Role, rowsOf } from "./lineup.ts";
import { type Trial, Trials } from "./trials.ts";
import { type Candidate, type Row, type Steps, type Terms, USUAL_LIMITS } from "./wishes.ts";

const TRIES = 12;

/** One kind of enemy in a written fight. A boss keeps its count. */
export interface Written<Handle = unknown> {
  candidate: Candidate<Handle>;
  count: number;
  /** The index in the candidate's `ranked` of the rank that it is written with. It has none if this is left out. */
  rank?: number | undefined;
}

export interface Adjusted<Handle = unknown> {
  /** In the order of the cast. A kind is left out if even one of it is too many. */
  rows: Row<Handle>[];
  forecast: Forecast;
  /** Whether the forecast has the verdict that was wanted. If not, this is the nearest fight that was found. */
  isMet: boolean;
  played: number;
}

function* adjusted<Handle>(trials: Trials, written: readonly Written<Handle>[]): Generator<void, Adjusted<Handle>> {
  const { estimator, terms } = trials;
  const { mostEnemies } = trials;
  const cast: Role<Handle>[] = [];
  for (const { candidate, count, rank = -1 } of written) {
    const foe = candidate.ranked[rank] ?? candidate;
    // An enemy that the forecast refuses is named here, since a written fight cannot do without it.
    estimator.enemyOf(foe.fighter);
    const ladder = yield* ladderOf(candidate, estimator);
    const range = candidate.boss ? { least: count, most: count } : { least: 0, most: mostEnemies };
    if (ladder.includes(foe)) cast.push({ ladder, rank: ladder.indexOf(foe), count, ...range });
  }
  if (estimator.standing.length === 0) throw new EncounterError("empty", { path: "party" });
  if (rowsOf(cast).length === 0) throw new EncounterError("empty", { path: "foes" });

  const seen: Trial<Handle>[] = [];
  const asWritten = yield* trials.look(rowsOf(cast), () => true);
  if (asWritten) seen.push(asWritten);
  if (asWritten?.forecast.verdict !== terms.want || asWritten.side !== 0) {
    const advance = () => (trials.done += 1 / (TRIES + 1)) > 0;
    const taste = { mostEnemies, loyalty: 1, punctuality: 0.5 };
    seen.push(...(yield* trials.tune(cast, taste, TRIES, advance, () => true)));
  }
  // Fights that are all lost look alike, so the estimate breaks a tie.
  const missOf = (trial: Trial<Handle>) =>
    Number(!trials.isRight(trial)) +
    Math.abs(VERDICTS.indexOf(trial.forecast.verdict) - VERDICTS.indexOf(terms.want)) +
    Math.abs(Math.log(excessOf(trial.forecast, terms.want))) / 10 +
    (trial.side * Math.log(estimator.of(trial.rows).danger)) / 100;
  const [nearest] = seen.sort((one, other) => missOf(one) - missOf(other));
  const forecast = nearest && (yield* trials.complete(nearest));
  if (!forecast) throw new EncounterError("empty", { path: "foes" });
  return { rows: nearest.rows, forecast, isMet: forecast.verdict === terms.want, played: trials.played };
}

/** A fight that is well within the verdict stays as it is. Throws an `EncounterError` if a creature is refused. */
export function adjustFight<Handle>(terms: Terms & { cast: readonly Written<Handle>[] }): Steps<Adjusted<Handle>> {
  const written = sum(terms.cast.map(({ count }) => count));
  if (terms.party.length + written > MOST_CREATURES) throw new EncounterError("tooMany", { most: MOST_CREATURES });
  const trials = new Trials({ ...terms, mostEnemies: terms.mostEnemies ?? Math.max(USUAL_LIMITS.enemies, written) });
  return trials.reporting(adjusted(trials, terms.cast));
}
