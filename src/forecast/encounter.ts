/** Reads an encounter from a file or a macro. Each creature is a name, with or without a count, or a sketch. */
import * as v from "valibot";
import { stateOf } from "../ledger/change.ts";
import { ARMOR_CLASSES, suitOf } from "../rules/armor.ts";
import { PLAIN_CREATURE, TYPE_SETS } from "../rules/creature.ts";
import { EDGES } from "../rules/d20.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS } from "../rules/damage-types.ts";
import { FLAMMABILITIES } from "../rules/defense.ts";
import { FormulaError, parseFormula } from "../rules/dice.ts";
import { LIMITS } from "../rules/limits.ts";
import { stacksOf, STATUSES } from "../rules/statuses.ts";
import { tableOf } from "../rules/tables.ts";
import { excessOf } from "../rules/weapon.ts";
import { between, Flat } from "../schema/values.ts";
import { blankGear } from "../spreadsheet/gear.ts";
import { COVER_KINDS } from "./cover.ts";
import { type Fighter, kitOf } from "./fighter.ts";
import type { Encounter } from "./forecast.ts";
import { EncounterError, MOST_CREATURES } from "./limits.ts";
import { readingsOf } from "./names.ts";
import { FIRES } from "./tactics.ts";

function isFormula(text: string): boolean {
  try {
    return Boolean(parseFormula(text));
  } catch (error) {
    if (error instanceof FormulaError) return false;
    throw error;
  }
}

const Rating = v.optional(between(0, LIMITS.rating), 0);
const Carrier = {
  element: v.optional(v.picklist(["", ...ELEMENTS]), ""),
  potency: v.optional(between(1, LIMITS.flat), 1),
};

const PartSchema = v.strictObject({
  dice: v.optional(v.pipe(v.string(), v.check(isFormula, "This is no formula of dice, such as 2d6 + 1.")), ""),
  flat: v.optional(Flat, 0),
  type: v.picklist(DAMAGE_TYPES),
  delivery: v.optional(v.picklist(["", ...DELIVERIES]), ""),
  ...Carrier,
});

/** A sketch is a creature written down as a few values, with one weapon. */
const SketchSchema = v.strictObject({
  name: v.optional(v.string()),
  kind: v.optional(v.picklist(["character", "npc"]), "character"),
  bonus: v.optional(Flat, 0),
  mode: v.optional(v.picklist(EDGES)),
  statuses: v.optional(v.record(v.picklist(STATUSES), between(0, LIMITS.flat)), {}),
  armor: v.optional(v.picklist(ARMOR_CLASSES), "unarmored"),
  grade: v.optional(between(0, LIMITS.rating)),
  proficient: v.optional(v.boolean(), true),
  powered: v.optional(v.boolean(), false),
  dexterity: v.optional(Flat, 0),
  toughness: Rating,
  health: v.optional(between(1, LIMITS.count), 20),
  flammability: v.optional(v.picklist(FLAMMABILITIES), "resistant"),
  ...tableOf(TYPE_SETS, () => v.optional(v.array(v.picklist(DAMAGE_TYPES)), [])),
  weapon: v.strictObject({
    melee: v.optional(v.boolean(), false),
    ap: Rating,
    ignoresArmor: v.optional(v.boolean(), false),
    magic: v.optional(between(0, LIMITS.magic), 0),
    parts: v.pipe(
      v.array(PartSchema),
      v.check(
        (parts) =>
          !parts.every(({ dice }) => isFormula(dice)) || !excessOf(parts.map(({ dice }) => parseFormula(dice))),
        "It has too many parts or dice.",
      ),
    ),
  }),
  ammo: v.optional(v.strictObject({ ap: Rating, ...Carrier })),
});

function fighterOfSketch(sketch: v.InferOutput<typeof SketchSchema>, place: string): Fighter {
  const {
    kind,
    bonus,
    mode,
    armor,
    grade,
    powered,
    health,
    ammo,
    weapon: { melee, ...weapon },
  } = sketch;
  const gun = blankGear("weapon", "").system;
  const rounds = blankGear("ammunition", "").system;
  // A sketch's Wisdom is always 0. With Wisdom as the weapon's ability, `bonus` is the whole attack bonus.
  const system = {
    ...gun,
    ...weapon,
    kind: melee ? "melee" : "ranged",
    ability: "wis",
    proficient: false,
    attackBonus: bonus,
  } as const;
  return {
    name: sketch.name ?? place,
    baseActor: null,
    creature: {
      ...PLAIN_CREATURE,
      ...tableOf(TYPE_SETS, (set) => new Set(sketch[set])),
      ...(mode && { [mode]: new Set(["attacks"]) }),
      isCharacter: kind === "character",
      abilities: { ...PLAIN_CREATURE.abilities, dex: sketch.dexterity },
      toughness: sketch.toughness,
      flammability: sketch.flammability,
      suit: suitOf({ class: armor, grade, powered }),
      armorProficiencies: new Set(sketch.proficient ? ARMOR_CLASSES : []),
    },
    max: health,
    state: stateOf({
      health: { value: health, max: health, necrotic: 0, mended: 0 },
      stacks: stacksOf(sketch.statuses),
    }),
    skills: [],
    ...kitOf([
      {
        id: "weapon",
        name: "weapon",
        effects: [],
        type: "weapon",
        system: { ...system, ammo: { ...gun.ammo, kind: ammo ? "rounds" : "" } },
      },
      {
        id: "rounds",
        name: "rounds",
        effects: [],
        type: "ammunition",
        system: { ...rounds, ...ammo, kind: "rounds", quantity: Infinity },
      },
    ]),
  };
}

export function parsed<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  within = "",
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = [within, v.getDotPath(issue)].filter(Boolean).join(".");
  const detail = issue.expected === "never" ? "There is no such key." : issue.message;
  throw new EncounterError("invalid", { path: path || "encounter", detail });
}

const CoverKind = v.optional(v.picklist(COVER_KINDS), "none");

export const EncounterSchema = v.strictObject({
  name: v.optional(v.string(), ""),
  party: v.array(v.unknown()),
  foes: v.array(v.unknown()),
  fire: v.optional(v.picklist(FIRES), "spread"),
  cover: v.optional(
    v.pipe(
      v.custom<object>(
        (given) => typeof given === "object" && !Array.isArray(given),
        'It names the cover of each side, such as { "foes": "sandbags" }.',
      ),
      v.strictObject({ party: CoverKind, foes: CoverKind }),
    ),
    {},
  ),
  /** The worked cases state their exact chance to win here. The key is allowed, and ignored. */
  exactWin: v.optional(v.number()),
});

/** Looks up a name, or an object such as an actor. */
export type Find<Found> = (given: unknown) => Promise<Found | undefined> | Found | undefined;

/** What a name such as `4 Raider` means, and how many of it. `path` is its place in the encounter. */
export async function countedOf<Found>(text: string, path: string, find: Find<Found>): Promise<[Found, number]> {
  for (const [named, count] of readingsOf(text)) {
    const found = await find(named);
    if (found) return [found, count];
  }
  throw new EncounterError("unknown", { path, detail: text });
}

/** An object for which `find` gives undefined is read as a sketch. `others` is the size of the other side. */
export async function readSide(side: string, entries: unknown[], find: Find<Fighter>, others = 0): Promise<Fighter[]> {
  const fighters: Fighter[] = [];
  for (const [index, given] of entries.entries()) {
    const path = `${side}.${index}`;
    const [fighter, count] =
      typeof given === "string"
        ? await countedOf(given, path, find)
        : [(await find(given)) ?? fighterOfSketch(parsed(SketchSchema, given, path), path), 1];
    if (others + fighters.length + count > MOST_CREATURES)
      throw new EncounterError("tooMany", { most: MOST_CREATURES });
    fighters.push(...Array<Fighter>(count).fill(fighter));
  }
  if (fighters.length === 0) throw new EncounterError("empty", { path: side });
  return fighters;
}

export async function readEncounter(data: unknown, find: Find<Fighter>): Promise<Encounter & { name: string }> {
  const { name, fire, cover, ...sides } = parsed(EncounterSchema, data);
  const party = await readSide("party", sides.party, find);
  return { name, fire, cover, party, foes: await readSide("foes", sides.foes, find, party.length) };
}
