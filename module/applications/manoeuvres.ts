/** A creature's manoeuvres, as the action bar and its sheet show them. */
import { MANOEUVRES_UUID } from "../../src/packs/starters.ts";
import { appliedEffectOf } from "../attack/gather.ts";
import { endsNothing } from "../attack/requirements.ts";
import { shortageNow, usesLeft } from "../attack/supplies.ts";
import { giveFeature } from "../characters/features.ts";
import { Library } from "../characters/library.ts";
import type { Usable } from "../data/items/weapon.ts";
import { ledgerOf } from "../ledger/read.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { Refusal } from "../utils/notices.ts";

/** An item with a trigger is not used by choice, so it is no manoeuvre. */
export const isManoeuvre = (item: Item.Implementation): boolean =>
  item.is("weapon", "consumable") && item.system.manoeuvre && !item.system.trigger;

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

const IDENTIFIER = "manoeuvres";

/** Whether a creature has yet to get the feature that grants the usual manoeuvres. */
export const lacksManoeuvres = ({ items }: Actor.Implementation) =>
  !items.some((item) => item.is("feature") && item.system.effectiveIdentifier === IDENTIFIER);

/** A second click waits for the first, and then finds nothing to do. */
export const giveManoeuvres = (actor: Actor.Implementation) =>
  inQueue("fields", [actor], async () => {
    if (!lacksManoeuvres(actor)) return;
    const feature = (await Library.open()).findPreferringWorld(MANOEUVRES_UUID);
    if (!feature?.is("feature")) throw new Refusal("noManoeuvres");
    await giveFeature(feature, actor);
  });
