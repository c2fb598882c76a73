import { SLOTS } from "../../src/rules/armor.ts";
import { ELEMENTS } from "../../src/rules/damage-types.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { RARITIES } from "../../src/rules/trade.ts";
import { RECOVERIES } from "../../src/shapes.ts";
import { choicesOf } from "../utils/i18n.ts";
import { readFormula } from "../utils/notices.ts";

const { BooleanField, HTMLField, NumberField, SchemaField, SetField, StringField } = foundry.data.fields;

export const whole = (initial: number, min: number = -LIMITS.flat, max: number = LIMITS.flat) =>
  new NumberField({ required: true, nullable: false, integer: true, initial, min, max });

export const wholeOrNull = (min: number, max: number = LIMITS.flat) =>
  new NumberField({ required: true, nullable: true, integer: true, initial: null, min, max });

export const money = () => new NumberField({ required: true, nullable: false, initial: 0, min: 0 });

export const flag = (initial = false) => new BooleanField({ initial });

export const words = () => new StringField({ required: true, blank: true, initial: "" });

export const html = () => new HTMLField({ required: true, blank: true, initial: "" });

type Choice<Id extends string> = foundry.data.fields.StringField<{ required: true }, Id, Id, Id>;

function choiceField<Id extends string>(choices: Record<string, string>, initial: Id | undefined): Choice<Id> {
  const options = { required: true, blank: initial === "", choices, initial } as const;
  return new StringField<{ required: true }, Id, Id, Id>(options);
}

/** One of some ids, labelled by the language keys under `prefix`. */
export const oneOf = <Id extends string>(ids: readonly Id[], prefix: string, initial: NoInfer<Id>) =>
  choiceField<Id>(choicesOf(ids, prefix), initial);

export const oneOrNone = <Id extends string>(ids: readonly Id[], prefix: string) =>
  choiceField<Id | "">(choicesOf(ids, prefix), "");

export const someOf = <Id extends string>(ids: readonly Id[], prefix: string, initial: readonly Id[] = []) =>
  new SetField(choiceField<Id>(choicesOf(ids, prefix), undefined), { initial: () => [...initial] });

/** A validator must throw: v14 ignores a failure that it returns. */
export function formula(initial = "") {
  const options = {
    required: true,
    blank: true,
    initial,
    validate: (text: unknown) => void readFormula(String(text)),
  } as const;
  return new StringField<Omit<typeof options, "validate">>(options);
}

export const goods = () => ({
  description: html(),
  quantity: whole(1, 0, LIMITS.count),
  price: money(),
  rarity: oneOf(RARITIES, "Rarity", "common"),
});

export const uses = () =>
  new SchemaField({
    spent: whole(0, 0),
    max: wholeOrNull(1),
    recovery: oneOf(RECOVERIES, "Recovery", "never"),
    every: whole(1, 1),
  });

export const modFields = () => ({
  slot: oneOf(SLOTS, "Slot", "elemental"),
  element: oneOrNone(ELEMENTS, "DamageType"),
});
