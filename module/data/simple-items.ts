/** The items that are only their fields. */
import { SLOTS } from "../../src/rules/armor.ts";
import { ABILITIES } from "../../src/rules/creature.ts";
import { ELEMENTS } from "../../src/rules/damage-types.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { flag, goods, html, oneOf, oneOrNone, uses, whole, words } from "./fields.ts";

const { TypeDataModel } = foundry.abstract;

export const modFields = () => ({
  slot: oneOf(SLOTS, "Slot", "elemental"),
  element: oneOrNone(ELEMENTS, "DamageType"),
});

const modSchema = () => ({ ...goods(), ...modFields() });

export class ModModel extends TypeDataModel<ReturnType<typeof modSchema>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Mod"];
  static override defineSchema = modSchema;
}

const ammunitionSchema = () => ({
  ...goods(),
  kind: words(),
  ap: whole(0, 0, LIMITS.rating),
  element: oneOrNone(ELEMENTS, "DamageType"),
  potency: whole(1, 1),
});

export class AmmunitionModel extends TypeDataModel<ReturnType<typeof ammunitionSchema>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Ammunition"];
  static override defineSchema = ammunitionSchema;
}

const featureSchema = () => ({
  description: html(),
  uses: uses(),
  defense: new foundry.data.fields.SchemaField({ ability: oneOrNone(ABILITIES, "Ability"), trained: flag(true) }),
});

export class FeatureModel extends TypeDataModel<ReturnType<typeof featureSchema>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Limited", "ARMOR_GRADE.Feature"];
  static override defineSchema = featureSchema;
}

export class GearModel extends TypeDataModel<ReturnType<typeof goods>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods"];
  static override defineSchema = goods;
}
