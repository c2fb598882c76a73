import { thresholdOf } from "./armor.ts";
import type { DamageType } from "./damage-types.ts";
import type { Defense } from "./defense.ts";
import type { HouseRules } from "./house-rules.ts";
import type { Damage, Part } from "./weapon.ts";

/** Why armor applies to a part (the first two), or cover in its place, or neither does. */
type ArmorReason = "kinetic" | "warded" | "cover" | "direct" | "ignoresArmor" | "critical";

export type Resistance = "none" | "immune" | "resistant" | "vulnerable";

export type DamageRules = Pick<HouseRules, "flatAlwaysCounts">;

export interface Screen {
  reason: ArmorReason;
  /** Dice that show this or less are stopped. */
  threshold: number;
}

export interface PartResult extends Screen {
  /** Fixed damage stands here as one die. */
  faces: number[];
  /** As much of the flat bonus as counted. */
  flat: number;
  afterArmor: number;
  resistance: Resistance;
  afterResistance: number;
}

export interface DamageResult {
  parts: PartResult[];
  /** As much as Toughness took off. */
  toughness: number;
  total: number;
  necrotic: number;
}

/** `piercingCritical` is a character's critical, which armor cannot touch. */
export function screenOf(part: Part, damage: Damage, defense: Defense, piercingCritical: boolean): Screen {
  if (damage.ignoresArmor) return { reason: "ignoresArmor", threshold: 0 };
  if (piercingCritical) return { reason: "critical", threshold: 0 };
  const threshold = thresholdOf(defense.grade, damage.ap);
  if (part.delivery === "kinetic") {
    const { coverGrade = 0, grade } = defense;
    return coverGrade > grade
      ? { reason: "cover", threshold: thresholdOf(coverGrade, damage.ap) }
      : { reason: "kinetic", threshold };
  }
  const warded = defense.wards.some((ward) => ward === part.type || ward === part.element);
  return warded ? { reason: "warded", threshold } : { reason: "direct", threshold: 0 };
}

/** A tie goes to the armor. */
export const isStopped = (face: number, threshold: number) => face <= threshold;

export const keptFaces = ({ faces, threshold }: { faces: readonly number[]; threshold: number }) =>
  faces.filter((face) => !isStopped(face, threshold));

export const meetsArmor = ({ reason }: Screen) => reason === "kinetic" || reason === "warded";

/** Whether there were dice, and armor left nothing of any part. */
export const isStoppedWhole = ({ parts }: DamageResult) =>
  parts.some(({ faces }) => faces.length > 0) &&
  parts.every((part) => part.afterArmor === 0 && keptFaces(part).length === 0);

export function resistanceOf(type: DamageType, defense: Defense): Resistance {
  if (defense.immune.includes(type)) return "immune";
  const resistant = defense.resist.includes(type);
  if (resistant === defense.vulnerable.includes(type)) return "none";
  return resistant ? "resistant" : "vulnerable";
}

const FACTOR = { none: 1, immune: 0, resistant: 0.5, vulnerable: 2 } as const;
export const applyResistance = (amount: number, resistance: Resistance) => Math.floor(amount * FACTOR[resistance]);

function resolvePart(part: Part, rolled: number[], screen: Screen, defense: Defense, rules: DamageRules): PartResult {
  const fixed = part.dice.length === 0;
  const faces = fixed ? [part.flat].filter((face) => face > 0) : rolled;
  // Spreading the screen into the result would slow the forecast by a fifth.
  const { reason, threshold } = screen;
  let kept = 0;
  for (const face of faces) if (!isStopped(face, threshold)) kept += face;
  const flat = !fixed && (kept > 0 || rules.flatAlwaysCounts) ? part.flat : 0;
  const afterArmor = Math.max(0, kept + flat);
  const resistance = resistanceOf(part.type, defense);
  return {
    reason,
    threshold,
    faces,
    flat,
    afterArmor,
    resistance,
    afterResistance: applyResistance(afterArmor, resistance),
  };
}

/** Nothing reduces a magic weapon's bonus, but it does not harm an object that the weapon itself cannot, such as a cloud. */
export const magicAgainst = ({ magic, parts }: Damage, { isObject, immune }: Defense) =>
  isObject && parts.every(({ type }) => immune.includes(type)) ? 0 : magic;

const marksN = (part: Part | undefined, { immune }: Defense) =>
  part?.element === "necrotic" && !immune.includes("necrotic");

/** Armor, flat bonus, resistance, Toughness and magic, in that order. `faces` has a list for each part. */
export function resolveDamage(
  damage: Damage,
  faces: readonly number[][],
  defense: Defense,
  rules: DamageRules,
  piercingCritical = false,
): DamageResult {
  const parts = damage.parts.map((part, index) =>
    resolvePart(part, faces[index] ?? [], screenOf(part, damage, defense, piercingCritical), defense, rules),
  );
  let total = 0;
  let necrotic = 0;
  for (let index = 0; index < parts.length; index++) {
    const amount = parts[index]!.afterResistance;
    total += amount;
    if (marksN(damage.parts[index], defense)) necrotic += amount;
  }
  const toughness = Math.min(Math.max(0, defense.toughness), total);
  const beforeMagic = total - toughness;
  const magic = magicAgainst(damage, defense);
  necrotic = Math.min(beforeMagic, necrotic) + (marksN(damage.parts[0], defense) ? magic : 0);
  return { parts, toughness, total: beforeMagic + magic, necrotic };
}
