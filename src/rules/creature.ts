import { type Suit, untrainedPenalty } from "./armor.ts";
import type { HouseRules } from "./house-rules.ts";
import type { Stacks } from "./statuses.ts";
import { sum } from "./tables.ts";

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];

type TermSource = "base" | "dexterity" | "armor" | "untrained" | "bonus" | "chilled" | "corroding" | "stunned";

/** A figure with the terms that make it up, so that a sheet can explain it. */
export interface DerivedValue {
  total: number;
  terms: { source: TermSource; value: number }[];
}

export interface Creature {
  dexterity: number;
  speed: number;
  suit: Suit;
  proficient: boolean;
  stacks: Stacks;
  bonuses: { evasion: number; grade: number; speed: number };
}

function figure(least: number, ...parts: [TermSource, number][]): DerivedValue {
  const terms = parts.map(([source, value]) => ({ source, value })).filter(({ value }, index) => value || !index);
  return { total: Math.max(least, sum(terms.map(({ value }) => value))), terms };
}

export function derivedOf(creature: Creature, rules: HouseRules): Record<"evasion" | "grade" | "speed", DerivedValue> {
  const { suit, stacks, bonuses } = creature;
  const untrained = untrainedPenalty(suit, creature.proficient);
  return {
    evasion: figure(
      -Infinity,
      ["base", rules.evasionBase],
      ["dexterity", creature.dexterity],
      ["armor", suit.evasion],
      ["untrained", -untrained.evasion],
      ["bonus", bonuses.evasion],
      ["stunned", -stacks.stunned * rules.perStack.stunned],
    ),
    grade: figure(
      0,
      ["armor", suit.grade],
      ["bonus", bonuses.grade],
      ["corroding", -stacks.corroding * rules.perStack.corroding],
    ),
    speed: figure(
      0,
      ["base", creature.speed],
      ["untrained", -untrained.speed],
      ["bonus", bonuses.speed],
      ["chilled", -stacks.chilled * rules.perStack.chilled],
    ),
  };
}
