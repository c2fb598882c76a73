import type { DamageType } from "./damage-types.ts";
import { keysOf, merged } from "./tables.ts";

/** The least face of the ignition d10 that sets a creature Burning. */
export const IGNITES_ON = { resistant: 9, flammable: 7, very: 5, extremely: 3 } as const;
export type Flammability = keyof typeof IGNITES_ON;
export const FLAMMABILITIES = keysOf(IGNITES_ON);

export const COVER = { none: 0, half: 2, threeQuarters: 5 } as const;
export type Cover = keyof typeof COVER;
export const COVERS = keysOf(COVER);

/** All that a target meets an attack with. */
export interface Defense {
  evasion: number;
  grade: number;
  toughness: number;
  flammability: Flammability;
  wards: DamageType[];
  resist: DamageType[];
  immune: DamageType[];
  vulnerable: DamageType[];
  /** An attack always hits an object, and is never critical. */
  isObject?: boolean;
  /** The grade of the cover that it is behind, which only Kinetic dice meet. */
  coverGrade?: number;
}

/** What the map adds to a target's defense. */
export interface Surroundings {
  /** The solid object that is its cover. */
  behind?: { grade: number };
  /** The flammability of what it stands in. */
  fuel?: Flammability;
}

export function inSurroundings(defense: Defense, { behind, fuel }: Surroundings): Defense {
  if (!behind && !fuel) return defense;
  const flammability = fuel && IGNITES_ON[fuel] < IGNITES_ON[defense.flammability] ? fuel : defense.flammability;
  return merged(defense, { flammability, coverGrade: behind?.grade });
}
