import { LIMITS } from "../../src/rules/limits.ts";
import { TRIGGERS } from "../../src/shapes.ts";
import { coreEffectSchema, EffectModel } from "../compat.ts";
import { oneOf, whole, wholeOrNull, words } from "./fields.ts";
import { modFields } from "./simple-items.ts";

const fittedModSchema = () => ({
  ...coreEffectSchema(),
  ...modFields(),
  order: whole(0, 0, LIMITS.count),
  item: words(),
});

/** A mod in the suit that holds this effect. */
export class FittedModModel extends EffectModel<ReturnType<typeof fittedModSchema>, ActiveEffect.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Mod"];
  static override defineSchema = fittedModSchema;
}

const onHitSchema = () => ({
  ...coreEffectSchema(),
  trigger: oneOf(TRIGGERS, "Trigger", "hit"),
  turns: wholeOrNull(1),
});

/** On an item, what it gives to a target. On a creature, the copy that it was given. */
export class OnHitModel extends EffectModel<ReturnType<typeof onHitSchema>, ActiveEffect.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.OnHit"];
  static override defineSchema = onHitSchema;
}
