/** Plays lineups against the party, within the search's limit, and learns from each how wrong the estimate is. */
import { type HouseRules, STANDARD_RULES } from "../../rules/house-rules.ts";
import { IN_THE_OPEN } from "../cover.ts";
import { type Forecast, Forecaster, USUAL_FIGHTS } from "../forecast.ts";
import { EncounterError, MOST_CREATURES } from "../limits.ts";
import { BANDS, excessOf, sideOf } from "./bands.ts";
import { Estimator } from "./estimate.ts";
import { type Aim, keyOf, lineupOf, type Role, type Taste } from "./lineup.ts";
import { fightersOf, MOST_PLAYED, ROUNDS, type Row, type Steps, type Terms, USUAL_LIMITS } from "./wishes.ts";

const OFFER_FIGHTS = 1000;
/** A lineup is dropped after any of these counts of fights, if it is clearly outside the band. */
const LOOKS = [20, 50, 120, 300];
/** How many standard errors outside the band is clearly outside. */
const CLEARLY = 1.3;
/** The least that the danger is changed by after a miss, as a logarithm. */
const LEAST_STEP = 0.06;

/** A lineup, and how it has gone so far. */
export interface Trial<Handle> {
  rows: Row<Handle>[];
  forecaster: Forecaster;
  forecast: Forecast;
  /** 1 if it is too hard, -1 if it is too easy, and 0 if it may be right. */
  side: number;
}

export class Trials {
  readonly terms: Terms;
  readonly estimator: Estimator;
  readonly mostEnemies: number;
  /** The fights of a whole forecast. */
  readonly fights: number;
  /** What the estimate of a new cast should be, by all that has been played. */
  aim: Aim;
  played = 0;
  /** How far the work has come, from 0 to 1. */
  done = 0;
  readonly tried = new Set<string>();
  readonly #rules: HouseRules;

  /** Throws if the forecast refuses the party. */
  constructor(terms: Terms) {
    const { party, want, length = "usual", rules = STANDARD_RULES, cover = IN_THE_OPEN } = terms;
    if (party.length >= MOST_CREATURES) throw new EncounterError("tooMany", { most: MOST_CREATURES });
    this.terms = terms;
    this.estimator = new Estimator(party, rules, cover);
    this.mostEnemies = Math.min(terms.mostEnemies ?? USUAL_LIMITS.enemies, MOST_CREATURES - party.length);
    this.fights = Math.min(terms.fights ?? OFFER_FIGHTS, USUAL_FIGHTS);
    this.aim = { danger: BANDS[want].danger, rounds: ROUNDS[length].aim };
    this.#rules = rules;
  }

  /** Whether one more whole forecast is within the limit. */
  get hasRoom(): boolean {
    return this.played + Math.max(this.fights, ...LOOKS) <= MOST_PLAYED;
  }

  /** Gives each step of some work its progress. */
  *reporting<Result>(work: Generator<void, Result>): Steps<Result> {
    let done = 0;
    for (let step = work.next(); ; step = work.next()) {
      if (step.done) return step.value;
      done = Math.max(done, this.done);
      yield { done, played: this.played };
    }
  }

  #forecasterOf(rows: readonly Row[]): Forecaster {
    const { party, fire = "spread", cover = IN_THE_OPEN, seed } = this.terms;
    return new Forecaster({ party, foes: fightersOf(rows), fire, cover }, this.#rules, seed);
  }

  /** Gives null if the forecast refuses an enemy, as it may when an effect takes one past the limits. */
  *#playTo(forecaster: Forecaster, fights: number): Generator<void, Forecast | null> {
    try {
      while (forecaster.fights < fights) {
        this.played++;
        forecaster.play();
        yield;
      }
    } catch (error) {
      if (error instanceof EncounterError) return null;
      throw error;
    }
    return forecaster.forecast;
  }

  glance(rows: readonly Row[], fights: number): Generator<void, Forecast | null> {
    return this.#playTo(this.#forecasterOf(rows), fights);
  }

  /** Plays the rest of a lineup's forecast, as far as the limit allows. */
  complete({ forecaster }: Trial<unknown>): Generator<void, Forecast | null> {
    return this.#playTo(forecaster, Math.min(this.fights, forecaster.fights + MOST_PLAYED - this.played));
  }

  /** Plays a lineup until it is clearly wrong, or has had a whole forecast. */
  *look<Handle>(rows: Row<Handle>[], suits: (forecast: Forecast) => boolean): Generator<void, Trial<Handle> | null> {
    this.tried.add(keyOf(rows));
    const forecaster = this.#forecasterOf(rows);
    for (const fights of [...LOOKS.filter((look) => look < this.fights), this.fights]) {
      const forecast = yield* this.#playTo(forecaster, fights);
      if (!forecast) break;
      const side = sideOf(forecast, this.terms.want, CLEARLY);
      const isWrong = side !== 0 || (fights > LOOKS[0]! && !suits(forecast));
      if (isWrong || fights === this.fights) return { rows, forecaster, forecast, side };
    }
    return null;
  }

  /** Whether it has had a whole forecast, which is well within the verdict that is wanted. */
  isRight({ forecast, side }: Trial<unknown>): boolean {
    return side === 0 && forecast.fights === this.fights && forecast.verdict === this.terms.want;
  }

  /** What the estimate of a lineup like this one should be. */
  aimAfter({ rows, forecast, side }: Trial<unknown>): Aim {
    const { want, length = "usual" } = this.terms;
    const { danger, rounds } = this.estimator.of(rows);
    const excess = Math.log(excessOf(forecast, want));
    return {
      danger: danger / Math.exp(side * Math.max(LEAST_STEP, side * excess)),
      rounds: (rounds * ROUNDS[length].aim) / forecast.rounds,
    };
  }

  /** Plays up to `tries` lineups of a cast, each nearer than the last. Stops at one that is right and suits, which is then last. */
  *tune<Handle>(
    cast: readonly Role<Handle>[],
    taste: Taste,
    tries: number,
    allows: (rows: Row<Handle>[], cost: number) => boolean,
    suits: (forecast: Forecast) => boolean,
  ): Generator<void, Trial<Handle>[]> {
    const trials: Trial<Handle>[] = [];
    let { aim } = this;
    while (trials.length < tries && this.hasRoom) {
      const lineup = yield* lineupOf(cast, this.estimator, aim, taste, this.tried);
      const trial = lineup && allows(lineup.rows, lineup.cost) && (yield* this.look(lineup.rows, suits));
      if (!trial) break;
      trials.push(trial);
      aim = this.aimAfter(trial);
      if (this.isRight(trial) && suits(trial.forecast)) break;
    }
    const toward = (key: keyof Aim) => this.aim[key] * Math.min(2, Math.max(0.5, aim[key] / this.aim[key])) ** 0.3;
    this.aim = { danger: toward("danger"), rounds: toward("rounds") };
    return trials;
  }
}
