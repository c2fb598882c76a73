import { keysOf } from "./tables.ts";

export const ARMOR = {
  unarmored: { grade: 0, evasion: 6, slots: { elemental: 0, utility: 0 }, noisy: false, powerable: false },
  light: { grade: 2, evasion: 4, slots: { elemental: 2, utility: 2 }, noisy: false, powerable: false },
  medium: { grade: 3, evasion: 3, slots: { elemental: 3, utility: 4 }, noisy: false, powerable: false },
  heavy: { grade: 5, evasion: 2, slots: { elemental: 5, utility: 3 }, noisy: true, powerable: true },
  superheavy: { grade: 7, evasion: 1, slots: { elemental: 7, utility: 3 }, noisy: true, powerable: true },
} as const;
export type ArmorClass = keyof typeof ARMOR;
export const ARMOR_CLASSES = keysOf(ARMOR);

export const SLOTS = ["elemental", "utility"] as const;
export type Slot = (typeof SLOTS)[number];

/** A suit as it is written down. A value that is null or left out takes its class's baseline. */
export interface SuitSpec {
  class: ArmorClass;
  grade?: number | null;
  evasion?: number | null;
  slots?: Partial<Record<Slot, number | null>>;
  powered?: boolean;
}

export interface Suit {
  class: ArmorClass;
  grade: number;
  evasion: number;
  slots: Record<Slot, number>;
  powered: boolean;
  /** It gives disadvantage on Stealth. */
  noisy: boolean;
}

export function suitOf(spec: SuitSpec): Suit {
  const baseline = ARMOR[spec.class];
  return {
    class: spec.class,
    grade: spec.grade ?? baseline.grade,
    evasion: spec.evasion ?? baseline.evasion,
    slots: {
      elemental: spec.slots?.elemental ?? baseline.slots.elemental,
      utility: spec.slots?.utility ?? baseline.slots.utility,
    },
    powered: baseline.powerable && spec.powered === true,
    noisy: baseline.noisy,
  };
}

export const UNARMORED = suitOf({ class: "unarmored" });

/** Only superheavy armor punishes the untrained. Power gives back the speed, never the Evasion. */
export function untrainedPenalty(suit: Suit, proficient: boolean): { evasion: number; speed: number } {
  if (proficient || suit.class !== "superheavy") return { evasion: 0, speed: 0 };
  return { evasion: 2, speed: suit.powered ? 0 : 5 };
}

/** A die must show more than this to get through. */
export const thresholdOf = (grade: number, ap: number) => Math.max(0, grade - ap);

/** The chance that one die gets past this threshold. */
export const chanceToPass = (faces: number, threshold: number) => Math.max(0, faces - threshold) / faces;
