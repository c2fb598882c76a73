import { t } from "../../utils/i18n.ts";
import { idOf, subjects } from "../../utils/subjects.ts";
import type { ShownField } from "./item-type.ts";
import type { WeaponModel } from "./weapon.ts";

/** The fields of the check that an item can ask in place of an attack roll. */
export function checkFields({ action, check }: WeaponModel): ShownField[] {
  const { name, difficulty } = check;
  const choices = Object.fromEntries(subjects().map((subject) => [idOf(subject), subject.name]));
  const subject: ShownField = { path: "check.name", kind: "select", choices, blank: t("Sheet.none") };
  if (!name) return [subject];
  const against = { path: "check.difficulty", placeholder: t("Sheet.usersDifficulty") };
  if (action === "attack") return [subject, against, "check.success"];
  return [subject, against, difficulty === null && "ability", "check.helps"];
}
