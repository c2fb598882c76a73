/** A creature's manoeuvres, as the action bar and its sheet show them. */
import { appliedEffectOf } from "../attack/gather.ts";
import { endsNothing } from "../attack/requirements.ts";
import { shortageNow, usesLeft } from "../attack/supplies.ts";
import type { Usable } from "../data/items/weapon.ts";
import { ledgerOf } from "../ledger/read.ts";
import { t } from "../utils/i18n.ts";

/** Whether the item's user has an effect that it gives. */
function isOn({ actor, effects, system }: Usable): boolean {
  const applied = actor && system.onSelf ? ledgerOf(actor).state.effects : [];
  const isApplied = (effect: ActiveEffect.Implementation) =>
    effect.is("onHit") && applied.some(({ id, name }) => name === effect.name && id === appliedEffectOf(effect).id);
  return effects.some(isApplied);
}

/** One button for these copies of a manoeuvre, which is marked if it is on for all of them. */
export function manoeuvreView(id: string, copies: readonly [Usable, ...Usable[]]) {
  const [item] = copies;
  const left = usesLeft(item);
  return {
    id,
    uuid: item.uuid,
    name: item.name,
    img: item.img,
    left: left !== null && { count: left, text: t("Sheet.left", { left }) },
    isOn: copies.every(isOn),
    isIdle: copies.every((copy) => shortageNow(copy) !== null || endsNothing(copy)),
  };
}
