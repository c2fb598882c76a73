/** Raises a character's level, and takes it back. Each level's gains are recorded, so that edits by hand survive both. */
import * as v from "valibot";
import { gainsAt, mayLearn, TOP_LEVEL, TOP_MODIFIER } from "../../src/rules/advancement.ts";
import { ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { ABILITIES, type Ability } from "../../src/rules/creature.ts";
import { hash } from "../../src/schema/hash.ts";
import { read } from "../../src/schema/values.ts";
import { lastPlace } from "../inventory/give.ts";
import { requireEditable, saved } from "../inventory/handling.ts";
import { requireUpToDate } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";
import { dropGains, writeGains } from "./gains.ts";
import { armorFrom, type Feature, gained, type Library } from "./library.ts";
import { isNew } from "./plan.ts";

type Character = Actor.Implementation;

const RecordSchema = v.object({
  health: v.number(),
  proficiency: v.number(),
  ability: v.nullable(v.picklist(ABILITIES)),
  armor: v.array(v.picklist(ARMOR_CLASSES)),
});
type LevelRecord = v.InferOutput<typeof RecordSchema>;

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Actor: {
      "armor-grade": {
        levels?: Record<number, LevelRecord | null>;
        earnedLevel?: number;
        built?: boolean;
        check?: string;
        payments?: object;
      };
    };
  }
}

const flagOf = (actor: Character, key: string): unknown =>
  foundry.utils.getProperty(actor._source, `flags.${SYSTEM_ID}.${key}`);

export const levelOf = (actor: Character) => actor._source.system.level;

/** What its present level gave, if that was reached by levelling up. */
export const lastGains = (actor: Character) => read(RecordSchema, flagOf(actor, `levels.${levelOf(actor)}`));

/** The level that a GM has given. It is above the character's own while a choice is open. */
export const earnedLevel = (actor: Character) => Math.max(levelOf(actor), Number(flagOf(actor, "earnedLevel")) || 0);

/** What the next level asks. */
export function choicesFor(actor: Character, library: Library): { talents: Feature[]; abilities: Ability[] } {
  const [level, { abilities }] = [levelOf(actor) + 1, actor._source.system];
  const { talent, modifier } = gainsAt(level, abilities.con);
  const archetypes = actor.items
    .filter((item) => item.is("feature") && item.system.kind === "archetype")
    .map(({ name }) => name);
  const has = ({ name }: Feature) =>
    actor.items.some((item) => item.name === name && item.getFlag(SYSTEM_ID, "gainedAt") !== level);
  return {
    talents: talent
      ? library.features("talent").filter((each) => !has(each) && mayLearn(each.system, level, archetypes))
      : [],
    abilities: modifier ? ABILITIES.filter((ability) => abilities[ability] < TOP_MODIFIER) : [],
  };
}

/** The stored fields with a level's gains added, or with -1 taken off. */
function fieldsWith(actor: Character, { health, proficiency, ability, armor }: LevelRecord, sign: 1 | -1) {
  const stored = actor._source.system;
  const others = [...stored.armorProficiencies].filter((each) => !armor.includes(each));
  return {
    level: stored.level + sign,
    proficiency: Math.max(0, stored.proficiency + sign * proficiency),
    health: { max: Math.max(1, stored.health.max + sign * health) },
    armorProficiencies: sign > 0 ? [...others, ...armor] : others,
    ...(ability && { abilities: { [ability]: stored.abilities[ability] + sign } }),
  };
}

function requireLevel(actor: Character, level: number): void {
  requireEditable(actor, "notYours", actor.name);
  if (levelOf(actor) !== level) throw new Refusal("levelChanged", { name: actor.name, level: levelOf(actor) });
}

/** `level` is the one that the user meant to reach, so that a second click does not add another. */
export const levelUp = (
  actor: Character,
  level: number,
  library: Library,
  chosen: { talent?: string; ability?: string } = {},
) =>
  inQueue("items", [actor], async () => {
    requireLevel(actor, level - 1);
    if (level > TOP_LEVEL) throw new Refusal("topLevel", { name: actor.name, level: TOP_LEVEL });
    const { talents, abilities } = choicesFor(actor, library);
    const [talent, ability] = [
      talents.find(({ uuid }) => uuid === chosen.talent),
      abilities.find((each) => each === chosen.ability),
    ];
    if (talents.length > 0 && !talent) throw new Refusal("chooseTalent");
    if (abilities.length > 0 && !ability) throw new Refusal("chooseModifier");
    const stored = actor._source.system;
    const known = actor.items.filter((item) => item.getFlag(SYSTEM_ID, "gainedAt") !== level).map(({ name }) => name);
    const learnt = library.withGrants(talent ? [talent] : []).filter(({ name }) => !known.includes(name));
    const { health, proficiency } = gainsAt(level, stored.abilities.con + Number(ability === "con"));
    const armor = [...new Set(armorFrom(learnt))].filter((each) => ![...stored.armorProficiencies].includes(each));
    const record: LevelRecord = { health, proficiency, ability: ability ?? null, armor };
    const items = learnt.map((item, index) =>
      gained(item, level, { _id: hash([actor.uuid, level, index]), sort: lastPlace(actor) + index }),
    );
    await writeGains(actor, level, items, {
      system: fieldsWith(actor, record, 1),
      flags: { [SYSTEM_ID]: { levels: { [level]: record } } },
    });
  });

/** A player keeps the right to a level that a GM gave. */
export const takeBackLevel = (actor: Character, level: number) =>
  inQueue("items", [actor], async () => {
    requireLevel(actor, level);
    requireUpToDate();
    const record = lastGains(actor);
    if (!record) throw new Refusal("levelByHand", { level });
    const flags = {
      [SYSTEM_ID]: {
        levels: { [level]: null },
        earnedLevel: game.user.isGM ? 0 : Number(flagOf(actor, "earnedLevel")) || 0,
      },
    };
    await saved(update(actor, { system: fieldsWith(actor, record, -1), flags }));
    await dropGains(actor, level);
  });

/** A level that asks nothing is taken at once. Any other waits for the character's player, as does any for one who is yet to be built. */
export async function giveLevel(actor: Character, library: Library): Promise<void> {
  const level = earnedLevel(actor) + 1;
  if (level > TOP_LEVEL) return;
  const { talents, abilities } = choicesFor(actor, library);
  if (!isNew(actor) && level === levelOf(actor) + 1 && talents.length + abilities.length === 0)
    await levelUp(actor, level, library);
  else await saved(update(actor, { flags: { [SYSTEM_ID]: { earnedLevel: level } } }));
}
