/** A mod is an Item while it is loose, and plain data in its suit while it is fitted. */
import type { FittedMod } from "../../../src/schema/documents.ts";
import { fittedMod } from "../../../src/schema/fitted-mod.ts";
import { changesOf, withChanges } from "../../compat.ts";

/** A fitted mod as an unsaved item. */
export function asLoose(
  { name, img, effects, description, price, rarity, slot, element, grants }: FittedMod,
  more: object = {},
): Item.Implementation {
  return new Item.implementation({
    name,
    ...(img && { img }),
    type: "mod",
    system: { description, price, rarity, slot, element, grants },
    effects: effects.map(({ changes, ...effect }) =>
      withChanges({ ...effect, img: effect.img || null, system: {} }, changes),
    ),
    ...more,
  });
}

export function asFitted(mod: Item.OfType<"mod">, order: number): FittedMod {
  const effects = mod.effects.map((effect) => ({ ...effect.toObject(), changes: changesOf(effect) }));
  return fittedMod({ name: mod.name, img: mod.img, system: mod.system, effects }, order);
}
