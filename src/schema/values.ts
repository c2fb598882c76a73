/** The rules' types as schemas, for reading what another client has written. */
import * as v from "valibot";
import { type Attack, type DiceResults, SUCCESSES } from "../rules/attack.ts";
import { ABILITIES, TYPE_SETS } from "../rules/creature.ts";
import { DICE_CHANGES } from "../rules/dice-changes.ts";
import { EDGES, MODES } from "../rules/d20.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS } from "../rules/damage-types.ts";
import { COVERS, type Defense, FLAMMABILITIES } from "../rules/defense.ts";
import { LIMITS } from "../rules/limits.ts";
import { OBSTACLES } from "../rules/range.ts";
import { STATUSES } from "../rules/statuses.ts";
import { tableOf } from "../rules/tables.ts";
import { excessOf, REACHES } from "../rules/weapon.ts";
import { EFFECT_TRIGGERS } from "./documents.ts";
import type { Name } from "./language.ts";
import { FAMILIES } from "./weapon-family.ts";
import { AREA_SHAPES } from "../rules/area.ts";

export const between = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
export const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
export const listOf = <Entry extends v.GenericSchema>(entry: Entry, most: number) =>
  v.pipe(v.array(entry), v.maxLength(most));

export const Whole = between(-1e9, 1e9);
export const Count = between(0, 1e9);
export const Flat = between(-LIMITS.flat, LIMITS.flat);
export const Money = v.pipe(v.number(), v.finite());
export const Id = text(100);

/** The data, or null if it is not of that shape. */
export function read<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> | null {
  const result = v.safeParse(schema, data);
  return result.success ? result.output : null;
}

/** Numbers by status. A status may be missing, so that adding one to the rules leaves old data readable. */
export const StacksSchema = v.object(tableOf(STATUSES, () => v.exactOptional(Whole)));

const DamageType = v.picklist(DAMAGE_TYPES);
const Flammability = v.picklist(FLAMMABILITIES);

const FormulaSchema = v.object({
  dice: listOf(v.object({ count: between(1, LIMITS.dice), faces: between(1, LIMITS.faces) }), LIMITS.dice),
  flat: Whole,
});

/** A damage part as a macro gives it. Its formula is read later. */
export const PartSpecSchema = v.object({
  dice: v.optional(text(LIMITS.formula)),
  flat: v.optional(Flat),
  type: DamageType,
  delivery: v.optional(v.picklist(["", ...DELIVERIES])),
  element: v.nullish(v.picklist(["", ...ELEMENTS])),
  potency: v.optional(between(1, LIMITS.flat)),
});

/** A check as a link or a macro names it: by an ability or a skill. */
export const NamedCheckSchema = v.object({
  name: v.string(),
  difficulty: between(0, LIMITS.flat),
  success: v.optional(v.picklist(SUCCESSES)),
  /** Players are told its difficulty. */
  shown: v.optional(v.boolean()),
});
export type NamedCheck = v.InferOutput<typeof NamedCheckSchema>;

/** Who sees a check's result besides the GMs: with `private` its creature's owners, and with `blind` nobody. */
const SecrecySchema = v.optional(v.picklist(["private", "blind"]));
export type Secrecy = v.InferOutput<typeof SecrecySchema>;

/** The check that a card asks of its targets. */
export const AskedCheckSchema = v.object({
  ...NamedCheckSchema.entries,
  ability: v.picklist(ABILITIES),
  skill: v.optional(Id),
  /** The language key of its name, unless it is a skill that the GM named. */
  key: v.optional(Id),
  /** By the roll mode of the user who asked. */
  secrecy: SecrecySchema,
  /** The item that asks for it helps, so its effects come on a success. */
  helps: v.optional(v.boolean()),
});
export type AskedCheck = v.InferOutput<typeof AskedCheckSchema>;

export const nameOfCheck = ({ name, key }: Pick<AskedCheck, "name" | "key">): Name => (key ? { key } : name);

export const HazardSchema = v.object({
  check: v.optional(NamedCheckSchema),
  ...PartSpecSchema.entries,
  ap: v.optional(between(0, LIMITS.rating)),
  ignoresArmor: v.optional(v.boolean()),
  title: v.optional(text(LIMITS.title)),
});

const PartSchema = v.object({
  ...FormulaSchema.entries,
  type: DamageType,
  delivery: v.picklist(DELIVERIES),
  element: v.nullable(v.picklist(ELEMENTS)),
  potency: between(1, LIMITS.flat),
});

const ReasonSchema = v.object({
  mode: v.picklist(EDGES),
  cause: text(40),
  name: v.optional(text(LIMITS.name)),
  secret: v.optional(v.boolean()),
});
const ReasonsSchema = v.optional(listOf(ReasonSchema, 30));

/** A check that has been rolled. */
export const RolledCheckSchema = v.object({
  test: v.object({ mode: v.picklist(MODES), bonus: Whole, reasons: ReasonsSchema, fails: v.optional(v.boolean()) }),
  d20s: listOf(Count, 2),
  passed: v.boolean(),
  secrecy: SecrecySchema,
});
export type RolledCheck = v.InferOutput<typeof RolledCheckSchema>;

export const AttackSchema: v.GenericSchema<Attack> = v.object({
  parts: v.pipe(
    v.array(PartSchema),
    v.check((parts) => !excessOf(parts)),
  ),
  ap: Count,
  ignoresArmor: v.boolean(),
  magic: between(0, LIMITS.magic),
  diceChanges: v.optional(listOf(v.picklist(DICE_CHANGES), DICE_CHANGES.length)),
  roll: v.nullable(
    v.object({
      mode: v.picklist(MODES),
      bonus: Whole,
      byCharacter: v.boolean(),
      criticalDoubles: v.boolean(),
      keen: v.optional(v.boolean()),
      reasons: ReasonsSchema,
    }),
  ),
  elemental: v.boolean(),
  kindling: v.object({ least: v.nullable(Flammability), override: v.nullable(Flammability) }),
});

const DiceResultsSchema: v.GenericSchema<DiceResults> = v.object({
  attack: listOf(Count, 2),
  damage: listOf(listOf(Count, LIMITS.dice * 2), LIMITS.parts),
});

export const DefenseSchema: v.GenericSchema<Defense> = v.object({
  evasion: Whole,
  grade: Whole,
  toughness: Whole,
  flammability: Flammability,
  ...tableOf(TYPE_SETS, () => v.array(DamageType)),
  isObject: v.optional(v.boolean()),
});

/** A target, as it was when it was chosen. */
export const CardTargetSchema = v.object({
  actor: Id,
  token: v.nullable(Id),
  name: text(LIMITS.name),
  hidden: v.boolean(),
  cover: v.picklist(COVERS),
  /** The solid object that is its cover, with that object's token. */
  behind: v.optional(v.object({ name: text(LIMITS.name), grade: Count, token: v.nullable(Id) })),
  /** The flammability of what it stands in. */
  fuel: v.optional(Flammability),
  /** It is an object, so no attack roll and no check is made for it. */
  isObject: v.optional(v.boolean()),
  ignition: v.nullable(between(1, 10)),
  /** Which of the card's rolls is for it, on a card with several attackers. It is then listed once for each. */
  roll: v.optional(Count),
  /** The advantage and disadvantage that its own conditions, and its distance, give the attack. */
  reasons: ReasonsSchema,
  obstacles: v.optional(listOf(v.picklist(OBSTACLES), OBSTACLES.length)),
  /** Its own attack roll. The card's first target has none, and takes the card's. */
  d20s: v.optional(listOf(Count, 2)),
  /** The second d20 that the first target needed, if the card's attack roll was made without it. */
  secondD20: v.optional(Count),
  /** The second half of its critical's dice, for each part, if the card's damage was rolled without them. */
  criticalDice: v.optional(listOf(listOf(Count, LIMITS.dice), LIMITS.parts)),
});
export type CardTarget = v.InferOutput<typeof CardTargetSchema>;

const Pixels = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));
const PointSchema = v.object({ x: Pixels, y: Pixels });

/** Where an area was put, in its scene's pixels. No rule reads it: it is for drawing the attack. */
export const AimSchema = v.object({
  scene: Id,
  /** The scene level, on v14. */
  level: v.nullable(Id),
  shape: v.picklist(AREA_SHAPES),
  origin: v.object({ ...PointSchema.entries, elevation: Pixels }),
  toward: PointSchema,
  reach: Pixels,
  /** The token at which it was aimed, if it was not aimed at a point. */
  token: v.nullable(Id),
});
export type Aim = v.InferOutput<typeof AimSchema>;

/** The tokens that one use of an item puts on the map. */
export const PlacingSchema = v.object({
  /** The UUIDs of the actor that places them, and of its token. */
  by: Id,
  token: Id,
  /** Where the item was aimed, on that token's scene and level. */
  at: PointSchema,
  /** The UUID of an actor for each token. */
  actors: listOf(Id, LIMITS.placed),
  /** Whether the placer's token was hidden. */
  hidden: v.optional(v.boolean()),
});
export type Placing = v.InferOutput<typeof PlacingSchema>;

export const EffectChangeSchema = v.object({ key: v.string(), type: Id, value: v.string() });

/** An effect that a weapon, a power or a consumable applies to its target. It has no place for flags or scripts. */
export const AppliedEffectSchema = v.object({
  /** The same for each use, so that a second hit renews the effect. It is the id of the target's Active Effect. */
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/)),
  name: v.pipe(v.string(), v.trim(), v.nonEmpty()),
  img: v.nullable(v.string()),
  trigger: v.picklist(EFFECT_TRIGGERS),
  turns: v.nullable(between(1, LIMITS.flat)),
  untilRest: v.optional(v.boolean()),
  untilTurnStart: v.optional(v.boolean()),
  group: v.optional(text(LIMITS.name)),
  statuses: v.array(Id),
  changes: listOf(EffectChangeSchema, LIMITS.changes),
});
export type AppliedEffect = v.InferOutput<typeof AppliedEffectSchema>;

/** One roll of a card: damage, healing, or neither when an item only applies effects. */
export const CardRollSchema = v.object({
  /** For a defense such as Parry. Absent where no weapon was used. */
  reach: v.optional(v.picklist(REACHES)),
  /** For the sound of the weapon. Absent where its name and ammunition do not tell. */
  family: v.optional(v.picklist(FAMILIES)),
  /** Who makes it, on a card with several attackers. */
  by: v.optional(v.object({ actor: Id, name: text(LIMITS.name), hidden: v.boolean() })),
  attack: v.nullable(AttackSchema),
  healing: v.nullable(FormulaSchema),
  /** The status whose damage this is. */
  status: v.nullable(v.picklist(STATUSES)),
  results: DiceResultsSchema,
});
export type CardRoll = v.InferOutput<typeof CardRollSchema>;
