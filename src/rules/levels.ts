/** What one level does to a character's stored fields, and how it is undone. */
import { gainsAt, suggestedAbility, suggestedSkill, TOP_LEVEL } from "./advancement.ts";
import type { ArmorClass } from "./armor.ts";
import type { Ability } from "./creature.ts";

/** The stored fields that a level changes. */
export interface LevelFields {
  level: number;
  proficiency: number;
  attacks: number;
  health: { max: number };
  abilities: Record<Ability, number>;
  skills: Iterable<string>;
  armorProficiencies: Iterable<ArmorClass>;
}

/** What a level gave. */
export interface LevelRecord {
  health: number;
  proficiency: number;
  attacks: number;
  ability: Ability | null;
  skill: string | null;
  armor: ArmorClass[];
  /** False if the level may still owe something: it was taken under older rules, or its attack was had already. */
  complete: boolean;
}

export const NO_GAINS: LevelRecord = {
  health: 0,
  proficiency: 0,
  attacks: 0,
  ability: null,
  skill: null,
  armor: [],
  complete: true,
};

export const levelsUpTo = (top: number) =>
  Array.from({ length: Math.min(top, TOP_LEVEL) - 1 }, (_, index) => index + 2);

/** The levels that bring a talent. An archetype's path has one talent for each. */
export const TALENT_LEVELS = levelsUpTo(TOP_LEVEL).filter((level) => gainsAt(level, 0).talent);

/** What the next level gives with these choices. It gives no third attack to one who has a second. */
export function nextRecord(
  stored: LevelFields,
  { ability = null, skill = null, armor = [] }: Partial<Pick<LevelRecord, "ability" | "skill" | "armor">> = {},
  hasSecondAttack = false,
): LevelRecord {
  const { health, proficiency, attacks } = gainsAt(stored.level + 1, stored.abilities.con + Number(ability === "con"));
  const isWithheld = attacks > 0 && hasSecondAttack;
  return { health, proficiency, attacks: isWithheld ? 0 : attacks, ability, skill, armor, complete: !isWithheld };
}

/** The fields that a record's choices and its attack change, added or with -1 taken off. */
export function choicesIn(stored: LevelFields, { attacks, ability, skill, armor }: LevelRecord, sign: 1 | -1) {
  const changed = <Each>(had: Iterable<Each>, given: Each[]) => [
    ...[...had].filter((each) => !given.includes(each)),
    ...(sign > 0 ? given : []),
  ];
  return {
    armorProficiencies: changed(stored.armorProficiencies, armor),
    ...(attacks > 0 && { attacks: Math.max(1, stored.attacks + sign * attacks) }),
    ...(skill && { skills: changed(stored.skills, [skill]) }),
    // All six are written, so that if two users raise different ones at once, only the later choice counts.
    ...(ability && { abilities: { ...stored.abilities, [ability]: stored.abilities[ability] + sign } }),
  };
}

/** The fields that a level changes, with its gains added or with -1 taken off. */
export const fieldsWith = (stored: LevelFields, record: LevelRecord, sign: 1 | -1) => ({
  level: stored.level + sign,
  proficiency: Math.max(0, stored.proficiency + sign * record.proficiency),
  health: { max: Math.max(1, stored.health.max + sign * record.health) },
  ...choicesIn(stored, record, sign),
});

export const untrainedOf = <Skill extends { id: string }>(stored: LevelFields, skills: readonly Skill[]) =>
  skills.filter(({ id }) => ![...stored.skills].includes(id));

/** The modifier and the skill that are suggested for a level that brings them. The skill follows the raised modifier. */
export function suggestedTraining(
  stored: LevelFields,
  skills: readonly { id: string; ability: Ability }[],
  ability = suggestedAbility(stored.abilities),
) {
  const raised = { ...stored.abilities, ...(ability && { [ability]: stored.abilities[ability] + 1 }) };
  return { ability, skill: suggestedSkill(untrainedOf(stored, skills), raised)?.id };
}
