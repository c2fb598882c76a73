/** The figures for making a character and raising its level. */
import { ABILITIES, type Ability } from "./creature.ts";
import { keysOf, sum } from "./tables.ts";

export const START = { least: -1, most: 3, total: 6, skills: 4 } as const;
export const TOP_LEVEL = 10;
export const TOP_MODIFIER = 5;

export const startingHealth = (constitution: number) => 16 + 4 * constitution;

export const spreadOf = (abilities: Record<Ability, number>) => sum(ABILITIES.map((ability) => abilities[ability]));

/** What reaching a level brings. `constitution` is the modifier once the level has raised it. */
export const gainsAt = (level: number, constitution: number) => ({
  health: Math.max(1, 3 + constitution),
  proficiency: Number([5, 9].includes(level)),
  attacks: Number(level === 5),
  talent: [2, 3, 6, 7, 9, 10].includes(level),
  /** It raises a modifier, and trains a skill. */
  modifier: [4, 8].includes(level),
});

/** The modifier that a level raises unless its player says otherwise: the highest that can still rise. */
export const suggestedAbility = (abilities: Record<Ability, number>): Ability | undefined =>
  ABILITIES.filter((ability) => abilities[ability] < TOP_MODIFIER).sort(
    (one, other) => abilities[other] - abilities[one],
  )[0];

/** The skill that a level trains unless its player says otherwise: of these untrained ones, the first with the best modifier. */
export const suggestedSkill = <Skill extends { ability: Ability }>(
  untrained: readonly Skill[],
  abilities: Record<Ability, number>,
): Skill | undefined => untrained.toSorted((one, other) => abilities[other.ability] - abilities[one.ability])[0];

export interface Beginning {
  abilities: Record<Ability, number>;
  skills: number;
  /** What is left of the budget once the kit is paid for. */
  money: number;
}

/** What keeps a new character from being made. `offered` is the count of the world's skills. */
export function faultsOf({ abilities, skills, money }: Beginning, offered: number) {
  const inRange = ABILITIES.every((ability) => abilities[ability] >= START.least && abilities[ability] <= START.most);
  const faults = {
    modifiers: !inRange || spreadOf(abilities) !== START.total,
    skills: skills !== Math.min(START.skills, offered),
    money: money < 0,
  };
  return keysOf(faults).filter((fault) => faults[fault]);
}

/** Whether a character of this level, who has the features with these identifiers, may choose a talent. */
export function mayLearn(
  talent: { identifier: string; level: number; archetype: string },
  level: number,
  identifiers: readonly string[],
): boolean {
  const hasArchetype = !talent.archetype || identifiers.includes(talent.archetype);
  return talent.level <= level && hasArchetype && !identifiers.includes(talent.identifier);
}
