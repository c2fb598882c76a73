import * as v from "valibot";
import { type Formula, FormulaError, parseFormula } from "../rules/dice.ts";
import { feetIn } from "../rules/distance.ts";
import { LIMITS } from "../rules/limits.ts";
import { apOf } from "../rules/roman.ts";
import { EFFECT_TRIGGERS } from "../schema/documents.ts";
import { FittedModSchema } from "../schema/fitted-mod.ts";
import { Flat, Id, read } from "../schema/values.ts";
import { Fault } from "./refusal.ts";

export type Cell = string | number;

/** How one kind of value is typed. `read` gives undefined for a blank cell, and throws a Fault for a bad one. */
export interface Spelling<Value> {
  /** `unit` is the one in the column's title, if any. */
  read(text: string, decimalMark: DecimalMark, unit?: string): Value | undefined;
  /** Its cells may be of any length. */
  isLong?: boolean;
  write(value: Value): Cell;
}

/** What a sheet's separator tells of its numbers: spreadsheets save with semicolons where the comma is decimal. */
export type DecimalMark = "." | ",";

/** Leaves only letters and digits, so that `Super-heavy` is `superheavy`. */
export const fold = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace("armour", "armor");

export const isBlank = (text: string) => /^(|[-–—]+|n\/a|none)$/i.test(text);

export function spelling<Value>(
  read: (text: string, decimalMark: DecimalMark, unit: string) => Value,
  write: (value: Value) => Cell,
): Spelling<Value> {
  return { read: (text, decimalMark, unit = "") => (isBlank(text) ? undefined : read(text, decimalMark, unit)), write };
}

export const plainText: Spelling<string> = { read: (text) => text || undefined, write: (text) => text, isLong: true };

const looksBlank = (text: string) => text !== "" && isBlank(text.replace(/^'+(?=[^'])/, ""));

/** Text in which "-" and "none" mean that there is none. After an apostrophe they mean themselves. */
export const label = spelling(
  (text) => (looksBlank(text) ? text.slice(1) : text),
  (text) => (looksBlank(text) ? `'${text}` : text),
);

/** A value that may be left unset, which is written as a blank cell. */
export const orBlank = <Value, Unset extends null | "">(
  set: Spelling<Value>,
  unset: Unset,
): Spelling<Value | Unset> => ({
  read: (text, decimalMark) => set.read(text, decimalMark),
  write: (value) => (value === unset ? "" : set.write(value as Value)),
});

export function choice<Key extends string>(keys: readonly Key[], aliases: Record<string, Key> = {}): Spelling<Key> {
  const known = new Map([...keys.map((key) => [fold(key), key] as const), ...Object.entries(aliases)]);
  const read = (text: string) => {
    const key = known.get(fold(text));
    if (key === undefined && !isBlank(text)) throw new Fault("choice", { text, choices: keys.join(", ") });
    return key;
  };
  return { read, write: (key) => key };
}

export const yesNo = spelling(
  (text) => {
    if (/^(yes|y|true|1|x|✓|✔)$/i.test(text)) return true;
    if (/^(no|n|false|0)$/i.test(text)) return false;
    throw new Fault("yesNo", { text });
  },
  (yes) => (yes ? "yes" : "no"),
);

/** NaN unless it is a number, perhaps with its thousands marked. */
export function numberOf(text: string, decimalMark: DecimalMark): number {
  const plain = text
    .normalize("NFKC")
    .replace(/^[−–]/, "-")
    .replace(/^([+-])\s+/, "$1");
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(plain) && plain.includes(decimalMark)) {
    throw new Fault("unclearNumber", { text });
  }
  const [, grouped, , fraction = "0"] =
    /^([+-]?[1-9]\d{0,2}([\s.,'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(plain) ?? [];
  if (grouped) return Number(`${grouped.replace(/[\s.,'’]/g, "")}.${fraction}`);
  return /^[+-]?(\d+|\d*[.,]\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain.replace(",", ".")) + 0 : NaN;
}

const isWhole = (value: number, least: number, most: number) =>
  Number.isSafeInteger(value) && value >= least && value <= most;

export const whole = (least: number, most: number) =>
  spelling(
    (text, decimalMark) => {
      const value = numberOf(text, decimalMark);
      if (!isWhole(value, least, most)) throw new Fault("whole", { text, least, most });
      return value;
    },
    (value) => value,
  );

/** In whole feet, from any unit that the cell or its title names. Of two ranges, such as `20/60`, the first counts. */
export const feet = (most: number) =>
  spelling(
    (text, decimalMark, titleUnit) => {
      const [, first = "", own = "", last = ""] =
        /^([\d\s.,]*\d(?:[eE][+-]?\d+)?)\s*([\p{L}'’′]*)\.?(?:\s*\/[\d\s.,/]*([\p{L}'’′]*)\.?)?$/u.exec(
          text.normalize("NFKC"),
        ) ?? [];
      const size = own || last ? feetIn(own || last) : (feetIn(titleUnit) ?? 1);
      const exact = numberOf(first, decimalMark) * (size ?? NaN);
      const value = size === 1 ? exact : Math.round(exact);
      if (!isWhole(value, 0, most)) throw new Fault("length", { text, most });
      return value;
    },
    (value) => value,
  );

export const armorPiercing = (most: number) =>
  spelling(
    (text, decimalMark) => {
      const value = apOf(text.normalize("NFKC")) ?? numberOf(text.replace(/^ap[\s-]*/i, ""), decimalMark);
      if (!isWhole(value, 0, most)) throw new Fault("ap", { text, most });
      return value;
    },
    (value) => value,
  );

export function formulaOf(text: string): Formula {
  try {
    return parseFormula(text);
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    throw new Fault(`formula.${error.fault}`, { text, dice: LIMITS.dice, faces: LIMITS.faces, flat: LIMITS.flat });
  }
}

/** It is checked, and kept as it was typed. */
export const formulaText = spelling(
  (text) => {
    formulaOf(text);
    return text;
  },
  (text) => text,
);

const PICTURE = /\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(\?|$)|^data:image\//i;

/** Foundry refuses a whole item whose picture is of no kind that it knows. */
const picture = spelling(
  (text) => {
    if (!PICTURE.test(text)) throw new Fault("image", { text });
    return text;
  },
  (text) => text,
);

export const image = { ...picture, isLong: true };

/** A cell that only an export writes. */
const json = <Value extends object>(
  schema: v.GenericSchema<unknown, Value>,
  fault: "effects" | "mods" | "places" | "powers",
): Spelling<Value> => ({
  isLong: true,
  ...spelling(
    (text) => {
      const value = read(v.pipe(v.string(), v.parseJson(), schema), text);
      if (!value) throw new Fault(fault);
      return value;
    },
    (value) => (Object.keys(value).length > 0 ? JSON.stringify(value) : ""),
  ),
});

const some = <Entries extends v.ObjectEntries>(entries: Entries) => v.partial(v.looseObject(entries));

/** What Foundry would refuse in an effect is refused here, where its row can be named. A module's type has a dot. */
const EffectSchema = v.looseObject({
  ...some({
    _id: v.nullable(v.pipe(v.string(), v.regex(/^[a-z\d]{16}$/i))),
    type: v.pipe(v.string(), v.regex(/^(base|onHit|mod|[\w-]+\.[\w-]+)$/)),
    img: v.nullable(v.pipe(v.string(), v.regex(PICTURE))),
    description: v.string(),
    disabled: v.boolean(),
    transfer: v.boolean(),
    statuses: v.array(v.pipe(v.string(), v.nonEmpty())),
    changes: v.array(
      some({ key: v.string(), mode: v.pipe(v.number(), v.integer()), priority: v.nullable(v.number()) }),
    ),
    system: some({
      trigger: v.picklist(EFFECT_TRIGGERS),
      turns: v.nullable(v.pipe(Flat, v.minValue(1))),
      untilRest: v.boolean(),
      untilTurnStart: v.boolean(),
      group: v.string(),
    }),
  }).entries,
  name: v.pipe(v.string(), v.regex(/\S/)),
});

export const effects = json<object[]>(v.array(EffectSchema), "effects");

const PlacedSchema = v.object({
  uuid: Id,
  count: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(LIMITS.placed)),
});

export const places = json(v.array(PlacedSchema), "places");

export const powers = json(v.array(Id), "powers");

export const mods = json(v.record(v.pipe(v.string(), v.regex(/^[a-z\d]+$/i)), FittedModSchema), "mods");
