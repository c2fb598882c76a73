import type { Ability } from "./creature.ts";

/** The skills of a new world. A GM can edit the list; noisy armor hinders the one with the id `stealth`. */
export const STANDARD_SKILLS = {
  acrobatics: "dex",
  athletics: "str",
  deception: "cha",
  endurance: "con",
  insight: "wis",
  intimidation: "cha",
  lore: "int",
  mechanics: "int",
  medicine: "wis",
  perception: "wis",
  persuasion: "cha",
  piloting: "dex",
  stealth: "dex",
  survival: "wis",
} as const satisfies Record<string, Ability>;
