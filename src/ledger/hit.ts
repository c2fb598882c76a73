import * as v from "valibot";
import { connects, type Resolution, resolveAttack, type Ruling, SUCCESSES } from "../rules/attack.ts";
import { merged, sum } from "../rules/tables.ts";
import { AppliedEffectSchema, CardRollSchema, CardTargetSchema, DefenseSchema } from "../schema/values.ts";
import type { Change } from "./change.ts";

/** A card's roll and the target as it met it. The ledger keeps this, so that a ruling needs nothing from the card. */
export const HitSchema = v.object({
  roll: CardRollSchema,
  effects: v.array(AppliedEffectSchema),
  target: CardTargetSchema,
  defense: DefenseSchema,
  /** False if the target could not act, and so has no Active Defense. */
  couldAct: v.optional(v.boolean()),
  /** It is an object, and met an attack that rolls against a creature. */
  attacked: v.optional(v.boolean()),
  /** It passed the check that a hazard allowed. */
  success: v.optional(v.picklist(SUCCESSES)),
  /** The one house rule that bears on a hit, as it then was. */
  rules: v.object({ flatAlwaysCounts: v.boolean() }),
});
export type Hit = v.InferOutput<typeof HitSchema>;

/** Each step from the dice to the damage. Null for a roll that deals none, such as healing. */
export function resolutionOf({ roll, target, defense, success, rules }: Hit, ruling: Ruling = {}): Resolution | null {
  // Spreading the target here would slow the forecast by a third.
  const { cover, ignition, behind, fuel } = target;
  const met = { defense, cover, ignition, behind, fuel, success };
  return roll.attack && resolveAttack(roll.attack, roll.results, met, rules, ruling);
}

/** What a roll does to its target. A caller that has the hit's resolution under this ruling may pass it. */
export function changeOf(hit: Hit, ruling: Ruling = {}, resolution = resolutionOf(hit, ruling)): Change {
  const effects = hit.effects.map((effect) => merged(effect, { fresh: true }));
  if (!resolution) {
    const hits = Math.max(0, sum(hit.roll.results.damage.flat()) + (hit.roll.healing?.flat ?? 0));
    return { heal: Math.floor(hits * (ruling.scale ?? 1)), effects };
  }
  const { damage, necrotic, gains, outcome } = resolution;
  const applied = effects.filter(({ trigger }) => (trigger === "wound" ? damage > 0 : connects(outcome)));
  return { damage, necrotic, stacks: gains, effects: applied };
}
