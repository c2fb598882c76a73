/** The rules' data in the rulebook's words, for cards, sheets and links alike. */
import type { EffectChange } from "../../src/effect-changes.ts";
import { TYPE_SETS } from "../../src/rules/creature.ts";
import { DAMAGE_TYPES } from "../../src/rules/damage-types.ts";
import { formatFormula } from "../../src/rules/dice.ts";
import { roman } from "../../src/rules/roman.ts";
import { isOneOf } from "../../src/rules/tables.ts";
import type { Damage, Part } from "../../src/rules/weapon.ts";
import { EFFECT_KEYS } from "../../src/shapes.ts";
import { changesOf } from "../compat.ts";
import { signed, t } from "./i18n.ts";

export const apLabel = (ap: number) => t("Ap", { rating: roman(ap) });

export const elementLabel = (type: string, potency: number) =>
  type === "acid" && potency > 1 ? t("AcidX", { x: potency }) : t(`DamageType.${type}`);

/** "4d4 Piercing + Fire", "2d6 Acid 2". */
function partLabel(part: Part): string {
  const named = (type: string) => elementLabel(type, part.potency);
  const words = { formula: formatFormula(part), type: named(part.type) };
  return part.element && part.element !== part.type
    ? t("PartWithElement", { ...words, element: named(part.element) })
    : t("Part", words);
}

export interface Tag {
  text: string;
  /** The element or delivery that colours it. */
  tone: string;
}

/** Each part with its delivery, then AP, Ignores Armor and magic. */
export function damageTags({ parts, ap, ignoresArmor, magic }: Damage): Tag[] {
  const tags: Tag[] = parts.flatMap((part) => [
    { text: partLabel(part), tone: part.element ?? "physical" },
    { text: t(`Delivery.${part.delivery}`), tone: part.delivery },
  ]);
  if (ignoresArmor) tags.push({ text: t("IgnoresArmor"), tone: "ap" });
  else if (ap > 0) tags.push({ text: apLabel(ap), tone: "ap" });
  if (magic > 0) tags.push({ text: t("Magic", { magic }), tone: "magic" });
  return tags;
}

export const tag = (text: string, tone = ""): Tag => ({ text, tone });

export const wardLabel = (element: string) => t("Sheet.Change.wards", { value: t(`DamageType.${element}`) });

/** What an effect's key takes, or null if it is not one of the system's. */
export function kindOfKey(key: string): "number" | "type" | "flag" | null {
  if (!isOneOf(EFFECT_KEYS, key)) return null;
  if (key === "system.bonuses.ignoresArmor") return "flag";
  return TYPE_SETS.some((set) => key === `system.${set}`) ? "type" : "number";
}

/** Whether a change is one that the effect sheet would have written. */
export function isUsualChange({ key, type, value }: EffectChange): boolean {
  const kind = kindOfKey(key);
  if (kind === "flag") return value === "true" && (type === "override" || type === "add");
  return kind !== null && type === "add" && (kind === "type" ? isOneOf(DAMAGE_TYPES, value) : /^[+-]?\d+$/.test(value));
}

export function changeTag(change: EffectChange): Tag {
  const { key, value } = change;
  if (!isUsualChange(change)) return tag(t("Sheet.pair", { name: key, value }));
  const type = kindOfKey(key) === "type" && t(`DamageType.${value}`);
  return tag(t(`Sheet.Change.${key.split(".").at(-1)}`, { value: type || signed(Number(value)) }), type ? value : "ap");
}

/** What an item's effects change, but for those that are switched off. */
export const effectTags = ({ effects }: Item.Implementation): Tag[] =>
  effects.contents.flatMap((effect) => (effect.disabled ? [] : changesOf(effect).map(changeTag)));
