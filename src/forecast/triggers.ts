/** Which triggers fire in a simulated fight, and at whom. What sets one off is decided in `rules/triggers.ts`. */
import type { Hit } from "../ledger/hit.ts";
import type { Resolution } from "../rules/attack.ts";
import { obstaclesAt } from "../rules/range.ts";
import { mayFire, type Trigger, triggersOfDamage, triggersOfHit } from "../rules/triggers.ts";
import type { Reach } from "../rules/weapon.ts";
import type { Combatant } from "./combatant.ts";
import { canPay, type Triggered } from "./profile.ts";
import { caughtFrom } from "./tactics.ts";

/** What one card or turn did to an owner of triggers. */
interface Cause {
  /** Its health before. */
  before: { value: number; max: number };
  triggers: Trigger[];
  /** Whose attack or status it was, and how far that attack came. */
  by?: Combatant;
  reach?: Reach;
}

export interface Firing extends Pick<Cause, "by" | "reach"> {
  owner: Combatant;
  item: Triggered;
}

const boxesOf = ({ health, derived }: Combatant) => ({ value: health, max: derived.max });

/** Gathers what a card does to the owners of triggers, since a trigger fires once for each card, after it. */
export class Causes {
  readonly #noted = new Map<Combatant, Cause>();

  get isEmpty(): boolean {
    return this.#noted.size === 0;
  }

  /** To be called before the hit is applied. */
  noteHit(owner: Combatant, hit: Hit, resolution: Resolution, by: Combatant | undefined): void {
    const cause = this.#causeOf(owner);
    cause.by = by;
    if (!hit.roll.attack?.roll) return;
    cause.reach = hit.roll.reach;
    cause.triggers.push(...triggersOfHit(resolution, hit.roll.reach));
  }

  noteTurnStart(owner: Combatant): void {
    this.#causeOf(owner).triggers.push("turnStart");
  }

  /** The triggers that the card has set off. All are settled before any is played, as they share the next card. */
  take(): Firing[] {
    const firings: Firing[] = [];
    for (const [owner, { before, triggers, by, reach }] of this.#noted) {
      triggers.push(...triggersOfDamage(before, boxesOf(owner)));
      for (const item of owner.profile.triggered)
        if (triggers.includes(item.trigger) && mayFire(item.trigger, owner.derived.actions > 0))
          firings.push({ owner, item, by, reach });
    }
    this.#noted.clear();
    return firings;
  }

  #causeOf(owner: Combatant): Cause {
    return this.#noted.get(owner) ?? this.#noted.set(owner, { before: boxesOf(owner), triggers: [] }).get(owner)!;
  }
}

/** Whether the item can be paid for, and has not had its one firing at half health. */
export const isReady = ({ owner, item }: Firing) =>
  canPay(item.option, owner.left) && !(item.trigger === "halfHealth" && owner.hasFiredAtHalf(item.option.weaponAt));

/** With no map, a melee attack comes from within 5 ft, and any other from this many feet, which is just beyond. */
const BEYOND = 10;

function isInRange({ item: { option }, reach }: Firing): boolean {
  const { action, kind, range } = option.weapon.system;
  // A power that makes no attack is bound only by a range that it states.
  const own = action === "attack" || kind === "melee" ? option.reach : "ranged";
  return reach === "melee" || obstaclesAt(BEYOND, own, range).length === 0;
}

/**
 * Whom a trigger is used at. An area catches as many as any other of its size: of the owner's friends if it helps, the
 * most hurt first, and otherwise of its enemies, starting with the one who caused it. `pick` chooses by lot.
 */
export function targetsOf(
  firing: Firing,
  friends: readonly Combatant[],
  enemies: readonly Combatant[],
  pick: (count: number) => number,
): Combatant[] {
  const { owner, item, by } = firing;
  const { area, catches, weapon } = item.option;
  if (item.aim === "owner") return [owner];
  if (item.aim === "attacker") return by?.health && isInRange(firing) ? [by] : [];
  if (!area) return [];
  if (item.healing || (weapon.system.action === "effect" && weapon.system.check.helps)) {
    const shareOf = ({ health, derived }: Combatant) => health / derived.max;
    const living = friends.filter((friend) => friend !== owner && !friend.isDead);
    return living.sort((one, other) => shareOf(one) - shareOf(other)).slice(0, catches);
  }
  const standing = enemies.filter(({ health }) => health > 0);
  if (standing.length <= catches) return standing;
  const start = by && standing.includes(by) ? standing.indexOf(by) : pick(standing.length);
  return caughtFrom(standing, start, catches);
}
