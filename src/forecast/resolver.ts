/** Rolls for one fight. Each roll is resolved by the functions that resolve a card: `rollAgainst`, `changeOf` and `applyChange`. */
import { effectsOn } from "../cards/effects.ts";
import { endingOf } from "../cards/ending.ts";
import { rollAgainst } from "../cards/rolls.ts";
import { isEmpty } from "../ledger/change.ts";
import { changeOf, type Hit, resolutionOf } from "../ledger/hit.ts";
import { type Attack, attackTotal, doublesDice, type ItemCheck, type Resolution } from "../rules/attack.ts";
import { d20Count, type D20Test, withReasons } from "../rules/d20.ts";
import { type Dice, doubleDice, type Formula } from "../rules/dice.ts";
import { carries } from "../rules/elements.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Roller } from "../rules/random.ts";
import { defends, difficultyToBeat, itemCheckOf, passes } from "../rules/rolls.ts";
import type { Trigger } from "../rules/triggers.ts";
import { answersReach } from "../rules/weapon.ts";
import type { AppliedEffect, CardRoll, CardTarget } from "../schema/values.ts";
import { padded } from "./changes.ts";
import type { Combatant } from "./combatant.ts";
import type { Option } from "./derived-values.ts";
import type { Weapon } from "./fighter.ts";
import type { Usable } from "./profile.ts";
import { Causes } from "./triggers.ts";

/**
 * Something that a combatant does, reported so that a test can replay the fight. All dice rolled before the next event
 * belong to this one. `who` and the targets are combatants' indices. A `choice` is a random pick, with no dice of the game.
 */
export type FightEvent =
  | { type: "initiative" | "turnStart" | "turnEnd" | "standUp" | "putOut" | "choice"; who: number }
  | { type: "use" | "manoeuvre"; who: number; item: string; ammunition?: string; targets: number[] }
  | { type: "trigger"; who: number; item: string; trigger: Trigger; targets: number[] }
  | { type: "defend"; who: number; item: string }
  | { type: "stabilise"; who: number; target: number };

/** The target of a tick or a healing, which has no cover and no d20s. */
const PLAIN_TARGET: CardTarget = { actor: "", token: null, name: "", hidden: false, cover: "none", ignition: null };
const NO_EFFECTS: AppliedEffect[] = [];

export class Resolver {
  round = 0;
  /** The id of every change in the present turn. */
  id = "";
  /** What has happened to the owners of triggers, and has not been answered yet. */
  readonly causes = new Causes();
  readonly #rules: HouseRules;
  readonly #roll: Roller;
  readonly #onEvent: ((event: FightEvent) => void) | undefined;

  constructor(rules: HouseRules, roll: Roller, onEvent?: (event: FightEvent) => void) {
    this.#rules = rules;
    this.#roll = roll;
    this.#onEvent = onEvent;
  }

  passes(test: D20Test, difficulty: number): boolean {
    return passes(test, this.#roll(d20Count(test.mode), 20), difficulty);
  }

  /** As on a turn's card, all ticks are rolled first, even if the first one downs the combatant. */
  tick(combatant: Combatant): void {
    if (combatant.derived.ticks.length === 0) return;
    const ticks = combatant.derived.ticks.map(({ status, attack }): CardRoll => {
      const damage = attack.parts.map(({ dice }) => this.#rollAll(dice));
      return { attack, status, healing: null, results: { attack: [], damage } };
    });
    for (const tick of ticks)
      if (combatant.health > 0)
        this.#wound(combatant, this.#hitOn(combatant, tick), combatant.afflictedBy[tick.status!]);
  }

  /** Uses an item that is not one of its user's `options`. What it places is left to the caller. */
  use(user: Combatant, { option, isAttack, healing }: Usable, targets: readonly Combatant[]): void {
    if (isAttack && targets.length > 0) return this.attack(user, option, targets);
    const { weapon } = option;
    const { ends } = weapon.system;
    const reached = healing ? targets : this.#affectedBy(weapon, user, targets);
    this.#give(weapon, healing, reached);
    if (ends) for (const target of reached) target.apply(padded(endingOf(ends, target.state)), this.id);
    user.spend(option.weaponAt, this.round);
  }

  /** Gives an item's healing, if it has any, and its effects. All who get it share one roll. */
  #give(weapon: Weapon, healing: Formula | null, targets: readonly Combatant[]): void {
    const damage = healing ? [this.#rollAll(healing.dice)] : [];
    const roll = { attack: null, status: null, healing, results: { attack: [], damage } };
    for (const target of targets) {
      // With no dice, the change is the same each time.
      const { gains } = target.derived;
      const change = gains.get(weapon) ?? padded(changeOf(this.#hitOn(target, roll, PLAIN_TARGET, weapon.effects)));
      if (!healing) gains.set(weapon, change);
      target.apply(change, this.id);
    }
  }

  /** Those who get an item's effects. If it asks for a check, they come on a failure, or on a success if it helps. */
  #affectedBy({ system, checkAbility }: Weapon, user: Combatant, targets: readonly Combatant[]): readonly Combatant[] {
    const check = itemCheckOf(system, user.derived.creature);
    if (!check) return targets;
    return targets.filter(
      ({ derived }) => this.passes(derived.testOf(check.name, checkAbility), check.difficulty) === system.check.helps,
    );
  }

  attack(combatant: Combatant, option: Option, defenders: readonly Combatant[]): void {
    const { weapon, rounds, reach } = option;
    const attack: Attack = combatant.derived.attackWith(option);
    let isDoubled = false;
    const targets = defenders.map(({ derived }): CardTarget => {
      const { cover, reasons, behind } = derived.positionAgainst(option);
      if (!attack.roll) return { ...PLAIN_TARGET, behind };
      const test = withReasons(attack.roll, reasons);
      const d20s = this.#roll(d20Count(test.mode), 20);
      isDoubled ||= doublesDice(test, d20s);
      return { actor: "", token: null, name: "", hidden: false, cover, ignition: null, reasons, d20s, behind };
    });
    const damage = attack.parts.map(({ dice }) => this.#rollAll(isDoubled ? doubleDice(dice) : dice));
    if (carries(attack.parts, "fire"))
      for (const [index, face] of this.#roll(targets.length, 10).entries()) targets[index]!.ignition = face;
    const roll: CardRoll = { attack, reach, healing: null, status: null, results: { attack: [], damage } };
    combatant.spend(option.weaponAt, this.round);
    if (rounds) combatant.spend(option.roundsAt, this.round, weapon.system.ammo.perAttack);
    for (let index = 0; index < defenders.length; index++) {
      const target = defenders[index]!;
      const hit = this.#hitOn(target, roll, targets[index], weapon.effects);
      target.isEngaged ||= reach === "melee";
      const met = attack.check ? this.#afterCheck(target, hit, attack.check, weapon) : hit;
      const resolution = resolutionOf(met)!;
      if (attack.check || this.#getsThrough(target, met, resolution)) this.#wound(target, met, combatant, resolution);
    }
  }

  #rollAll(dice: readonly Dice[]): number[] {
    return dice.length === 1
      ? this.#roll(dice[0]!.count, dice[0]!.faces)
      : dice.flatMap(({ count, faces }) => this.#roll(count, faces));
  }

  #hitOn(combatant: Combatant, roll: CardRoll, target = PLAIN_TARGET, effects = NO_EFFECTS): Hit {
    return {
      roll: rollAgainst(roll, target),
      effects: effects.length > 0 ? effectsOn(combatant.derived.creature, effects, roll.attack) : effects,
      target,
      defense: combatant.derived.defense,
      rules: this.#rules,
    };
  }

  #wound(combatant: Combatant, hit: Hit, by: Combatant | undefined, resolution = resolutionOf(hit)!): void {
    const change = changeOf(hit, {}, resolution);
    const { health } = combatant;
    if (combatant.hasTriggers) this.causes.noteHit(combatant, hit, resolution, by);
    combatant.apply(change, this.id);
    if (!by) return;
    const lost = Math.max(0, health - combatant.health);
    const credited = by.placer ?? by;
    credited.dealt += lost;
    combatant.takenFrom[credited.index] = (combatant.takenFrom[credited.index] ?? 0) + lost;
    for (const status in change.stacks) combatant.afflictedBy[status] = by;
  }

  /** The hit as a target's check leaves it. */
  #afterCheck(target: Combatant, hit: Hit, { name, difficulty, success }: ItemCheck, { checkAbility }: Weapon): Hit {
    const passed = this.passes(target.derived.testOf(name, checkAbility), difficulty);
    return passed ? { ...hit, success, effects: NO_EFFECTS } : hit;
  }

  /**
   * Whether an attack lands. Against a hit that had an attack roll and would do harm, the target tries its first Active
   * Defense that could succeed.
   */
  #getsThrough(combatant: Combatant, hit: Hit, resolution: Resolution): boolean {
    const { outcome, damage } = resolution;
    const { supplies, fighter } = combatant.profile;
    if (outcome !== "hit" || fighter.activeDefenses.length === 0 || combatant.derived.actions === 0)
      return outcome !== "miss";
    const { roll } = hit.roll.attack!;
    if (!roll || (damage === 0 && isEmpty(changeOf(hit, {}, resolution)))) return true;
    const total = attackTotal(roll, hit.roll.results.attack);
    for (const defense of fighter.activeDefenses) {
      const at = supplies.indexOf(defense);
      const test =
        combatant.left[at]! > 0 &&
        answersReach(defense.against, hit.roll.reach) &&
        combatant.derived.defenseTestOf(defense.check);
      if (!test || !defends(20 + test.bonus, total)) continue;
      this.#onEvent?.({ type: "defend", who: combatant.index, item: defense.id });
      combatant.spend(at, this.round);
      return !this.passes(test, difficultyToBeat(total));
    }
    return true;
  }
}
