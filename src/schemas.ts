/** The rules' types as schemas, for reading what another client has written. */
import * as v from "valibot";
import { type Attack, type Faces, OUTCOMES, type Resolution, type Ruling, SCALES, VERDICTS } from "./rules/attack.ts";
import { MODES } from "./rules/d20.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS } from "./rules/damage-types.ts";
import { ARMOR_REASONS, RESISTANCES } from "./rules/damage.ts";
import { COVERS, type Defense, FLAMMABILITIES } from "./rules/defense.ts";
import { LIMITS } from "./rules/limits.ts";
import { STATUSES } from "./rules/statuses.ts";
import { tableOf } from "./rules/tables.ts";
import { excessOf } from "./rules/weapon.ts";
import { TYPE_SETS } from "./shapes.ts";

export const between = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
export const text = (most: number) => v.pipe(v.string(), v.maxLength(most));
export const listOf = <Entry extends v.GenericSchema>(entry: Entry, most: number) =>
  v.pipe(v.array(entry), v.maxLength(most));

export const Whole = between(-1e9, 1e9);
export const Count = between(0, 1e9);
export const Id = text(100);

/** The record, or null if it is not of that shape. */
export function read<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> | null {
  const result = v.safeParse(schema, data);
  return result.success ? result.output : null;
}

export const StacksSchema = v.object(tableOf(STATUSES, () => Count));
export const GainsSchema = v.object(tableOf(STATUSES, () => v.exactOptional(Whole)));

const DamageType = v.picklist(DAMAGE_TYPES);
const Flammability = v.picklist(FLAMMABILITIES);

export const FormulaSchema = v.object({
  dice: listOf(v.object({ count: between(1, LIMITS.dice), faces: between(1, LIMITS.faces) }), LIMITS.dice),
  flat: Whole,
});

const PartSchema = v.object({
  ...FormulaSchema.entries,
  type: DamageType,
  delivery: v.picklist(DELIVERIES),
  element: v.nullable(v.picklist(ELEMENTS)),
  potency: between(1, LIMITS.flat),
});

export const AttackSchema: v.GenericSchema<Attack> = v.object({
  parts: v.pipe(
    v.array(PartSchema),
    v.check((parts) => !excessOf(parts)),
  ),
  ap: Count,
  ignoresArmor: v.boolean(),
  magic: between(0, LIMITS.magic),
  roll: v.nullable(
    v.object({ mode: v.picklist(MODES), bonus: Whole, byCharacter: v.boolean(), criticalDoubles: v.boolean() }),
  ),
  elemental: v.boolean(),
  kindling: v.object({ least: v.nullable(Flammability), override: v.nullable(Flammability) }),
});

export const FacesSchema: v.GenericSchema<Faces> = v.object({
  attack: listOf(Count, 2),
  damage: listOf(listOf(Count, LIMITS.dice * 2), LIMITS.parts),
});

export const DefenseSchema: v.GenericSchema<Defense> = v.object({
  evasion: Whole,
  grade: Whole,
  toughness: Whole,
  flammability: Flammability,
  ...tableOf(TYPE_SETS, () => v.array(DamageType)),
});

export const RulingSchema: v.GenericSchema<Ruling> = v.object({
  verdict: v.exactOptional(v.nullable(v.picklist(VERDICTS))),
  scale: v.exactOptional(v.picklist(SCALES)),
  ignoresArmor: v.exactOptional(v.boolean()),
});

const PartResultSchema = v.object({
  reason: v.picklist(ARMOR_REASONS),
  threshold: Count,
  faces: v.array(Count),
  flat: Whole,
  afterArmor: Count,
  resistance: v.picklist(RESISTANCES),
  afterResistance: Count,
});

export const ResolutionSchema: v.GenericSchema<Resolution> = v.object({
  outcome: v.picklist(OUTCOMES),
  evasion: Whole,
  steps: v.nullable(v.object({ parts: v.array(PartResultSchema), toughness: Count, total: Count, necrotic: Count })),
  ignition: v.nullable(v.object({ face: Count, needed: Count })),
  damage: Count,
  necrotic: Count,
  gains: GainsSchema,
});

/** A target, as it was when it was chosen. */
export const MarkSchema = v.object({
  actor: Id,
  token: v.nullable(Id),
  name: text(LIMITS.name),
  hidden: v.boolean(),
  cover: v.picklist(COVERS),
  ignition: v.nullable(between(1, 10)),
});
export type Mark = v.InferOutput<typeof MarkSchema>;
