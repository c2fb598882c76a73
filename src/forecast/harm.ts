/** The harm that two sides can be expected to do each other in a round, and how a change to one creature moves it. */
import type { Combatant } from "./combatant.ts";
import type { DerivedValues, Option } from "./derived-values.ts";
import type { Fire } from "./tactics.ts";

export interface Side {
  /** Everyone on it, placed creatures included. */
  all: Combatant[];
  /** Those who are up. */
  standing: Combatant[];
  /** How it picks its targets. */
  fire: Fire;
}

const harmOf = (attacker: DerivedValues, options: readonly Option[], target: DerivedValues, count: number) =>
  attacker.against(target).harmWith(options, count);

/** Of these targets, the one whom a focusing attacker picks, with the share of its health that an action takes. */
function focusOf(attacker: DerivedValues, options: readonly Option[], targets: readonly Combatant[], but?: Combatant) {
  let target: Combatant | undefined;
  let share = 0;
  let last: DerivedValues | undefined;
  let harm = 0;
  for (const each of targets) {
    if (each === but) continue;
    if (each.derived !== last) harm = harmOf(attacker, options, each.derived, targets.length);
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
  options: readonly Option[],
  fire: Fire,
  targets: readonly Combatant[],
  chooser = attacker,
): number {
  const picked = fire === "focus" ? [focusOf(chooser, options, targets).target!] : targets;
  let total = 0;
  for (const { derived } of picked) total += harmOf(attacker, options, derived, targets.length);
  return total / picked.length;
}

/**
 * How much more one attacker deals to a side in a turn, once `subject` of that side has the values `changed`. Spread fire
 * comes its way by lot. Focused fire comes only while it is the easiest to down, and otherwise goes to the next easiest.
 */
export function invitedFrom(
  { derived, options }: Combatant,
  fire: Fire,
  subject: Combatant,
  changed: DerivedValues,
  side: readonly Combatant[],
): number {
  const before = harmOf(derived, options, subject.derived, side.length);
  const after = harmOf(derived, options, changed, side.length);
  if (fire === "spread" || before === after) return (after - before) / side.length;
  const rival = focusOf(derived, options, side, subject);
  const shareBefore = Math.max(rival.share, before / subject.health);
  const shareAfter = Math.max(rival.share, after / subject.health);
  const victim = rival.target && rival.share > before / subject.health ? rival.target : subject;
  return (shareAfter - shareBefore) * victim.health;
}
