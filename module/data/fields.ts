import { SLOTS } from "../../src/rules/armor.ts";
import { ELEMENTS } from "../../src/rules/damage-types.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { RARITIES } from "../../src/rules/trade.ts";
import { RECOVERIES } from "../../src/schema/documents.ts";
import type { KeyUnder } from "../../src/schema/language.ts";
import { choicesOf } from "../utils/i18n.ts";
import { readFormula } from "../utils/notices.ts";

const { BooleanField, HTMLField, NumberField, SchemaField, SetField, StringField } = foundry.data.fields;

export const integerField = (initial: number, min: number = -LIMITS.flat, max: number = LIMITS.flat) =>
  new NumberField({ required: true, nullable: false, integer: true, initial, min, max });

export const nullableIntegerField = (min: number, max: number = LIMITS.flat) =>
  new NumberField({ required: true, nullable: true, integer: true, initial: null, min, max });

export const moneyField = () => new NumberField({ required: true, nullable: false, initial: 0, min: 0 });

export const booleanField = (initial = false) => new BooleanField({ initial });

export const stringField = () => new StringField({ required: true, blank: true, initial: "" });

export const htmlField = () => new HTMLField({ required: true, blank: true, initial: "" });

type Choice<Id extends string> = foundry.data.fields.StringField<{ required: true }, Id, Id, Id>;

function pickField<Id extends string>(choices: Record<string, string>, initial: Id | undefined): Choice<Id> {
  const options = { required: true, blank: initial === "", choices, initial } as const;
  return new StringField<{ required: true }, Id, Id, Id>(options);
}

/** One of some ids, labelled by the language keys under `prefix`. */
export const choiceField = <Prefix extends string, Id extends KeyUnder<Prefix>>(
  ids: readonly Id[],
  prefix: Prefix,
  initial: NoInfer<Id>,
) => pickField<Id>(choicesOf(ids, prefix), initial);

export const optionalChoiceField = <Prefix extends string, Id extends KeyUnder<Prefix>>(
  ids: readonly Id[],
  prefix: Prefix,
) => pickField<Id | "">(choicesOf(ids, prefix), "");

export const choicesField = <Prefix extends string, Id extends KeyUnder<Prefix>>(
  ids: readonly Id[],
  prefix: Prefix,
  initial: readonly Id[] = [],
) => new SetField(pickField<Id>(choicesOf(ids, prefix), undefined), { initial: () => [...initial] });

/** A validator must throw: v14 ignores a failure that it returns. */
export function formulaField(initial = "") {
  const options = {
    required: true,
    blank: true,
    initial,
    validate: (text: unknown) => void readFormula(String(text)),
  } as const;
  return new StringField<Omit<typeof options, "validate">>(options);
}

export const goodsFields = () => ({
  description: htmlField(),
  quantity: integerField(1, 0, LIMITS.count),
  price: moneyField(),
  rarity: choiceField(RARITIES, "Rarity", "common"),
});

export const usesField = () =>
  new SchemaField({
    spent: integerField(0, 0),
    max: nullableIntegerField(1),
    recovery: choiceField(RECOVERIES, "Recovery", "never"),
    every: integerField(1, 1),
  });

export const modFields = () => ({
  slot: choiceField(SLOTS, "Slot", "elemental"),
  element: optionalChoiceField(ELEMENTS, "DamageType"),
});
