/** What a card may tell this user of an effect that a target gained, and of the cover that it stood behind. */
import { IMMUNITIES } from "../../../src/rules/conditions.ts";
import { isOneOf } from "../../../src/rules/tables.ts";
import type { AppliedEffect, CardTarget } from "../../../src/schema/values.ts";
import { isArmorInSight } from "../../canvas/names.ts";
import type { Card } from "../../data/card.ts";
import { changeTag, effectName } from "../../utils/describe.ts";
import { say, t } from "../../utils/i18n.ts";
import { findActor, findToken, mayObserve } from "../../utils/lookup.ts";
import { houseRules } from "../../utils/settings.ts";

/** A token may have been deleted since the card was posted. */
function knowsGrade(uuid: string | null): boolean {
  const token = findToken(uuid);
  return token ? mayObserve(token.actor) || isArmorInSight(token) : game.user.isGM || houseRules().armorInSight;
}

/** Like a target's own grade, a guard's that is not in plain sight is told only where dice have met it. */
export const knownCover = (behind: CardTarget["behind"]) =>
  behind && (knowsGrade(behind.token) ? behind : { ...behind, grade: 0 });

/** An effect's name, unless the card's title has it, and what it changes as far as this user may know. */
export function gainedLabel(card: Card, effect: AppliedEffect, target: CardTarget): string {
  const name = effectName(effect.name);
  const isObserved = mayObserve(findActor(target.actor));
  const conditions = effect.statuses.flatMap((status) => (isOneOf(IMMUNITIES, status) ? t(`Status.${status}`) : []));
  const changes = effect.changes
    .filter(({ key }) => isObserved || (key === "system.bonuses.grade" && knowsGrade(target.token)))
    .map((change) => changeTag(change).text);
  const what = [...conditions.filter((each) => each !== name), ...changes].join(" · ");
  if (name === say(card.title)) return what || t("Card.takesEffect");
  return what ? t("Card.gained", { name, what }) : name;
}
