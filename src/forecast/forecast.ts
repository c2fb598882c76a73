/** Plays an encounter many times, and sums up how it went. */
import type { HouseRules } from "../rules/house-rules.ts";
import { turnsOf } from "../rules/initiative.ts";
import { type Roller, seededRoller } from "../rules/random.ts";
import { squadKeyOf } from "../rules/squads.ts";
import { sum } from "../rules/tables.ts";
import type { Combatant } from "./combatant.ts";
import { IN_THE_OPEN, type SidesCover } from "./cover.ts";
import { Fight, type Setup } from "./fight.ts";
import type { Fighter } from "./fighter.ts";
import { MOST_CREATURES } from "./limits.ts";
import { profileOf } from "./profile.ts";
import type { Fire } from "./tactics.ts";
import { unplayedTalents } from "./unplayed.ts";

export const USUAL_FIGHTS = 5000;

/** Identical creatures are one `Fighter` object, listed once for each of them. */
export interface Encounter {
  party: readonly Fighter[];
  foes: readonly Fighter[];
  fire: Fire;
  cover?: SidesCover;
}

export const VERDICTS = ["trivial", "easy", "fair", "hard", "deadly", "hopeless"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** How one creature fared, as means over all fights. */
interface Outcome {
  name: string;
  /** The chances that it goes down at some time, and that it dies. If the whole party goes down, all of it dies. */
  down: number;
  dead: number;
  health: number;
  healthLost: number;
  /** The health that enemies lost to its attacks, to the statuses that those gave, and to the creatures that it placed. */
  dealt: number;
  /** The health that it lost to each creature, the party first. */
  takenFrom: number[];
  /** Its ammunition, consumables and powers, each with how many it uses and the chance that it runs out. */
  spent: { name: string; count: number; runsOut: number }[];
}

export interface Forecast {
  verdict: Verdict;
  win: number;
  /** `win` is within this of the simulator's true chance 19 times in 20. */
  margin: number;
  rounds: number;
  /** Those who were dead before the fight do not count. */
  someoneDown: number;
  fights: number;
  /** The chance of a win, split by the share of its health that the party lost: under 10%, under 20%, and so on. */
  wins: number[];
  party: Outcome[];
  foes: Outcome[];
  /** The names of the talents in this fight that are played only in part, or not at all. */
  unplayed: string[];
}

/** A fight is harder than fair below this chance to win, and is not easy from this chance that someone goes down. */
export const FAIR = { win: 0.85, someoneDown: 0.25 };

function verdictOf(win: number, someoneDown: number, lost: number): Verdict {
  if (win < 0.5) return win < 0.15 ? "hopeless" : "deadly";
  if (win < FAIR.win) return "hard";
  if (win < 0.97 || someoneDown >= FAIR.someoneDown) return "fair";
  return someoneDown < 0.03 && lost < 0.15 ? "trivial" : "easy";
}

/** The distance to the farther end of Wilson's 95% interval, which is above 0 even if every fight went one way. */
function marginOf(chance: number, fights: number): number {
  const spread = 1.96 ** 2 / fights;
  return (Math.abs(0.5 - chance) * spread + Math.sqrt(spread * chance * (1 - chance) + spread ** 2 / 4)) / (1 + spread);
}

/** Adds up one combatant's results over many fights. */
class Tally {
  readonly #start: Combatant;
  readonly #totals = { down: 0, dead: 0, healthLost: 0, dealt: 0 };
  readonly #takenFrom: number[];
  readonly #used: number[];
  readonly #emptied: number[];

  constructor(start: Combatant, creatures: number) {
    this.#start = start;
    this.#takenFrom = Array<number>(creatures).fill(0);
    this.#used = [...start.used];
    this.#emptied = [...start.used];
  }

  /** Counts one finished fight, and returns the health that the combatant lost in it. */
  add({ profile, wentDown, isDead, health, dealt, takenFrom, used, left }: Combatant, isLost = false): number {
    const totals = this.#totals;
    const lost = Math.max(0, this.#start.health - health);
    totals.down += Number(wentDown);
    totals.dead += Number(isDead || isLost);
    totals.healthLost += lost;
    totals.dealt += dealt;
    for (let at = 0; at < takenFrom.length; at++) this.#takenFrom[at]! += takenFrom[at] ?? 0;
    for (let at = 0; at < used.length; at++) {
      this.#used[at]! += used[at]!;
      this.#emptied[at]! += Number(used[at]! > 0 && profile.isUsedUp(at, left[at]!));
    }
    return lost;
  }

  over(fights: number): Outcome {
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
      takenFrom: this.#takenFrom.map((total) => total / fights),
      spent,
    };
  }
}

/** The indices of the combatants who share each turn. */
function turnsIn({ party, foes }: Pick<Encounter, "party" | "foes">, rules: HouseRules): number[][] {
  const combatants = [...party, ...foes].map(({ baseActor, creature }, index) => {
    const disposition = index < party.length ? 1 : -1;
    const squad = rules.squads ? squadKeyOf({ baseActor, isNpc: !creature.isCharacter, disposition }) : null;
    return { index, id: String(index), squad, initiative: null };
  });
  return [...turnsOf(combatants).values()].map((members) => members.map(({ index }) => index));
}

export function setupOf({ party, foes, fire, cover = IN_THE_OPEN }: Encounter, rules: HouseRules): Setup {
  if (party.length + foes.length > MOST_CREATURES)
    throw new RangeError(`A forecast takes at most ${MOST_CREATURES} creatures.`);
  return {
    party: party.map((fighter) => profileOf(fighter, rules, cover.party)),
    foes: foes.map((fighter) => profileOf(fighter, rules, cover.foes)),
    turns: turnsIn({ party, foes }, rules),
    fire,
    rules,
  };
}

/**
 * What each manoeuvre is worth to the party's first member as the fight starts, the best first. The tactics make the best
 * if it is above 0. Alone in the party, it is under all the enemies' fire; with `isIgnored`, under none.
 */
export function manoeuvreValues(encounter: Encounter, rules: HouseRules, { isIgnored = false } = {}) {
  const fight = new Fight(setupOf(encounter, rules), seededRoller(0));
  const user = fight.party[0]!;
  const valuation = Object.assign(fight.valuationFor(user), { isIgnored });
  return user.profile.manoeuvres
    .flatMap((item) => valuation.of(item) ?? [])
    .map(({ item, value }) => ({ name: item.option.weapon.name, value }))
    .sort((one, other) => other.value - one.value);
}

/** The same seed and count of fights give the same forecast, in however many steps they are played. */
export class Forecaster {
  readonly setup: Setup;
  /** Everyone as they stand before the fight. */
  readonly start: Pick<Fight, "party" | "foes">;
  fights = 0;
  readonly #roll: Roller;
  readonly #party: Tally[];
  readonly #foes: Tally[];
  readonly #health: number;
  readonly #wins = Array<number>(10).fill(0);
  readonly #totals = { rounds: 0, someoneDown: 0, lost: 0 };

  constructor(encounter: Encounter, rules: HouseRules, seed: string | number = 1) {
    this.setup = setupOf(encounter, rules);
    this.#roll = seededRoller(seed);
    this.start = new Fight(this.setup, this.#roll);
    const { party, foes } = this.start;
    this.#party = party.map((combatant) => new Tally(combatant, party.length + foes.length));
    this.#foes = foes.map((combatant) => new Tally(combatant, party.length + foes.length));
    this.#health = sum(party.map(({ health }) => health)) || 1;
  }

  play(fights = 1): this {
    for (const end = this.fights + fights; this.fights < end; this.fights++) {
      const { party, foes, round, isWon, isWipe } = new Fight(this.setup, this.#roll).play();
      const lost = sum(party.map((combatant, index) => this.#party[index]!.add(combatant, isWipe))) / this.#health;
      for (const [index, combatant] of foes.entries()) this.#foes[index]!.add(combatant);
      if (isWon) this.#wins[Math.min(9, Math.floor(lost * 10))]!++;
      this.#totals.rounds += round;
      this.#totals.someoneDown += Number(
        party.some(({ wentDown, index }) => wentDown && !this.start.party[index]!.isDead),
      );
      this.#totals.lost += lost;
    }
    return this;
  }

  get forecast(): Forecast {
    const { fights } = this;
    const win = sum(this.#wins) / fights;
    const someoneDown = this.#totals.someoneDown / fights;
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
      unplayed: unplayedTalents([...this.setup.party, ...this.setup.foes].map(({ fighter }) => fighter)),
    };
  }
}
