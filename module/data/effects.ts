import { LIMITS } from "../../src/rules/limits.ts";
import { EFFECT_TRIGGERS } from "../../src/schema/documents.ts";
import { coreEffectSchema, EffectModel } from "../compat.ts";
import { booleanField, choiceField, integerField, modFields, nullableIntegerField, stringField } from "./fields.ts";

const oldModSchema = () => ({
  ...coreEffectSchema(),
  ...modFields(),
  order: integerField(0, 0, LIMITS.count),
  item: stringField(),
});

/** How world format 1 stored a fitted mod. Foundry would hide an effect of an unknown type from the migration. */
export class OldModModel extends EffectModel<ReturnType<typeof oldModSchema>, ActiveEffect.Implementation> {
  static override defineSchema = oldModSchema;
}

const onHitSchema = () => ({
  ...coreEffectSchema(),
  trigger: choiceField(EFFECT_TRIGGERS, "Trigger", "hit"),
  turns: nullableIntegerField(1),
  untilRest: booleanField(),
  untilTurnStart: booleanField(),
  group: stringField(),
});

/** On an item, an effect to apply to its target. On a creature, the copy that was applied. */
export class OnHitModel extends EffectModel<ReturnType<typeof onHitSchema>, ActiveEffect.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.OnHit"];
  static override defineSchema = onHitSchema;
}
