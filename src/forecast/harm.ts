/** The harm that two sides can be expected to do each other in a round, and how a change to one creature moves it. */
import type { Combatant } from "./combatant.ts";
import type { DerivedValues } from "./derived-values.ts";
import { canPay } from "./profile.ts";
import { worthAt } from "./prospects.ts";
import type { Fire } from "./tactics.ts";

export interface Side {
  /** Everyone on it, placed creatures included. */
  all: Combatant[];
  /** Those who are up. */
  standing: Combatant[];
  /** How it picks its targets. */
  fire: Fire;
}

/** The mean damage of a whole action, against a target that is one of so many. `left` is what the attacker has to spend. */
function harmOf(attacker: DerivedValues, left: readonly number[], target: DerivedValues, count: number): number {
  if (attacker.actions === 0) return 0;
  const prospects = attacker.prospectsAgainst(target);
  let best = 0;
  for (const option of attacker.options) {
    const hits = option.area ? Math.min(option.catches, count) : attacker.actions;
    const harm = hits * worthAt(prospects[option.index]!, target.max);
    if (harm > best && canPay(option, left)) best = harm;
  }
  return best;
}

/** Of these targets, the one whom a focusing attacker picks, with the share of its health that an action takes. */
function focusOf(attacker: DerivedValues, left: readonly number[], targets: readonly Combatant[], but?: Combatant) {
  let target: Combatant | undefined;
  let share = 0;
  let last: DerivedValues | undefined;
  let harm = 0;
  for (const each of targets) {
    if (each === but) continue;
    if (each.derived !== last) harm = harmOf(attacker, left, each.derived, targets.length);
    last = each.derived;
    if (target && harm / each.health <= share) continue;
    target = each;
    share = harm / each.health;
  }
  return { target, share };
}

/** The damage that a creature deals in a turn. It picks its target as `chooser`, and attacks as `attacker`. */
export function dealtBy(
  attacker: DerivedValues,
  left: readonly number[],
  fire: Fire,
  targets: readonly Combatant[],
  chooser = attacker,
): number {
  const picked = fire === "focus" ? [focusOf(chooser, left, targets).target!] : targets;
  let total = 0;
  for (const { derived } of picked) total += harmOf(attacker, left, derived, targets.length);
  return total / picked.length;
}

/**
 * How much more one attacker deals to a side in a turn, once `subject` of that side has the values `changed`. Spread fire
 * comes its way by lot. Focused fire comes only while it is the easiest to down, and otherwise goes to the next easiest.
 */
export function invitedFrom(
  { derived, left }: Combatant,
  fire: Fire,
  subject: Combatant,
  changed: DerivedValues,
  side: readonly Combatant[],
): number {
  const before = harmOf(derived, left, subject.derived, side.length);
  const after = harmOf(derived, left, changed, side.length);
  if (fire === "spread" || before === after) return (after - before) / side.length;
  const rival = focusOf(derived, left, side, subject);
  const shareOf = (harm: number) => Math.max(rival.share, harm / subject.health);
  const victim = rival.target && rival.share > before / subject.health ? rival.target : subject;
  return (shareOf(after) - shareOf(before)) * victim.health;
}
