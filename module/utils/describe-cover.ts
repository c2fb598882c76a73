/** Cover from an object or a guard, in the same words on cards, in the odds and while aiming. */
import { thresholdOf } from "../../src/rules/armor.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { apLabel } from "./describe.ts";
import { t } from "./i18n.ts";

type Behind = NonNullable<CardTarget["behind"]>;

/** "Sandbags 4". A grade of 0 stops nothing, and also stands for one that this user may not know, so it is left out. */
export const coverName = ({ name, grade }: Behind) => (grade > 0 ? t("Behind.brief", { name, grade }) : name);

/** "Behind Sandbags 4". */
export const behindLabel = (behind: Behind) => t("Behind.label", { name: coverName(behind) });

/** An English name that ends as a plural does: Sandbags, but not Glass or Cactus. */
const isPlural = (name: string) => /[^su]s$/i.test(name);

/** "Sandbags 4 stop 4 or less", "Crate 3 stops 3 or less", "Sandbags 4 − AP I = 3". */
export function coverStops({ name, grade }: Behind, ap: number): string {
  if (ap > 0) return t("Why.cover.pierced", { name, grade, ap: apLabel(ap), threshold: thresholdOf(grade, ap) });
  return t(isPlural(name) ? "Why.cover.plural" : "Why.cover.singular", { name, grade });
}

/** "Half cover (+2)", with the object that gives it. */
export function coverLabel({ cover, behind }: Pick<CardTarget, "cover" | "behind">): string {
  const label = t(`Cover.${cover}`);
  return behind ? t("Behind.cover", { cover: label, name: coverName(behind) }) : label;
}
