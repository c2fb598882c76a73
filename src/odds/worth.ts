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

/** Rule 14: what a rank adds to a creature's attacks, from the level that it is for. */
const RANKED = [
  { level: 4, attack: 1, ap: 1, dice: "1d8" },
  { level: 7, attack: 2, ap: 2, dice: "2d8" },
  { level: 10, attack: 3, ap: 3, dice: "3d8" },
];

/** Who makes those attacks on a creature of this level: a plain creature, with the highest rank that the level has reached. */
export function standardAttacker(level: number): Creature {
  const rank = RANKED.findLast((each) => each.level <= level);
  if (!rank) return { ...PLAIN_CREATURE, level };
  const bonuses = { ...PLAIN_CREATURE.bonuses, attack: rank.attack, ap: rank.ap };
  return { ...PLAIN_CREATURE, level, bonuses, extraDamage: [rank.dice] };
}

/** What that attacker adds to the rolls of those attacks. */
export const threatBonus = ({ proficiency, bonuses }: Creature) =>
  proficiency + THREATS.rifle.attackBonus + bonuses.attack;

/** The chance to hit and the mean damage of those three attacks on a target, on average. */
export function threatened(target: OddsTarget, attacker: Creature, rules: HouseRules) {
  const odds = Object.values(THREATS).map((weapon) => oddsOf(attackOf(weapon, attacker, {}, rules), target, rules));
  const average = (figure: "hit" | "mean") => sum(odds.map((each) => each[figure])) / odds.length;
  return { hit: average("hit"), mean: average("mean") };
}
