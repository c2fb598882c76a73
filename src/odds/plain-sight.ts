/** What anyone who sees a creature's token knows of it. An estimate of the odds is made from this alone. */
import { suitOf } from "../rules/armor.ts";
import { canBeDying, CONDITIONS, type Exposure, exposureOf } from "../rules/conditions.ts";
import { type Creature, defenseOf, derivedOf, PLAIN_CREATURE } from "../rules/creature.ts";
import { EDGES, type Reason } from "../rules/d20.ts";
import type { Surroundings } from "../rules/defense.ts";
import { type HouseRules, penaltiesTo } from "../rules/house-rules.ts";
import { immunitiesOf, type ObjectForm } from "../rules/objects.ts";
import { type Check, checkOf } from "../rules/rolls.ts";
import { stacksOf } from "../rules/statuses.ts";
import { sum, tableOf } from "../rules/tables.ts";
import type { OddsTarget } from "./odds.ts";

/**
 * A plain creature with this one's armor class, present grade, statuses and conditions, and with the advantage and
 * disadvantage of its effects that are no secret. An object shows its form, and so has the immunities of that form.
 */
export function inPlainSight(creature: Creature & { form?: ObjectForm }, rules: HouseRules): Creature {
  const stacks = stacksOf(creature.stacks);
  // The stacks come off the plain creature's grade too, so its suit starts that much higher.
  const lost = -sum(penaltiesTo("grade", stacks, rules).map(([, penalty]) => penalty));
  const edgeEffects = (creature.edgeEffects ?? []).filter(({ secret }) => !secret);
  return {
    ...PLAIN_CREATURE,
    suit: suitOf({ class: creature.suit.class, grade: derivedOf(creature, rules).grade.total + lost }),
    stacks,
    conditions: new Set(CONDITIONS.filter((condition) => creature.conditions.has(condition))),
    down: creature.down,
    // A token that is down is marked unconscious if it is a character's or an ally's, and otherwise defeated.
    isCharacter: creature.down && canBeDying(creature),
    ...(creature.form && { isObject: true, immune: new Set(immunitiesOf(creature.form)) }),
    edgeEffects,
    ...tableOf(EDGES, (edge) => new Set(edgeEffects.filter(({ mode }) => mode === edge).map(({ kind }) => kind))),
  };
}

/** Anyone can tell an object from a creature, and a crate from a pool or a cloud. */
const asObject = ({ isObject, form }: Creature & { form?: ObjectForm }) =>
  isObject && { isObject, immune: [...immunitiesOf(form ?? "solid")] };

const isEffect = ({ cause }: Reason) => cause === "target.effect";

/**
 * A creature as the odds need it, from what is in plain sight. `exposure` is what the attack would really meet, and
 * `checks` are those that an item may ask, by id. Health is not in sight, so the chance to down it means nothing.
 */
export function estimatedTarget(
  creature: Creature,
  { cover, reasons = [], behind, fuel }: Pick<OddsTarget, keyof Exposure | keyof Surroundings>,
  checks: Record<string, Pick<Check, "ability" | "skill">>,
  rules: HouseRules,
): OddsTarget {
  const seen = inPlainSight(creature, rules);
  // An effect does the same from near and far.
  const seenEffects = exposureOf(seen, false, rules).reasons.filter(isEffect);
  const tests = Object.entries(checks).map(([id, check]) => [id, checkOf(seen, { ...check, trained: false }, rules)]);
  return {
    defense: { ...defenseOf(seen, rules), ...asObject(creature) },
    cover,
    behind,
    fuel,
    reasons: reasons.flatMap((reason) =>
      isEffect(reason) ? seenEffects.filter(({ mode }) => mode === reason.mode) : reason,
    ),
    tests: Object.fromEntries(tests),
    health: 0,
  };
}
