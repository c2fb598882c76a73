/**
 * What a manoeuvre, or an action that is no attack, is worth to its user's side. The measure is the share of the other
 * side's health that it takes, plus the share of its own side's that it saves. It goes by an item's data, never its name.
 */
import { itemCheckOf } from "../rules/rolls.ts";
import type { Combatant } from "./combatant.ts";
import type { DerivedValues } from "./derived-values.ts";
import { dealtBy, invitedFrom, type Side } from "./harm.ts";
import { canPay, FORESIGHT, type Usable } from "./profile.ts";
import { averageOf, worthAt } from "./prospects.ts";
import { bestAttack, canBeRevived, type Use } from "./tactics.ts";

export interface Valued extends Use {
  value: number;
}

const sizeOf = ({ profile }: Combatant) => profile.fighter.size ?? 1;

function healthOf({ standing }: Side): number {
  let total = 0;
  for (const { health } of standing) total += health;
  return total;
}

/** One creature's view of the fight, as its turn starts. Both sides have someone standing. */
export class Valuation {
  /** Whether its action will be an attack, which a manoeuvre can then improve. */
  attacks = true;
  /** Whether to suppose that no enemy will attack its side before its next turn. */
  isIgnored = false;
  readonly #user: Combatant;
  readonly #friends: Side;
  readonly #enemies: Side;
  readonly #room: number;
  /** What a point of damage to each side is worth. */
  readonly #ours: number;
  readonly #theirs: number;
  #planned: ReturnType<typeof bestAttack> | undefined;

  /** `room` is how many more creatures the fight can take. */
  constructor(user: Combatant, friends: Side, enemies: Side, room: number) {
    this.#user = user;
    this.#friends = friends;
    this.#enemies = enemies;
    this.#room = room;
    this.#ours = -1 / healthOf(friends);
    this.#theirs = 1 / healthOf(enemies);
  }

  /** The enemy that it would attack in melee, if that is its best attack. */
  get neighbour(): Combatant | undefined {
    const { standing } = this.#enemies;
    if (this.#planned === undefined) this.#planned = bestAttack(this.#user, standing, standing.length);
    return this.#planned?.option.reach === "melee" ? this.#planned.target : undefined;
  }

  /** The worth of its action, if that is an attack. */
  get ofAttacking(): number {
    return this.#dealt(this.#user, this.#user.derived);
  }

  /** The best use of any of these items, if it is worth more than `least`. */
  best(items: readonly Usable[], least = 0): Valued | null {
    let best: Valued | null = null;
    for (const item of items) {
      const use = this.of(item);
      if (use && use.value > (best?.value ?? least)) best = use;
    }
    return best;
  }

  /** An item's best use, or null if it has none now. */
  of(item: Usable): Valued | null {
    const { option, placed, on } = item;
    if (!canPay(option, this.#user.left)) return null;
    let use: Valued | null = null;
    if (on.user) use = { item, targets: [this.#user], value: this.#on(this.#user, item) };
    else {
      const helped = on.friends ? this.#among(this.#friends.all, item) : null;
      const harmed = on.enemies ? this.#among(this.#enemiesInReachOf(item), item) : null;
      use = helped && helped.value > (harmed?.value ?? 0) ? helped : harmed;
    }
    if (placed.length > 0 && this.#room > 0) {
      use ??= { item, targets: [], value: 0 };
      for (const { plain, affordable } of placed.slice(0, this.#room))
        use.value += FORESIGHT * this.#theirs * dealtBy(plain, affordable, this.#friends.fire, this.#enemies.standing);
    }
    if (use && !item.isAttack) use.value *= option.weight;
    return use;
  }

  /** The friend who gains most from the user as cover of this grade. Nobody has two guards. */
  ward(grade: number): { friend: Combatant; value: number } | null {
    let best: ReturnType<Valuation["ward"]> = null;
    for (const friend of this.#friends.standing) {
      if (friend === this.#user || friend.derived.guardedAt !== null) continue;
      const value = this.#invited(friend, friend.derived.behind(grade), 1);
      if (value > (best?.value ?? 0)) best = { friend, value };
    }
    return best;
  }

  /** With no map, the only enemy within 5 ft is the one that it fights in melee. */
  #enemiesInReachOf({ option: { weapon } }: Usable): readonly Combatant[] {
    const { range, requires } = weapon.system;
    const near = range > 0 && range <= 5 ? (this.neighbour ? [this.neighbour] : []) : this.#enemies.standing;
    return requires === "noLarger" ? near.filter((enemy) => sizeOf(enemy) <= sizeOf(this.#user)) : near;
  }

  /** The item used on those of these creatures on whom it gains most, as many as it catches. */
  #among(creatures: readonly Combatant[], item: Usable): Valued | null {
    const ranked: { target: Combatant; value: number }[] = [];
    for (const target of creatures) {
      const canTake = target.health > 0 || (item.healing && canBeRevived(target));
      const value = canTake ? this.#on(target, item) : 0;
      if (value > 0) ranked.push({ target, value });
    }
    if (ranked.length === 0) return null;
    const best = ranked.sort((one, other) => other.value - one.value).slice(0, item.option.catches);
    return { item, targets: best.map(({ target }) => target), value: best.reduce((all, { value }) => all + value, 0) };
  }

  #on(subject: Combatant, item: Usable): number {
    const { derived, health, profile } = subject;
    if (item.isAttack)
      return this.#theirs * worthAt(this.#user.derived.against(derived).prospectOf(item.option), health);
    const healing = item.healing ? averageOf(item.healing) : 0;
    if (health === 0) return -this.#ours * healing + this.#dealt(subject, profile.plain, profile.plain);
    // Healing is kept until none of it would be wasted.
    const healed = derived.max - health >= healing ? -this.#ours * healing : 0;
    const changed = derived.after(item.option.weapon);
    const gain = changed === derived ? 0 : this.#ofChange(subject, changed, item);
    return healed + (gain && gain * this.#chanceOf(item, subject));
  }

  /** The chance that an item's effects take hold. */
  #chanceOf({ option: { weapon }, healing }: Usable, { derived }: Combatant): number {
    const check = !healing && itemCheckOf(weapon.system, this.#user.derived.creature);
    if (!check) return 1;
    const passes = derived.chanceToPass(check, weapon.checkAbility);
    return weapon.system.check.helps ? passes : 1 - passes;
  }

  /**
   * An effect counts for each of its bearer's turns that it lasts. On another creature it is gained in the middle of a
   * round, so half of the attacks in its first round come too late for it.
   */
  #ofChange(subject: Combatant, changed: DerivedValues, { turns }: Usable): number {
    const { derived } = subject;
    const isUser = subject === this.#user;
    const actions = turns + Number(isUser && this.attacks);
    let value = this.#invited(subject, changed, Math.max(1, turns) - (isUser ? 0 : 0.5));
    if (actions > 0 && changed.asAttacker !== derived.asAttacker)
      value += actions * (this.#dealt(subject, changed) - this.#dealt(subject, derived));
    if (isUser && changed.guardGrade !== null && derived.guardGrade === null)
      value += this.ward(changed.guardGrade)?.value ?? 0;
    return value;
  }

  /** The worth of a turn of attacks by a creature of either side, if it has these values. */
  #dealt(attacker: Combatant, derived: DerivedValues, chooser = attacker.derived): number {
    const isFriend = attacker.isParty === this.#user.isParty;
    const { fire } = isFriend ? this.#friends : this.#enemies;
    const { standing } = isFriend ? this.#enemies : this.#friends;
    return (isFriend ? this.#theirs : this.#ours) * dealtBy(derived, attacker.options, fire, standing, chooser);
  }

  /** The worth of the change in what a creature's side takes over so many rounds, if the creature has these values. */
  #invited(subject: Combatant, changed: DerivedValues, rounds: number): number {
    const isFriend = subject.isParty === this.#user.isParty;
    if (changed.asTarget === subject.derived.asTarget || (isFriend && this.isIgnored)) return 0;
    const { standing: attackers, fire } = isFriend ? this.#enemies : this.#friends;
    const { standing } = isFriend ? this.#friends : this.#enemies;
    let total = 0;
    let last: Combatant | undefined;
    let more = 0;
    for (const attacker of attackers) {
      if (last?.derived !== attacker.derived || last.options !== attacker.options)
        more = invitedFrom(attacker, fire, subject, changed, standing);
      last = attacker;
      // The user's own attack comes right after its manoeuvre, and so is never too late.
      total += more * (attacker === this.#user ? rounds + (this.attacks ? 0.5 : -0.5) : rounds);
    }
    return total * (isFriend ? this.#ours : this.#theirs);
  }
}
