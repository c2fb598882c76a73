import { FORMAT_1_RULES } from "../../src/migrations/format-1-rules.ts";
import type { Ability } from "../../src/rules/creature.ts";
import { type HouseRules, STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { STANDARD_SKILLS } from "../../src/rules/skills.ts";
import { keysOf } from "../../src/rules/tables.ts";
import { t } from "./i18n.ts";
import { everyCreature } from "./lookup.ts";
import { SYSTEM_ID } from "./system.ts";

/** Whose cards wait for a GM to confirm them: nobody's, the players' or all. */
export const CONFIRMATIONS = ["none", "players", "all"] as const;
export type Confirmation = (typeof CONFIRMATIONS)[number];

export interface Skill {
  id: string;
  name: string;
  ability: Ability;
}

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "armor-grade.houseRules": Partial<HouseRules>;
    "armor-grade.confirmation": string;
    /** With no list, the standard skills. */
    "armor-grade.skills": { list?: Skill[] };
    "armor-grade.format": number;
    "armor-grade.greeted": boolean;
    "armor-grade.importingAdventure": boolean;
    "armor-grade.actionBar": boolean;
    "armor-grade.sounds": boolean;
    "armor-grade.shields": boolean;
    "armor-grade.animation": boolean;
    "armor-grade.chance": boolean;
  }
}

/** Registers something that each user may switch off for themselves. Its words are under `Switch.<key>`. */
export function registerSwitch(
  key: "actionBar" | "sounds" | "shields" | "animation" | "chance",
  onChange?: () => void,
): void {
  game.settings.register(SYSTEM_ID, key, {
    name: `ARMOR_GRADE.Switch.${key}.name`,
    hint: `ARMOR_GRADE.Switch.${key}.hint`,
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
    onChange,
  });
}

export function houseRules(): HouseRules {
  const { tick, perStack, decay, ...others } = game.settings.get(SYSTEM_ID, "houseRules");
  return {
    ...STANDARD_RULES,
    // A player may come before the GM whose tab migrates the world.
    ...(game.settings.get(SYSTEM_ID, "format") === 1 && FORMAT_1_RULES),
    ...others,
    tick: { ...STANDARD_RULES.tick, ...tick },
    perStack: { ...STANDARD_RULES.perStack, ...perStack },
    decay: { ...STANDARD_RULES.decay, ...decay },
  };
}

export const confirmation = (): Confirmation =>
  CONFIRMATIONS.find((choice) => choice === game.settings.get(SYSTEM_ID, "confirmation")) ?? "none";

export const standardSkills = (): Skill[] =>
  keysOf(STANDARD_SKILLS).map((id) => ({ id, name: t(`Skill.${id}`), ability: STANDARD_SKILLS[id] }));

export const skills = (): Skill[] => game.settings.get(SYSTEM_ID, "skills").list ?? standardSkills();

function refreshCreatures(): void {
  for (const actor of everyCreature()) {
    actor.reset();
    actor.render();
  }
}

export function registerSettings(): void {
  const hidden = { scope: "world", config: false } as const;
  game.settings.register(SYSTEM_ID, "houseRules", { ...hidden, type: Object, default: {}, onChange: refreshCreatures });
  game.settings.register(SYSTEM_ID, "skills", { ...hidden, type: Object, default: {}, onChange: refreshCreatures });
  game.settings.register(SYSTEM_ID, "confirmation", { ...hidden, type: String, default: "none" });
  game.settings.register(SYSTEM_ID, "format", { ...hidden, type: Number, default: 0 });
  game.settings.register(SYSTEM_ID, "greeted", { ...hidden, type: Boolean, default: false });
  game.settings.register(SYSTEM_ID, "importingAdventure", { ...hidden, type: Boolean, default: false });
}
