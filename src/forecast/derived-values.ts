import type { State } from "../ledger/change.ts";
import type { Attack } from "../rules/attack.ts";
import { canAct, type Exposure, exposureOf } from "../rules/conditions.ts";
import { attacksOf, type Creature, defenseOf } from "../rules/creature.ts";
import type { Defense } from "../rules/defense.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { attackOf } from "../rules/rolls.ts";
import { ticksOf } from "../rules/turns.ts";
import type { Reach } from "../rules/weapon.ts";
import { type Fighter, healthFrom, type Rounds, underChanges, type Weapon } from "./fighter.ts";

/** One way to attack: a weapon, with one ammunition that it fires. */
export interface Option {
  /** Its index in its profile's `options`. */
  index: number;
  weapon: Weapon;
  rounds: Rounds | undefined;
  reach: Reach;
  /** The indices of the weapon and of its ammunition in the profile's `supplies`. With no ammunition, the second is -1. */
  weaponAt: number;
  roundsAt: number;
}

/** A fighter's defenses, actions and attacks while it has certain stacks and timed effects. */
export class DerivedValues {
  readonly creature: Creature;
  readonly max: number;
  readonly defense: Defense;
  /** The attacks that it makes in a turn, or 0 if it cannot act. */
  readonly actions: number;
  readonly exposure: Record<Reach, Exposure>;
  readonly ticks: ReturnType<typeof ticksOf>;
  readonly #attacks: Attack[] = [];
  readonly #rules: HouseRules;

  constructor(fighter: Fighter, { stacks, effects }: State, down: boolean, rules: HouseRules) {
    const changes = effects.flatMap((effect) => effect.changes);
    const conditions = new Set([...fighter.creature.conditions, ...effects.flatMap(({ statuses }) => statuses)]);
    const creature = underChanges({ ...fighter.creature, stacks, down, conditions }, changes);
    this.creature = creature;
    this.max = Math.max(1, fighter.max + healthFrom(changes));
    this.defense = defenseOf(creature, rules);
    this.actions = canAct(creature, rules) ? attacksOf(creature) : 0;
    // With no map, a melee attack comes from within 5 ft, and any other from beyond.
    this.exposure = { melee: exposureOf(creature, true, rules), ranged: exposureOf(creature, false, rules) };
    this.ticks = ticksOf({ value: Number(!down) }, stacks, rules);
    this.#rules = rules;
  }

  attackWith({ index, weapon, rounds }: Option): Attack {
    return (this.#attacks[index] ??= attackOf(
      weapon.system,
      this.creature,
      { ammunition: rounds?.system },
      this.#rules,
    ));
  }
}
