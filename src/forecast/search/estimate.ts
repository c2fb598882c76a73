/** A rough idea of a fight from the exact odds alone. It only decides which fights are worth playing. */
import type { HouseRules } from "../../rules/house-rules.ts";
import { sum } from "../../rules/tables.ts";
import { attemptsOn, bouncesOff } from "../armor-advice.ts";
import { Combatant } from "../combatant.ts";
import type { SidesCover } from "../cover.ts";
import type { Option } from "../derived-values.ts";
import type { Fighter } from "../fighter.ts";
import { EncounterError } from "../limits.ts";
import { profileOf } from "../profile.ts";
import type { Row } from "./wishes.ts";

/** The enemies that an area is taken to find, in a fight that has twice as many or more. */
const CROWD = 3;
/** The share of its turns in which a creature has a grenade or a limited power left. */
const SCARCE_TURNS = 0.6;
/** The part of an action that is wasted on each enemy, as its last hit deals more than it has left. */
const OVERKILL = 0.15;

/** How one enemy and the party measure up. */
interface Measure {
  enemy: Combatant;
  /** How many of this enemy the party downs in a round, if it is alone and if it is in a crowd. */
  pace: { alone: number; crowded: number };
  /** The damage that its action deals, summed over the members of the party that it could choose. */
  harm: number;
  /** For each member of the party, whether their plain hit can harm it. */
  isHurtBy: boolean[];
}

interface Estimate {
  /** The share of the party's health that the enemies would take, if nobody of the party went down. */
  danger: number;
  rounds: number;
  /** The first member of the party who has an attack, and can hurt none of the enemies. */
  helpless: Combatant | undefined;
}

const isLasting = ({ weapon }: Option) => weapon.left === Infinity || Boolean(weapon.recharge);

function harmOf(attacker: Combatant, target: Combatant, targets: number): number {
  const matchup = attacker.derived.against(target.derived);
  const lasting = matchup.harmWith(attacker.options.filter(isLasting), targets);
  return lasting + SCARCE_TURNS * (matchup.harmWith(attacker.options, targets) - lasting);
}

export class Estimator {
  readonly party: Combatant[];
  readonly standing: Combatant[];
  /** Those who are alive and have an attack. */
  readonly armed: Combatant[];
  readonly #rules: HouseRules;
  readonly #cover: SidesCover;
  readonly #health: number;
  readonly #measures = new Map<Fighter, Measure | null>();

  constructor(party: readonly Fighter[], rules: HouseRules, cover: SidesCover) {
    this.party = party.map((fighter, index) => new Combatant(profileOf(fighter, rules, cover.party), index, true));
    this.standing = this.party.filter(({ health }) => health > 0);
    this.armed = this.party.filter(({ isDead, options }) => !isDead && options.length > 0);
    this.#rules = rules;
    this.#cover = cover;
    this.#health = sum(this.standing.map(({ health }) => health));
  }

  /** Throws if the forecast refuses the creature. */
  enemyOf(fighter: Fighter): Combatant {
    return new Combatant(profileOf(fighter, this.#rules, this.#cover.foes), this.party.length, false);
  }

  /** Works out an enemy's odds, once. Gives null if it is down, or if the forecast refuses it. */
  *measure(fighter: Fighter): Generator<void, Measure | null> {
    if (!this.#measures.has(fighter)) {
      this.#measures.set(fighter, null);
      try {
        const enemy = this.enemyOf(fighter);
        if (enemy.health > 0) this.#measures.set(fighter, yield* this.#measured(enemy));
      } catch (error) {
        if (!(error instanceof EncounterError)) throw error;
      }
    }
    return this.#measures.get(fighter) ?? null;
  }

  *#measured(enemy: Combatant): Generator<void, Measure> {
    const measure: Measure = { enemy, pace: { alone: 0, crowded: 0 }, harm: 0, isHurtBy: [] };
    for (const member of this.party) {
      for (const option of member.options) {
        member.derived.oddsAgainst(option, enemy.derived);
        yield;
      }
      const paceAmong = (targets: number) => 1 / (enemy.health / harmOf(member, enemy, targets) + OVERKILL);
      measure.pace.alone += paceAmong(1);
      measure.pace.crowded += paceAmong(CROWD);
      measure.isHurtBy.push(!attemptsOn(member, enemy).every(bouncesOff));
      if (member.health > 0) measure.harm += harmOf(enemy, member, Math.min(CROWD, this.standing.length));
      yield;
    }
    return measure;
  }

  /** The row's enemy must have been measured. */
  measureOf({ foe }: Row): Measure {
    return this.#measures.get(foe.fighter)!;
  }

  /** The party downs the easiest first, and each enemy attacks until it is down. */
  of(rows: readonly Row[]): Estimate {
    const crowding = Math.min(1, (sum(rows.map(({ count }) => count)) - 1) / (2 * CROWD));
    const paced = rows.map((row) => {
      const measure = this.measureOf(row);
      const { alone, crowded } = measure.pace;
      // `each` is the rounds that the party needs to down one.
      return { measure, count: row.count, each: 1 / Math.max(0.01, alone + crowding * (crowded - alone)) };
    });
    paced.sort((one, other) => one.each - other.each);
    let rounds = 0;
    let damage = 0;
    for (const { measure, count, each } of paced) {
      damage += (measure.harm / this.standing.length) * count * (rounds + (each * (count + 1)) / 2);
      rounds += each * count;
    }
    const helpless = this.armed.find(({ index }) => !paced.some(({ measure }) => measure.isHurtBy[index]));
    return { danger: Math.max(0.001, damage / this.#health), rounds: rounds + 0.5, helpless };
  }
}
