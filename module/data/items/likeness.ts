import { hash } from "../../../src/schema/hash.ts";
import { changesOf } from "../../compat.ts";

/** A key that is equal for identical items. It ignores quantity, and which ammunition is loaded. */
function likenessOf(item: Item.Implementation): string {
  const system = Object.entries(foundry.utils.flattenObject({ ...item.toObject().system, quantity: 0 })).filter(
    ([path]) => path !== "ammo.loaded",
  );
  const effects = item.effects.map((effect) => [
    effect.disabled,
    [...effect.statuses],
    changesOf(effect),
    effect.is("onHit") && [
      effect.system.trigger,
      effect.system.turns,
      effect.system.untilRest,
      effect.system.untilTurnStart,
      effect.system.group,
    ],
  ]);
  return JSON.stringify([item.type, item.name, system.sort(([one], [other]) => (one < other ? -1 : 1)), effects]);
}

export const isLike = (one: Item.Implementation, other: Item.Implementation) =>
  one.type === other.type && one.name === other.name && likenessOf(one) === likenessOf(other);

/** A short form of `likenessOf`, to store. It is the same in every tab, whatever its language. */
export const fingerprintOf = (item: Item.Implementation) => hash(likenessOf(item));
