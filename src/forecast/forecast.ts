/** Plays an encounter many times, and sums up how it went. */
import { isDead } from "../rules/dying.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { type Roller, seededRoller } from "../rules/random.ts";
import { sum } from "../rules/tables.ts";
import type { Body } from "./body.ts";
import { Fight, type Setup } from "./fight.ts";
import type { Fighter } from "./fighter.ts";
import { Profile } from "./stance.ts";
import { type Fire, Tactics } from "./tactics.ts";

export const MOST_CREATURES = 50;
export const MOST_FIGHTS = 1_000_000;
export const USUAL_FIGHTS = 5000;

/** Several of one kind are the same object, listed as many times. */
export interface Encounter {
  party: readonly Fighter[];
  foes: readonly Fighter[];
  fire: Fire;
}

export const VERDICTS = ["trivial", "easy", "fair", "hard", "deadly", "hopeless"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** One creature's means over all fights. */
interface Fortune {
  name: string;
  /** The chances that it goes down at some time, and that it is dead when the fight ends. */
  down: number;
  dead: number;
  health: number;
  healthLost: number;
  /** The boxes that its attacks marked, and the statuses that they gave. */
  dealt: number;
  /** Its ammunition, consumables and powers, each with how many it uses and the chance that none is left. */
  spent: { name: string; count: number; runsOut: number }[];
}

export interface Forecast {
  verdict: Verdict;
  win: number;
  /** `win` is within this of the simulator's true chance 19 times in 20. */
  margin: number;
  rounds: number;
  someoneDown: number;
  fights: number;
  /** The chance of a win with each tenth of the party's health lost, least first. */
  wins: number[];
  party: Fortune[];
  foes: Fortune[];
}

function verdictOf(win: number, someoneDown: number, lost: number): Verdict {
  if (win < 0.5) return win < 0.15 ? "hopeless" : "deadly";
  if (win < 0.85) return "hard";
  if (win < 0.97 || someoneDown >= 0.25) return "fair";
  return someoneDown < 0.03 && lost < 0.15 ? "trivial" : "easy";
}

/** The farther end of Wilson's interval, which is not 0 even if every fight went one way. */
function marginOf(chance: number, fights: number): number {
  const spread = 1.96 ** 2 / fights;
  return (Math.abs(0.5 - chance) * spread + Math.sqrt(spread * chance * (1 - chance) + spread ** 2 / 4)) / (1 + spread);
}

class Tally {
  readonly #start: Body;
  readonly #totals = { down: 0, dead: 0, healthLost: 0, dealt: 0 };
  readonly #used: number[];
  readonly #emptied: number[];

  constructor(start: Body) {
    [this.#start, this.#used, this.#emptied] = [start, [...start.used], [...start.used]];
  }

  /** Gives the health that it lost. */
  add({ wentDown, state, health, dealt, used, left }: Body): number {
    const [totals, lost] = [this.#totals, Math.max(0, this.#start.health - health)];
    totals.down += Number(wentDown);
    totals.dead += Number(isDead(state.dying));
    totals.healthLost += lost;
    totals.dealt += dealt;
    for (let at = 0; at < used.length; at++) {
      this.#used[at]! += used[at]!;
      this.#emptied[at]! += Number(used[at]! > 0 && left[at] === 0);
    }
    return lost;
  }

  over(fights: number): Fortune {
    const { down, dead, healthLost, dealt } = this.#totals;
    const { profile, health } = this.#start;
    const spent = profile.supplies.flatMap(({ name, left, recharge }, at) =>
      left < Infinity && !recharge && this.#used[at]
        ? [{ name, count: this.#used[at] / fights, runsOut: this.#emptied[at]! / fights }]
        : [],
    );
    return {
      name: profile.fighter.name,
      down: down / fights,
      dead: dead / fights,
      health,
      healthLost: healthLost / fights,
      dealt: dealt / fights,
      spent,
    };
  }
}

export function setupOf({ party, foes, fire }: Encounter, rules: HouseRules): Setup {
  if (party.length + foes.length > MOST_CREATURES)
    throw new RangeError(`A forecast takes at most ${MOST_CREATURES} creatures.`);
  const profiles = new Map([...party, ...foes].map((fighter) => [fighter, new Profile(fighter, rules)]));
  const side = (fighters: readonly Fighter[]) => fighters.map((fighter) => profiles.get(fighter)!);
  return { party: side(party), foes: side(foes), fire, rules, tactics: new Tactics(rules) };
}

/** The same seed and count of fights give the same forecast, in however many steps they are played. */
export class Forecaster {
  readonly setup: Setup;
  fights = 0;
  readonly #roll: Roller;
  readonly #party: Tally[];
  readonly #foes: Tally[];
  readonly #health: number;
  readonly #wins = Array<number>(10).fill(0);
  readonly #totals = { rounds: 0, someoneDown: 0, lost: 0 };

  constructor(encounter: Encounter, rules: HouseRules, seed: string | number = 1) {
    [this.setup, this.#roll] = [setupOf(encounter, rules), seededRoller(seed)];
    const { party, foes } = new Fight(this.setup, this.#roll);
    [this.#party, this.#foes] = [party.map((body) => new Tally(body)), foes.map((body) => new Tally(body))];
    this.#health = sum(party.map(({ health }) => health)) || 1;
  }

  play(fights = 1): this {
    for (const end = this.fights + fights; this.fights < end; this.fights++) {
      const { party, foes, round, isWon } = new Fight(this.setup, this.#roll).play();
      const lost = sum(party.map((body, index) => this.#party[index]!.add(body))) / this.#health;
      for (const [index, body] of foes.entries()) this.#foes[index]!.add(body);
      if (isWon) this.#wins[Math.min(9, Math.floor(lost * 10))]!++;
      this.#totals.rounds += round;
      this.#totals.someoneDown += Number(party.some(({ wentDown }) => wentDown));
      this.#totals.lost += lost;
    }
    return this;
  }

  get forecast(): Forecast {
    const { fights } = this;
    const [win, someoneDown] = [sum(this.#wins) / fights, this.#totals.someoneDown / fights];
    return {
      verdict: verdictOf(win, someoneDown, this.#totals.lost / fights),
      win,
      margin: marginOf(win, fights),
      rounds: this.#totals.rounds / fights,
      someoneDown,
      fights,
      wins: this.#wins.map((count) => count / fights),
      party: this.#party.map((tally) => tally.over(fights)),
      foes: this.#foes.map((tally) => tally.over(fights)),
    };
  }
}
