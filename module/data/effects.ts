import { LIMITS } from "../../src/rules/limits.ts";
import { TRIGGERS } from "../../src/shapes.ts";
import { coreEffectSchema, EffectModel } from "../compat.ts";
import { flag, modFields, oneOf, whole, wholeOrNull, words } from "./fields.ts";

const oldModSchema = () => ({ ...coreEffectSchema(), ...modFields(), order: whole(0, 0, LIMITS.count), item: words() });

/** How world format 1 stored a fitted mod. Foundry would hide an effect of an unknown type from the migration. */
export class OldModModel extends EffectModel<ReturnType<typeof oldModSchema>, ActiveEffect.Implementation> {
  static override defineSchema = oldModSchema;
}

const onHitSchema = () => ({
  ...coreEffectSchema(),
  trigger: oneOf(TRIGGERS, "Trigger", "hit"),
  turns: wholeOrNull(1),
  untilRest: flag(),
});

/** On an item, an effect to apply to its target. On a creature, the copy that was applied. */
export class OnHitModel extends EffectModel<ReturnType<typeof onHitSchema>, ActiveEffect.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.OnHit"];
  static override defineSchema = onHitSchema;
}

/** The effect that shows a status or a condition has a fixed id, so that adding it twice cannot make two. */
export const iconId = (name: string) => `ag${name}`.padEnd(16, "0").slice(0, 16);
export const DOWN_ICON_ID = iconId("down");
