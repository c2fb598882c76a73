import type { DamageType } from "./damage-types.ts";
import { keysOf } from "./tables.ts";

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
}
