/**
 * What the rules make of a fighter with certain stacks and effects. A forecast meets the same few states thousands of
 * times, so each answer is worked out when it is first needed, and kept.
 */
import type { State } from "../ledger/change.ts";
import type { Attack } from "../rules/attack.ts";
import { canAct, type Exposure, exposureOf } from "../rules/conditions.ts";
import { attacksOf, type Creature, defenseOf } from "../rules/creature.ts";
import type { Defense } from "../rules/defense.ts";
import { type Formula, parseFormula, withValues } from "../rules/dice.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { attackOf, referencedBy } from "../rules/rolls.ts";
import { STATUSES } from "../rules/statuses.ts";
import { fires, needsAmmunition } from "../rules/supplies.ts";
import { ticksOf } from "../rules/turns.ts";
import { type Reach, reachOf } from "../rules/weapon.ts";
import { type Arm, type Fighter, healthFrom, type Rounds, type Supply, underChanges } from "./fighter.ts";

/** One way to attack: a weapon, with one kind of the ammunition that it fires. */
export interface Option {
  index: number;
  arm: Arm;
  rounds: Rounds | undefined;
  reach: Reach;
  /** The places of the weapon and of its ammunition among the fighter's supplies. */
  armAt: number;
  roundsAt: number;
}

export interface Cure {
  arm: Arm;
  armAt: number;
  healing: Formula;
}

export class Stance {
  readonly creature: Creature;
  readonly max: number;
  readonly defense: Defense;
  readonly actions: number;
  readonly exposure: Record<Reach, Exposure>;
  readonly ticks: ReturnType<typeof ticksOf>;
  readonly #attacks: Attack[] = [];
  readonly #rules: HouseRules;

  constructor(fighter: Fighter, { stacks, effects }: State, down: boolean, rules: HouseRules) {
    const changes = effects.flatMap((effect) => effect.changes);
    const conditions = new Set([...fighter.creature.conditions, ...effects.flatMap(({ statuses }) => statuses)]);
    const creature = (this.creature = underChanges({ ...fighter.creature, stacks, down, conditions }, changes));
    this.max = Math.max(1, fighter.max + healthFrom(changes));
    this.defense = defenseOf(creature, rules);
    this.actions = canAct(creature, rules) ? attacksOf(creature) : 0;
    // With no map, a melee attack comes from within 5 ft, and any other from beyond.
    this.exposure = { melee: exposureOf(creature, true, rules), ranged: exposureOf(creature, false, rules) };
    this.ticks = ticksOf({ value: Number(!down) }, stacks, rules);
    this.#rules = rules;
  }

  attackWith({ index, arm, rounds }: Option): Attack {
    return (this.#attacks[index] ??= attackOf(arm.weapon, this.creature, { ammunition: rounds }, this.#rules));
  }
}

/** A fighter, ready for many fights. Several of one kind share it. */
export class Profile {
  readonly fighter: Fighter;
  readonly supplies: Supply[];
  readonly options: Option[] = [];
  readonly cures: Cure[] = [];
  /** With no stacks and no applied effects. */
  readonly plain: Stance;
  readonly #stances = new Map<string, Stance>();
  readonly #rules: HouseRules;

  constructor(fighter: Fighter, rules: HouseRules) {
    const { arms, rounds: stocks, guards, state, creature } = fighter;
    [this.fighter, this.#rules, this.supplies] = [fighter, rules, [...arms, ...stocks, ...guards]];
    this.plain = new Stance(fighter, { ...state, stacks: creature.stacks, effects: [] }, false, rules);
    for (const [armAt, arm] of arms.entries()) {
      const { weapon } = arm;
      if (weapon.action === "heal" && weapon.healing)
        this.cures.push({ arm, armAt, healing: withValues(parseFormula(weapon.healing), referencedBy(creature)) });
      if (weapon.action !== "attack") continue;
      const fitting = stocks.filter((each) => fires(weapon, each)).sort((one, other) => one.price - other.price);
      for (const rounds of needsAmmunition(weapon) ? fitting : [undefined]) {
        const roundsAt = rounds ? this.supplies.indexOf(rounds) : -1;
        this.options.push({ index: this.options.length, arm, rounds, reach: reachOf(weapon), armAt, roundsAt });
      }
    }
  }

  stanceOf(state: State, down: boolean): Stance {
    let key = down ? "down" : "";
    for (const status of STATUSES) if (state.stacks[status] > 0) key += status + state.stacks[status];
    for (const { id } of state.effects) key += id;
    if (!key) return this.plain;
    if (!this.#stances.has(key)) this.#stances.set(key, new Stance(this.fighter, state, down, this.#rules));
    return this.#stances.get(key)!;
  }
}
