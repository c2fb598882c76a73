import { effectsOn } from "../cards/effects.ts";
import { endingOf } from "../cards/ending.ts";
import { applyChange, type Change, type State } from "../ledger/change.ts";
import { chanceToPass, type Odds, oddsFor } from "../odds/odds.ts";
import type { Area } from "../rules/area.ts";
import type { Attack, ItemCheck } from "../rules/attack.ts";
import { canAct, type Exposure, exposureOf } from "../rules/conditions.ts";
import {
  ABILITIES,
  type Ability,
  attacksOf,
  type Creature,
  defenseOf,
  guardGradeOf,
  scaledHealth,
} from "../rules/creature.ts";
import type { D20Test } from "../rules/d20.ts";
import type { Defense } from "../rules/defense.ts";
import { countDice } from "../rules/dice.ts";
import { attackOf, type Check, checkOf } from "../rules/rolls.ts";
import { STANDARD_SKILLS } from "../rules/skills.ts";
import { isOneOf, keysOf } from "../rules/tables.ts";
import { ticksOf } from "../rules/turns.ts";
import type { Reach } from "../rules/weapon.ts";
import { healthFrom, underChanges } from "../schema/under-changes.ts";
import { padded } from "./changes.ts";
import { COVER_GRADE, type Position, positionBehind } from "./cover.ts";
import type { Rounds, Weapon } from "./fighter.ts";
import { requireWithin } from "./limits.ts";
import type { Profile } from "./profile.ts";
import { Matchup } from "./prospects.ts";

/** One way to use an item: a weapon, with one ammunition that it fires. */
export interface Option {
  /** Its index in its profile's `options`. Those of its other items count on from there. */
  index: number;
  weapon: Weapon;
  rounds: Rounds | undefined;
  reach: Reach;
  /** An attack with an area takes the whole action. */
  area: Area | null;
  /** The number of creatures that it reaches at once. */
  catches: number;
  /** Below 1 if it spends something scarce. */
  weight: number;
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
  readonly hasStacks: boolean;
  /** The grade with which it is cover for a friend, and that of the friend who is its own cover. */
  readonly guardGrade: number | null;
  readonly guardedAt: number | null;
  /** What each item that rolls no dice does to it, once the resolver has worked that out. */
  readonly gains = new WeakMap<Weapon, Change>();
  readonly #exposure: Record<Reach, Exposure>;
  readonly #inCover: Position;
  readonly #profile: Profile;
  readonly #state: State;
  readonly #attacks: Attack[] = [];
  readonly #odds: ReturnType<typeof oddsFor>[] = [];
  readonly #tests = new Map<string | Check, D20Test>();
  readonly #chances = new Map<D20Test, number[]>();
  readonly #matchups = new WeakMap<DerivedValues, Matchup>();
  readonly #after = new WeakMap<Weapon, DerivedValues>();
  readonly #behind: DerivedValues[] = [];
  #asAttacker: DerivedValues | undefined;
  #asTarget: DerivedValues | undefined;

  constructor(profile: Profile, state: State, down: boolean, guardedAt: number | null) {
    const { fighter, rules, cover } = profile;
    const { stacks, effects } = state;
    const changes = effects.flatMap((effect) => effect.changes);
    const conditions = new Set([...fighter.creature.conditions, ...effects.flatMap(({ statuses }) => statuses)]);
    const creature = underChanges({ ...fighter.creature, stacks, down, conditions }, changes);
    this.creature = creature;
    this.max = scaledHealth(fighter.max + healthFrom(changes), creature.bonuses);
    this.defense = defenseOf(creature, rules);
    this.actions = canAct(creature, rules) ? attacksOf(creature) : 0;
    // With no map, a melee attack comes from within 5 ft, and any other from beyond.
    this.#exposure = { melee: exposureOf(creature, true, rules), ranged: exposureOf(creature, false, rules) };
    const grade = guardedAt === null ? COVER_GRADE[cover] : Math.max(guardedAt, COVER_GRADE[cover] ?? 0);
    this.#inCover = positionBehind(grade, this.#exposure.ranged);
    this.hasStacks = Object.values(stacks).some(Boolean);
    this.guardGrade = guardGradeOf(creature, rules);
    this.guardedAt = guardedAt;
    this.ticks = ticksOf({ value: Number(!down) }, stacks, rules);
    this.#profile = profile;
    this.#state = state;
    requireWithin("health", this.max, { name: fighter.name });
    requireWithin("attacks", this.actions, { name: fighter.name });
  }

  /** Values of the same fighter that attack just as these do. Brace, for one, changes no attack. */
  get asAttacker(): DerivedValues {
    return (this.#asAttacker ??= this.#profile.twinOf(this, this.#attackerFacts()));
  }

  #attackerFacts(): unknown[] {
    const { options, manoeuvres } = this.#profile;
    const all = [...options, ...manoeuvres.flatMap(({ isAttack, option }) => (isAttack ? option : []))];
    return [this.actions, all.map((each) => this.attackWith(each))];
  }

  /** Values of the same fighter that meet attacks just as these do. */
  get asTarget(): DerivedValues {
    return (this.#asTarget ??= this.#profile.twinOf(this, this.#targetFacts()));
  }

  /** One Strength check shows all that is done to checks. */
  #targetFacts(): unknown[] {
    const { burning, corroding } = this.creature.stacks;
    return [this.defense, this.max, this.#exposure, this.#inCover, burning, corroding, this.testOf("str")];
  }

  /** Its values with a friend of this grade as its cover. */
  behind(grade: number): DerivedValues {
    return (this.#behind[grade] ??= this.#profile.derivedFor(this.#state, this.creature.down, grade));
  }

  /** Its values once an item's effects have taken hold of it. */
  after(weapon: Weapon): DerivedValues {
    let after = this.#after.get(weapon);
    if (after) return after;
    const { ends } = weapon.system;
    const met = { id: "", max: this.max };
    const gained = applyChange(this.#state, padded({ effects: effectsOn(this.creature, weapon.effects, null) }), met);
    const state = ends ? applyChange(gained, padded(endingOf(ends, gained)), met) : gained;
    after = this.#profile.derivedFor(state, this.creature.down, this.guardedAt);
    this.#after.set(weapon, after);
    return after;
  }

  against({ asTarget }: DerivedValues): Matchup {
    const { asAttacker } = this;
    let matchup = asAttacker.#matchups.get(asTarget);
    if (!matchup)
      asAttacker.#matchups.set(asTarget, (matchup = new Matchup(asAttacker, asTarget, this.#profile.rules)));
    return matchup;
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
    const key = given ? `${id} ${given}` : id;
    const known = this.#tests.get(key);
    if (known) return known;
    const { fighter, rules } = this.#profile;
    const usual = isOneOf(keysOf(STANDARD_SKILLS), id) ? STANDARD_SKILLS[id] : "dex";
    const ability = given ?? (isOneOf(ABILITIES, id) ? id : usual);
    const test = checkOf(this.creature, { ability, skill: id, trained: fighter.skills.includes(id) }, rules);
    this.#tests.set(key, test);
    return test;
  }

  /** How it rolls one of its Active Defenses. */
  defenseTestOf(check: Check): D20Test {
    if (!this.#tests.has(check)) this.#tests.set(check, checkOf(this.creature, check, this.#profile.rules));
    return this.#tests.get(check)!;
  }

  chanceToPass({ name, difficulty }: ItemCheck, given?: Ability): number {
    const test = this.testOf(name, given);
    const chances = this.#chances.get(test) ?? this.#chances.set(test, []).get(test)!;
    return (chances[difficulty] ??= chanceToPass(test, difficulty));
  }

  /** Targets whose armor meets the dice alike share the work. The chance to down the target is from its full health. */
  oddsAgainst(option: Option, target: DerivedValues): Odds {
    const { defense, max } = target;
    const { name } = option.weapon.system.check;
    const tests = name ? { [name]: target.testOf(name, option.weapon.checkAbility) } : undefined;
    const against = (this.#odds[option.index] ??= oddsFor(this.attackWith(option), this.#profile.rules));
    return against({ defense, health: max, tests, ...target.positionAgainst(option) });
  }

  #attackOf({ weapon, rounds }: Option): Attack {
    const attack = attackOf(weapon.system, this.creature, { ammunition: rounds?.system }, this.#profile.rules);
    const dice = countDice(attack.parts.flatMap((part) => part.dice));
    requireWithin("dice", dice, { name: this.#profile.fighter.name, weapon: weapon.name });
    return attack;
  }
}
