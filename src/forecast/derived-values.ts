import type { State } from "../ledger/change.ts";
import { type Odds, oddsFor } from "../odds/odds.ts";
import type { Area } from "../rules/area.ts";
import type { Attack } from "../rules/attack.ts";
import { canAct, type Exposure, exposureOf } from "../rules/conditions.ts";
import { ABILITIES, type Ability, attacksOf, type Creature, defenseOf, scaledHealth } from "../rules/creature.ts";
import type { D20Test } from "../rules/d20.ts";
import type { Defense } from "../rules/defense.ts";
import { countDice } from "../rules/dice.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { attackOf, checkOf } from "../rules/rolls.ts";
import { STANDARD_SKILLS } from "../rules/skills.ts";
import { isOneOf, keysOf } from "../rules/tables.ts";
import { ticksOf } from "../rules/turns.ts";
import type { Reach } from "../rules/weapon.ts";
import { type CoverKind, type Position, positionBehind } from "./cover.ts";
import { type Fighter, healthFrom, type Rounds, underChanges, type Weapon } from "./fighter.ts";
import { requireWithin } from "./limits.ts";

/** One way to attack: a weapon, with one ammunition that it fires. */
export interface Option {
  /** Its index in its profile's `options`. Those of triggered items count on from there. */
  index: number;
  weapon: Weapon;
  rounds: Rounds | undefined;
  reach: Reach;
  /** An attack with an area takes the whole action. */
  area: Area | null;
  /** Whether a target that is in cover has that cover against it. */
  meetsCover: boolean;
  /** The indices of the weapon and of its ammunition in the profile's `supplies`. With no ammunition, the second is -1. */
  weaponAt: number;
  roundsAt: number;
}

/** A fighter's defenses, actions and attacks while it has certain stacks and timed effects. They must be within the limits. */
export class DerivedValues {
  readonly creature: Creature;
  readonly max: number;
  readonly defense: Defense;
  /** The attacks that it makes in a turn, or 0 if it cannot act. */
  readonly actions: number;
  readonly ticks: ReturnType<typeof ticksOf>;
  readonly #exposure: Record<Reach, Exposure>;
  readonly #inCover: Position;
  readonly #name: string;
  readonly #skills: readonly string[];
  readonly #attacks: Attack[] = [];
  readonly #odds: ReturnType<typeof oddsFor>[] = [];
  readonly #rules: HouseRules;

  constructor(fighter: Fighter, { stacks, effects }: State, down: boolean, rules: HouseRules, cover: CoverKind) {
    const changes = effects.flatMap((effect) => effect.changes);
    const conditions = new Set([...fighter.creature.conditions, ...effects.flatMap(({ statuses }) => statuses)]);
    const creature = underChanges({ ...fighter.creature, stacks, down, conditions }, changes);
    this.creature = creature;
    this.max = scaledHealth(fighter.max + healthFrom(changes), creature.bonuses);
    this.defense = defenseOf(creature, rules);
    this.actions = canAct(creature, rules) ? attacksOf(creature) : 0;
    // With no map, a melee attack comes from within 5 ft, and any other from beyond.
    this.#exposure = { melee: exposureOf(creature, true, rules), ranged: exposureOf(creature, false, rules) };
    this.#inCover = positionBehind(cover, this.#exposure.ranged);
    this.ticks = ticksOf({ value: Number(!down) }, stacks, rules);
    this.#name = fighter.name;
    this.#skills = fighter.skills;
    this.#rules = rules;
    requireWithin("health", this.max, { name: fighter.name });
    requireWithin("attacks", this.actions, { name: fighter.name });
  }

  /** Its cover against an attack, and the advantage or disadvantage that its conditions give that attack. */
  positionAgainst({ meetsCover, reach }: Option): Position {
    return meetsCover ? this.#inCover : this.#exposure[reach];
  }

  attackWith(option: Option): Attack {
    return (this.#attacks[option.index] ??= this.#attackOf(option));
  }

  /** How it rolls a check of the ability or skill with this id. A standard skill's ability need not be given. */
  testOf(id: string, given?: Ability): D20Test {
    const usual = isOneOf(keysOf(STANDARD_SKILLS), id) ? STANDARD_SKILLS[id] : "dex";
    const ability = given ?? (isOneOf(ABILITIES, id) ? id : usual);
    return checkOf(this.creature, { ability, skill: id, trained: this.#skills.includes(id) }, this.#rules);
  }

  /** Targets whose armor meets the dice alike share the work. The chance to down the target is from its full health. */
  oddsAgainst(option: Option, target: DerivedValues): Odds {
    const { defense, max } = target;
    const { name } = option.weapon.system.check;
    const tests = name ? { [name]: target.testOf(name, option.weapon.checkAbility) } : undefined;
    const against = (this.#odds[option.index] ??= oddsFor(this.attackWith(option), this.#rules));
    return against({ defense, health: max, tests, ...target.positionAgainst(option) });
  }

  #attackOf({ weapon, rounds }: Option): Attack {
    const attack = attackOf(weapon.system, this.creature, { ammunition: rounds?.system }, this.#rules);
    const dice = countDice(attack.parts.flatMap((part) => part.dice));
    requireWithin("dice", dice, { name: this.#name, weapon: weapon.name });
    return attack;
  }
}
