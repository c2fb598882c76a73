/** What a weapon or a suit is worth in a fight, from the exact odds, for those who are choosing one. */
import type { Attack } from "../rules/attack.ts";
import { type Creature, PLAIN_CREATURE } from "../rules/creature.ts";
import type { Defense } from "../rules/defense.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { attackOf, type Weapon } from "../rules/rolls.ts";
import { keysOf, sum } from "../rules/tables.ts";
import type { PartSpec } from "../rules/weapon.ts";
import { baselines } from "./baselines.ts";
import { oddsOf, type OddsTarget } from "./odds.ts";

const meanOn = (attack: Attack, defense: Defense, rules: HouseRules) =>
  oddsOf(attack, { defense, cover: "none", health: 1 }, rules).mean;

/** An attack's mean damage, misses included, against each class of armor at its baseline. */
export const meansByClass = (attack: Attack, rules: HouseRules): number[] =>
  baselines(rules).map(({ defense }) => meanOn(attack, defense, rules));

const threat = (part: PartSpec, ap = 0): Weapon => ({
  kind: "ranged",
  parts: [part],
  ap,
  ability: "dex",
  proficient: true,
  attackBonus: 2,
  leastFlammability: "",
});

/** Three attacks at +4 that tell suits apart: many small dice, one big one, and one that armor does not meet. */
const THREATS = {
  spray: threat({ dice: "3d4", type: "piercing" }),
  rifle: threat({ dice: "1d12", type: "piercing" }, 1),
  direct: threat({ dice: "1d8", type: "electric" }),
};

export const meansTaken = (defense: Defense, rules: HouseRules) =>
  keysOf(THREATS).map((id) => ({ id, mean: meanOn(attackOf(THREATS[id], PLAIN_CREATURE, {}, rules), defense, rules) }));

/** The chance to hit and the mean damage of those three attacks on a target, on average. */
export function threatened(target: OddsTarget, attacker: Creature, rules: HouseRules) {
  const odds = Object.values(THREATS).map((weapon) => oddsOf(attackOf(weapon, attacker, {}, rules), target, rules));
  const average = (figure: "hit" | "mean") => sum(odds.map((each) => each[figure])) / odds.length;
  return { hit: average("hit"), mean: average("mean") };
}
