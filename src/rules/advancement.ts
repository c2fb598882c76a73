/** The figures for making a character and raising its level. */
import { type Ability, ABILITIES } from "./creature.ts";
import { sum } from "./tables.ts";

export const START = { least: -1, most: 3, total: 6, skills: 4, budget: 600 } as const;
export const TOP_LEVEL = 10;
export const TOP_MODIFIER = 5;

export const startingHealth = (constitution: number) => 16 + 4 * constitution;

export const spreadOf = (abilities: Record<Ability, number>) => sum(ABILITIES.map((ability) => abilities[ability]));

/** What reaching a level brings. `constitution` is the modifier once the level has raised it. */
export const gainsAt = (level: number, constitution: number) => ({
  health: Math.max(1, 3 + constitution),
  proficiency: Number([5, 9].includes(level)),
  talent: [3, 6, 9].includes(level),
  modifier: [4, 8].includes(level),
});
