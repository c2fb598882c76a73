import { type D20Test, naturalOf } from "./d20.ts";
import { type DamageResult, type DamageRules, resolveDamage } from "./damage.ts";
import { COVER, type Cover, type Defense, inSurroundings, type Surroundings } from "./defense.ts";
import { type Dice, doubleDice } from "./dice.ts";
import { elementalGains, ignitesOn, type Kindling, takesHold } from "./elements.ts";
import type { HouseRules } from "./house-rules.ts";
import type { Stacks } from "./statuses.ts";
import { keysOf, merged } from "./tables.ts";
import type { Damage, Part } from "./weapon.ts";

export interface AttackRoll extends D20Test {
  /** The attacker is a character, whose critical ignores armor. */
  byCharacter: boolean;
  criticalDoubles: boolean;
  /** A natural 19 that hits is a Critical Success too. */
  keen?: boolean;
}

export interface Attack extends Damage {
  /** Null for damage that needs no attack roll, such as a hazard's. */
  roll: AttackRoll | null;
  /** False for a status's own damage, which causes no Elemental Effect. */
  elemental: boolean;
  kindling: Kindling;
  /** The check that its target makes in place of an attack roll. */
  check?: ItemCheck;
}

/** A check that an item asks of its target, by the id of an ability or a skill. */
export interface ItemCheck {
  name: string;
  difficulty: number;
  success: Success;
}

/** The dice as they fell, which all targets share. `damage` has a list for each part. */
export interface DiceResults {
  attack: number[];
  damage: number[][];
}

/** What is left of a hazard's damage after a check that succeeds. */
export const LEFT_BY_SUCCESS = { half: 0.5, none: 0 } as const;
export type Success = keyof typeof LEFT_BY_SUCCESS;
export const SUCCESSES = keysOf(LEFT_BY_SUCCESS);

export interface Target extends Surroundings {
  defense: Defense;
  cover: Cover;
  /** The target's own d10, if one was rolled. */
  ignition: number | null;
  /** It passed the check that a hazard allows. */
  success?: Success;
}

export const VERDICTS = ["hit", "miss", "defended"] as const;
export const SCALES = [0.5, 1, 2] as const;

/** What a GM decided in place of the dice. */
export interface Ruling {
  verdict?: (typeof VERDICTS)[number] | null;
  scale?: (typeof SCALES)[number];
  ignoresArmor?: boolean;
}

export type Outcome = (typeof VERDICTS)[number] | "critical";

export interface Resolution {
  outcome: Outcome;
  /** With cover. */
  evasion: number;
  /** Each step of the damage, before a ruling scales it; null if the attack did not connect. */
  steps: DamageResult | null;
  ignition: { face: number; needed: number } | null;
  damage: number;
  necrotic: number;
  gains: Partial<Stacks>;
}

export const attackRollOf = (test: D20Test, byCharacter: boolean, rules: HouseRules): AttackRoll =>
  merged(test, { byCharacter, criticalDoubles: byCharacter || rules.npcCriticalDoubles });

/** Damage that arrives with no attack roll. */
export const hazardOf = (damage: Damage): Attack =>
  merged(damage, { roll: null, elemental: true, kindling: { least: null, override: null } });

/** Whether a hit with this face of the d20 is a Critical Success. */
const isCriticalFace = ({ keen }: Pick<AttackRoll, "keen">, natural: number) => natural >= (keen ? 19 : 20);

export function outcomeOf(natural: number, roll: Pick<AttackRoll, "bonus" | "keen">, evasion: number): Outcome {
  if (natural < 20 && (natural === 1 || natural + roll.bonus < evasion)) return "miss";
  return isCriticalFace(roll, natural) ? "critical" : "hit";
}

/** The dice are rolled before Evasion is known, so a Keen 19 doubles them even if it then misses. */
export const doublesDice = (roll: AttackRoll | null, d20s: readonly number[]) =>
  roll !== null && roll.criticalDoubles && isCriticalFace(roll, naturalOf(roll.mode, d20s));

/** The dice that a part rolls, once the d20 has fallen. */
export const diceToRoll = (part: Part, roll: AttackRoll | null, d20s: readonly number[]): Dice[] =>
  doublesDice(roll, d20s) ? doubleDice(part.dice) : part.dice;

export const attackTotal = (roll: AttackRoll, d20s: readonly number[]) => naturalOf(roll.mode, d20s) + roll.bonus;

export const connects = (outcome: Outcome) => outcome === "hit" || outcome === "critical";

function ruledOutcome(roll: AttackRoll | null, faces: DiceResults, evasion: number, { verdict }: Ruling): Outcome {
  if (!roll) return verdict ?? "hit";
  const natural = naturalOf(roll.mode, faces.attack);
  if (verdict === "hit" && isCriticalFace(roll, natural)) return "critical";
  return verdict ?? outcomeOf(natural, roll, evasion);
}

const scaled = (amount: number, success: Success | undefined, { scale }: Ruling) =>
  Math.floor(Math.floor(amount * (success ? LEFT_BY_SUCCESS[success] : 1)) * (scale ?? 1));

/** The one answer that cards, odds, ticks and hazards all use. */
export function resolveAttack(
  attack: Attack,
  faces: DiceResults,
  target: Target,
  rules: DamageRules,
  ruling: Ruling = {},
): Resolution {
  const { cover, ignition: face, success } = target;
  const defense = inSurroundings(target.defense, target);
  const evasion = defense.evasion + COVER[cover];
  const outcome = ruledOutcome(defense.isObject ? null : attack.roll, faces, evasion, ruling);
  if (!connects(outcome)) return { outcome, evasion, steps: null, ignition: null, damage: 0, necrotic: 0, gains: {} };

  const ruled = ruling.ignoresArmor ? { ...attack, ignoresArmor: true } : attack;
  const piercingCritical = outcome === "critical" && attack.roll?.byCharacter === true;
  const steps = resolveDamage(ruled, faces.damage, defense, rules, piercingCritical);
  const damage = scaled(steps.total, success, ruling);
  if (!attack.elemental) return { outcome, evasion, steps, ignition: null, damage, necrotic: 0, gains: {} };

  const necrotic = scaled(steps.necrotic, success, ruling);
  if (success) return { outcome, evasion, steps, ignition: null, damage, necrotic, gains: {} };

  const catches = face !== null && takesHold("fire", attack.parts, defense);
  const ignition = catches ? { face, needed: ignitesOn(defense.flammability, attack.kindling) } : null;
  const ignited = ignition !== null && ignition.face >= ignition.needed;
  const gains = elementalGains(attack.parts, defense, { wounded: damage > 0, ignited });
  return { outcome, evasion, steps, ignition, damage, necrotic, gains };
}
