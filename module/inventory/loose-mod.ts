/** A mod in its two forms: an Item while it is loose, an Active Effect on the suit while it is fitted. */
import * as v from "valibot";
import { fittedMod } from "../../src/fitted-mod.ts";
import { read } from "../../src/schemas.ts";
import { changesOf, withChanges } from "../compat.ts";

export type Fitted = ActiveEffect.OfType<"mod">;

const LooseSchema = v.object({
  system: v.looseObject({}),
  effects: v.array(
    v.object({
      name: v.string(),
      img: v.nullish(v.string()),
      description: v.optional(v.string()),
      disabled: v.optional(v.boolean()),
      changes: v.array(v.object({ key: v.string(), mode: v.number(), value: v.string() })),
    }),
  ),
});

/** The effect's data for one of these mods. */
export function asFitted(mod: Item.OfType<"mod">, order: number) {
  const effects = mod.effects.map((effect) => {
    const { name, img, description, disabled } = effect;
    return { name, img, description, disabled, changes: changesOf(effect) };
  });
  const { changes, ...data } = fittedMod(
    { name: mod.name, img: mod.img, system: mod.system.toObject(), effects },
    order,
  );
  return withChanges(data, changes);
}

/** A fitted mod that a macro made, and no drop, remembers nothing. */
function remembered({ system }: Fitted) {
  try {
    return read(LooseSchema, JSON.parse(system.item));
  } catch {
    return null;
  }
}

/** The mod as an unsaved item, with whatever was edited while it was fitted. */
export function asLoose(fitted: Fitted): Item.Implementation {
  const { name, img, description } = fitted;
  const { slot, element } = fitted.system;
  const was = remembered(fitted);
  const changes = changesOf(fitted);
  const had = was?.effects.flatMap((effect) => (effect.disabled ? [] : effect.changes)) ?? [];
  const effects = JSON.stringify(had) === JSON.stringify(changes) ? (was?.effects ?? []) : [{ name, img, changes }];
  return new Item.implementation({
    name,
    img,
    type: "mod",
    system: { ...was?.system, description, slot, element, quantity: 1 },
    effects: effects.map(({ changes: own, ...effect }) => withChanges({ ...effect, system: {} }, own)),
  });
}
