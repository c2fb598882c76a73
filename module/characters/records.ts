/** What a character's levels have given it, as its flags record. */
import * as v from "valibot";
import { ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { ABILITIES } from "../../src/rules/creature.ts";
import type { LevelRecord } from "../../src/rules/levels.ts";
import { read } from "../../src/schema/values.ts";
import { changesOf } from "../compat.ts";
import { SYSTEM_ID } from "../utils/system.ts";

type Character = Actor.Implementation;

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Actor: {
      "armor-grade": {
        /**
         * What each level gave. Null for a level that was taken back. A level that was typed by hand has no record, or
         * one without `health` that holds what it was given later.
         */
        levels?: Record<number, Partial<LevelRecord> | null>;
        /** For each level, the id of the last gain that was finished. */
        gains?: Record<number, string>;
        /** The id of the last gain that a user began. */
        claim?: string;
        earnedLevel?: number;
        built?: boolean;
        check?: string;
      };
    };
  }
}

/** A record from before world format 4 lacks the optional fields. */
const RecordSchema = v.object({
  health: v.number(),
  proficiency: v.number(),
  ability: v.nullable(v.picklist(ABILITIES)),
  armor: v.array(v.picklist(ARMOR_CLASSES)),
  attacks: v.optional(v.number(), 0),
  skill: v.optional(v.nullable(v.string()), null),
  complete: v.optional(v.boolean(), false),
});

export const levelOf = (actor: Character) => actor._source.system.level;

/** What a level gave, if it was reached by levelling up. */
export const recordAt = (actor: Character, level: number) =>
  read(RecordSchema, actor.getFlag(SYSTEM_ID, "levels")?.[level]);

const ATTACK_KEYS = ["system.attacks", "system.bonuses.attacks"];

export const addsAttack = ({ effects }: Item.Implementation) =>
  effects.contents.flatMap(changesOf).some(({ key, value }) => ATTACK_KEYS.includes(key) && Number(value) > 0);

/** Quick Hands was a talent before level 5 gave an attack. It stands for that attack, and so does any talent like it. */
const standsForAttack = (item: Item.Implementation) =>
  item.is("feature") &&
  (item.system.kind === "talent" || item.system.effectiveIdentifier === "quick-hands") &&
  addsAttack(item);

/** Whether a character has what level 5 gives, counting these of its items. */
export const hasSecondAttack = (actor: Character, items: readonly Item.Implementation[] = actor.items.contents) =>
  actor._source.system.attacks > 1 || items.some(standsForAttack);
