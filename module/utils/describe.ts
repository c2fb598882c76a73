/** The rules' data in the rulebook's words, for cards, sheets and links alike. */
import { formatFormula } from "../../src/rules/dice.ts";
import { roman } from "../../src/rules/roman.ts";
import type { Damage, Part } from "../../src/rules/weapon.ts";
import { t } from "./i18n.ts";

export const apLabel = (ap: number) => t("Ap", { rating: roman(ap) });

/** "4d4 Piercing + Fire", "2d6 Acid 2". */
function partLabel(part: Part): string {
  const named = (type: string) =>
    type === "acid" && part.potency > 1 ? t("AcidX", { x: part.potency }) : t(`DamageType.${type}`);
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
