/** What a level lets a character choose from, and what its archetype suggests. */
import { gainsAt, mayLearn, TOP_MODIFIER } from "../../src/rules/advancement.ts";
import { ABILITIES } from "../../src/rules/creature.ts";
import { type LevelFields, suggestedTraining, TALENT_LEVELS, untrainedOf } from "../../src/rules/levels.ts";
import { Refusal } from "../utils/notices.ts";
import { skills } from "../utils/settings.ts";
import type { Feature, Library } from "./library.ts";
import { addsAttack } from "./records.ts";

/** The UUID of a talent, the ability to raise, and the id of the skill to train. */
export interface Chosen {
  talent?: string;
  ability?: string;
  skill?: string;
}

/** A character as a level finds it: its stored fields, and the identifiers of its items. */
export interface Learner {
  fields: LevelFields;
  identifiers: readonly string[];
}

/** The archetype's own talents come first, the latest to open at the top. No talent that adds an attack is offered. */
function talentsAt(level: number, identifiers: readonly string[], library: Library): Feature[] {
  const isOffered = (each: Feature) =>
    mayLearn(
      { identifier: library.identifierOf(each), level: each.system.level, archetype: library.archetypeFor(each) },
      level,
      identifiers,
    ) && !addsAttack(each);
  const rank = ({ system }: Feature) => (system.archetype ? system.level : 0);
  return library
    .features("talent")
    .filter(isOffered)
    .sort((one, other) => rank(other) - rank(one));
}

/**
 * The path's talent for this level, or else the first of the path that is on offer. The path is the library's, since a
 * character's own copy of its archetype may be older.
 */
function onPath(level: number, talents: readonly Feature[], identifiers: readonly string[], library: Library) {
  const archetype = library.features("archetype").find((each) => identifiers.includes(library.identifierOf(each)));
  const path = archetype?.system.suggested.talents ?? [];
  return [path[TALENT_LEVELS.indexOf(level)] ?? "", ...path]
    .map((uuid) => library.findPreferringWorld(uuid))
    .find((item): item is Feature => talents.some((talent) => talent === item));
}

/** `brings` is what the level asks. The suggested skill follows the modifier in `chosen`. */
export function offersAt(
  level: number,
  { fields, identifiers }: Learner,
  library: Library,
  chosen: Chosen = {},
  brings: Brought = { ...gainsAt(level, 0), skill: gainsAt(level, 0).modifier },
) {
  const talents = brings.talent ? talentsAt(level, identifiers, library) : [];
  const abilities = brings.modifier ? ABILITIES.filter((ability) => fields.abilities[ability] < TOP_MODIFIER) : [];
  const raised = abilities.find((each) => each === chosen.ability);
  return {
    talents,
    abilities,
    skills: brings.skill ? untrainedOf(fields, skills()) : [],
    suggested: {
      talent: talents.length > 0 ? onPath(level, talents, identifiers, library)?.uuid : undefined,
      ability: suggestedTraining(fields, []).ability,
      skill: suggestedTraining(fields, skills(), raised).skill,
    },
  };
}

type Brought = Partial<Record<"talent" | "modifier" | "skill", boolean>>;
export type Offers = ReturnType<typeof offersAt>;

/** Those of the choices that are on offer. */
export const picksOf = (offers: Offers, chosen: Chosen) => ({
  talent: offers.talents.find(({ uuid }) => uuid === chosen.talent),
  ability: offers.abilities.find((each) => each === chosen.ability),
  skill: offers.skills.find(({ id }) => id === chosen.skill)?.id,
});

/** As `picksOf`, but refuses if a choice is still open. */
export function requirePicks(offers: Offers, chosen: Chosen) {
  const picks = picksOf(offers, chosen);
  if (offers.talents.length > 0 && !picks.talent) throw new Refusal("chooseTalent");
  if (offers.abilities.length > 0 && !picks.ability) throw new Refusal("chooseModifier");
  if (offers.skills.length > 0 && !picks.skill) throw new Refusal("chooseSkill");
  return picks;
}
