/** How an item shows that it is a manoeuvre, whom it is for and what it needs, on its own sheet and among its tags. */
import { isNear } from "../../../src/rules/distance.ts";
import { tag, type Tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import type { ShownField } from "./item-type.ts";
import type { WeaponModel } from "./weapon.ts";

/** None of this applies to an item with a trigger, which nobody chooses to use. */
export function manoeuvreTags({ trigger, action, manoeuvre, onSelf, ends, requires, parent }: WeaponModel): Tag[] {
  if (trigger) return [];
  const isHelp = action !== "attack";
  const isBrief = parent.effects.some(
    (effect) => effect.is("onHit") && !effect.disabled && effect.system.untilTurnStart,
  );
  return [
    manoeuvre && tag(t("Manoeuvres.tag"), "ap"),
    isHelp && onSelf && tag(t("Manoeuvres.onSelf")),
    isHelp && ends !== "" && tag(t("Manoeuvres.ends", { status: t(`Status.${ends}`) }), "healing"),
    requires !== "" && tag(t(`Requirement.${requires}`)),
    isBrief && tag(t("Sheet.untilTurnStart")),
  ].filter((each) => each !== false);
}

export function manoeuvreFields({ trigger, action }: WeaponModel): ShownField[] {
  if (trigger) return [];
  const isHelp = action !== "attack";
  const blank = t("Sheet.none");
  return [isHelp && { path: "ends", blank }, { path: "requires", blank }, "manoeuvre", isHelp && "onSelf"];
}

/**
 * Whether a manoeuvre is for a friend, and so for its user if nobody is targeted. One that gives effects is, if it says
 * that it helps, or if it asks no check and its range is a neighbour's.
 */
export function isForFriend({ action, check, range }: WeaponModel): boolean {
  return action === "heal" || (action === "effect" && (check.helps || (!check.name && range > 0 && isNear(range))));
}
