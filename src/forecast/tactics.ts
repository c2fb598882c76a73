/** Whom a creature attacks or tends, and with what. These are the simulator's habits, not rules of the game. */
import { canBeDying } from "../rules/conditions.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Roller } from "../rules/random.ts";
import type { Combatant } from "./combatant.ts";
import type { Option } from "./derived-values.ts";
import { canPay, type Usable } from "./profile.ts";
import { averageOf, BURNS_FOR, meanTickOf, worthAt } from "./prospects.ts";

/** With `spread`, enemies pick targets at random. With `focus`, they pick whoever they can down soonest, as the party always does. */
export const FIRES = ["spread", "focus"] as const;
export type Fire = (typeof FIRES)[number];

/** So many of these creatures, counting on from the one at `start`. */
export const caughtFrom = (all: readonly Combatant[], start: number, count: number) =>
  [...all.slice(start), ...all.slice(0, start)].slice(0, count);

/**
 * The attack that takes the largest share of the health of one of `picked`, who are among so many `enemies`. An area
 * takes the whole action, so it is weighed against all of the action's attacks, and only before the first.
 */
export function bestAttack(
  { derived, options }: Combatant,
  picked: readonly Combatant[],
  enemies: number,
  isFirst = true,
): { option: Option; target: Combatant } | null {
  let best = 0;
  let choice: ReturnType<typeof bestAttack> = null;
  let last: Combatant | undefined;
  for (const target of picked) {
    if (last?.derived === target.derived && last.health === target.health) continue;
    last = target;
    const matchup = derived.against(target.derived);
    for (const option of options) {
      if (option.area && !isFirst) continue;
      const hitsPerAttack = option.area ? Math.min(option.catches, enemies) / derived.actions : 1;
      const score = (worthAt(matchup.prospectOf(option), target.health) / target.health) * hitsPerAttack;
      if (score > best) {
        best = score;
        choice = { option, target };
      }
    }
  }
  return choice;
}

/** Chooses one attack, and lists the enemies that it catches. */
export function chooseAttack(
  combatant: Combatant,
  isFirst: boolean,
  enemies: readonly Combatant[],
  fire: Fire,
  roll: Roller,
): { option: Option; targets: Combatant[] } | null {
  const picked = fire === "spread" && enemies.length > 1 ? [enemies[roll(1, enemies.length)[0]! - 1]!] : enemies;
  const choice = bestAttack(combatant, picked, enemies.length, isFirst);
  if (!choice) return null;
  const { option, target } = choice;
  return {
    option,
    targets: option.catches > 1 ? caughtFrom(enemies, enemies.indexOf(target), option.catches) : [target],
  };
}

export const canBeRevived = ({ health, derived, isDead }: Combatant) =>
  health === 0 && canBeDying(derived.creature) && !isDead;

const isWorthHealing = ({ health, derived }: Combatant, { healing }: Usable) =>
  health > 0 && health <= derived.max / 4 && averageOf(healing!) >= derived.max / 4;

/** An item that is used by choice, with those whom it is used on. */
export interface Use {
  item: Usable;
  targets: Combatant[];
}

/**
 * A combatant's best healing goes to a character who is down, or else to a friend with a quarter of their health or less.
 * A creature that was placed is healed by nobody else.
 */
export function chooseCure(combatant: Combatant, friends: readonly Combatant[]): Use | null {
  for (const item of combatant.profile.cures) {
    if (!canPay(item.option, combatant.left)) continue;
    const patients = item.option.weapon.system.onSelf ? [combatant] : friends;
    const patient =
      patients.find(canBeRevived) ??
      patients.find((each) => isWorthHealing(each, item) && (!each.placer || each === combatant));
    if (patient) return { item, targets: [patient] };
  }
  return null;
}

/** A friend who would die at the end of their next turn. */
export const toStabilise = (friends: readonly Combatant[]) => friends.find(({ state }) => state.dying?.turns === 1);

/** A burning combatant puts the fire out if `BURNS_FOR` turns of its mean damage would down it. */
export const putsOut = ({ state, health }: Combatant, rules: HouseRules) =>
  state.stacks.burning > 0 && health <= BURNS_FOR * meanTickOf("burning", rules);
