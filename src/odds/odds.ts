import { type Attack, type AttackRoll, diceToRoll, LEFT_BY_SUCCESS, outcomeOf } from "../rules/attack.ts";
import { d20Count, type D20Test, type Reason, withReasons } from "../rules/d20.ts";
import { applyResistance, isStopped, magicAgainst, type Resistance, resistanceOf, screenOf } from "../rules/damage.ts";
import { type Cover, COVER, type Defense, inSurroundings, type Surroundings } from "../rules/defense.ts";
import { ignitesOn, takesHold } from "../rules/elements.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { difficultyToBeat, passes } from "../rules/rolls.ts";
import { atLeast, certain, type Distribution, keptSum, mapAmounts, meanOf, mix, sumOf } from "./distribution.ts";

export interface OddsTarget extends Surroundings {
  defense: Defense;
  cover: Cover;
  /** The advantage and disadvantage that its conditions give the attack. */
  reasons?: readonly Reason[];
  /** How it would roll a check, by the id of its ability or skill. With none it adds nothing to a plain d20. */
  tests?: Record<string, D20Test>;
  /** The boxes that are still clear. */
  health: number;
}

export interface Odds {
  /** The chance of each amount of damage, before health's floor. A miss counts as 0. */
  distribution: Distribution;
  mean: number;
  /** Criticals included. Where the attack asks for a check, it is the chance that the target fails. */
  hit: number;
  critical: number;
  wound: number;
  down: number;
  burning: number;
  /** A critical can wound, and a plain hit never does. */
  onlyByCritical: boolean;
}

function outcomeChances(roll: AttackRoll | null, evasion: number): { plain: number; critical: number } {
  if (!roll) return { plain: 1, critical: 0 };
  const ways = { hit: 0, critical: 0, miss: 0, defended: 0 };
  const paired = d20Count(roll.mode) === 2;
  for (let face = 1; face <= 20; face++) {
    // Of two dice, this face counts when both show it, or when either does and the other gives way.
    const givesWay = roll.mode === "advantage" ? face - 1 : 20 - face;
    ways[outcomeOf(face, roll, evasion)] += paired ? 1 + 2 * givesWay : 20;
  }
  return { plain: ways.hit / 400, critical: ways.critical / 400 };
}

export function chanceToPass(test: D20Test, difficulty: number): number {
  const faces = Array.from({ length: 20 }, (_, face) => face + 1);
  const one = faces.filter((face) => passes(test, [face], difficulty)).length / 20;
  return { normal: one, advantage: 1 - (1 - one) ** 2, disadvantage: one ** 2 }[test.mode];
}

/** The chance that an Active Defense beats an attack's total. */
export const chanceToBeat = (test: D20Test, attack: number) => chanceToPass(test, difficultyToBeat(attack));

/** All of a defense that bears on the damage of an attack that has connected. */
interface Meeting {
  critical: boolean;
  toughness: number;
  magic: number;
  parts: { threshold: number; resistance: Resistance }[];
}

const meetingOf = (attack: Attack, defense: Defense, critical: boolean): Meeting => ({
  critical,
  toughness: Math.max(0, defense.toughness),
  magic: magicAgainst(attack, defense),
  parts: attack.parts.map((part) => ({
    threshold: screenOf(part, attack, defense, critical && attack.roll?.byCharacter === true).threshold,
    resistance: resistanceOf(part.type, defense),
  })),
});

function keyOf({ critical, toughness, magic, parts }: Meeting): string {
  let key = `${critical} ${toughness} ${magic}`;
  for (const { threshold, resistance } of parts) key += ` ${threshold} ${resistance}`;
  return key;
}

function hitDamage(attack: Attack, { critical, toughness, magic, parts }: Meeting, rules: HouseRules): Distribution {
  const amounts = attack.parts.map((part, index) => {
    const { threshold, resistance } = parts[index]!;
    if (resistance === "immune") return certain(0);
    const dice = critical ? diceToRoll(part, attack.roll, [20]) : part.dice;
    if (dice.length === 0) return certain(isStopped(part.flat, threshold) ? 0 : applyResistance(part.flat, resistance));
    return mapAmounts(keptSum(dice, threshold), (kept) =>
      applyResistance(Math.max(0, kept + (kept > 0 || rules.flatAlwaysCounts ? part.flat : 0)), resistance),
    );
  });
  return mapAmounts(sumOf(amounts), (amount) => Math.max(0, amount - toughness) + magic);
}

function ignitionChance({ elemental, parts, kindling }: Attack, defense: Defense): number {
  return elemental && takesHold("fire", parts, defense) ? (11 - ignitesOn(defense.flammability, kindling)) / 10 : 0;
}

/** The odds of one attack against one target after another. Targets that meet its dice alike share the work. */
export function oddsFor(attack: Attack, rules: HouseRules): (target: OddsTarget) => Odds {
  const known = new Map<string, Distribution>();
  function damageAgainst(defense: Defense, critical: boolean): Distribution {
    const meeting = meetingOf(attack, defense, critical);
    const key = keyOf(meeting);
    const damage = known.get(key) ?? hitDamage(attack, meeting, rules);
    known.set(key, damage);
    return damage;
  }

  return (target) => {
    const { cover, reasons, health, tests } = target;
    const defense = inSurroundings(target.defense, target);
    // An object makes no check, and no roll is made against it.
    const check = defense.isObject ? undefined : attack.check;
    const roll = attack.roll && !defense.isObject ? withReasons(attack.roll, reasons) : null;
    const { plain, critical } = check
      ? { plain: 1 - chanceToPass(tests?.[check.name] ?? { mode: "normal", bonus: 0 }, check.difficulty), critical: 0 }
      : outcomeChances(roll, defense.evasion + COVER[cover]);
    const onPlain = plain > 0 || check ? damageAgainst(defense, false) : certain(0);
    const onMiss = check
      ? mapAmounts(onPlain, (amount) => Math.floor(amount * LEFT_BY_SUCCESS[check.success]))
      : certain(0);
    const onCritical = critical > 0 ? damageAgainst(defense, true) : certain(0);
    const hit = plain + critical;
    const distribution = mix([
      [1 - hit, onMiss],
      [plain, onPlain],
      [critical, onCritical],
    ]);
    return {
      distribution,
      mean: meanOf(distribution),
      hit,
      critical,
      wound: atLeast(distribution, 1),
      down: atLeast(distribution, health),
      burning: hit * ignitionChance(attack, defense),
      onlyByCritical: onPlain.length === 1 && onCritical.length > 1,
    };
  };
}

/** What `resolveAttack` gives over every way that the dice can fall. An Active Defense is a choice, and is left out. */
export const oddsOf = (attack: Attack, target: OddsTarget, rules: HouseRules): Odds => oddsFor(attack, rules)(target);

/** Whether any dice of a plain hit would meet the grade of a target's cover in place of its own. */
export function meetsCoverGrade(attack: Attack, target: OddsTarget): boolean {
  const defense = inSurroundings(target.defense, target);
  return attack.parts.some((part) => screenOf(part, attack, defense, false).reason === "cover");
}

/** The cost of `attacksToDown` grows with the square of health, so it stops here. */
export const MOST_HEALTH = 5000;

/**
 * The mean number of like attacks that down a creature: Infinity if none can wound it, null past `MOST_HEALTH`.
 * Only their own damage counts, not the statuses that they inflict.
 */
export function attacksToDown({ distribution, wound }: Odds, health: number): number | null {
  if (health <= 0) return 0;
  if (wound === 0) return Infinity;
  if (health > MOST_HEALTH) return null;
  const needed = new Float64Array(health + 1);
  for (let left = 1; left <= health; left++) {
    let after = 0;
    const most = Math.min(left, distribution.length);
    for (let damage = 1; damage < most; damage++) after += distribution[damage]! * needed[left - damage]!;
    needed[left] = Math.min(Number.MAX_VALUE, (1 + after) / wound);
  }
  return needed[health]!;
}

/** What a user should be told outright about an attack that a plain hit cannot make count. */
export const warningOf = ({ wound, onlyByCritical }: Pick<Odds, "wound" | "onlyByCritical">) =>
  wound === 0 ? "never" : onlyByCritical ? "onlyByCritical" : null;
