/** The items that are little more than their fields: gear, ammunition and loose mods. */
import { ELEMENTS } from "../../../src/rules/damage-types.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import type { Stock } from "../../../src/rules/trade.ts";
import { apLabel, effectTags, elementLabel, tag, type Tag, wardLabel } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import { findListed } from "../../utils/lookup.ts";
import { booleanField, goodsFields, integerField, modFields, optionalChoiceField, stringField } from "../fields.ts";
import { ammunitionKindField, GOODS_FIELDS, type ItemType, type ShownField } from "./item-type.ts";

const { TypeDataModel } = foundry.abstract;

const gearSchema = () => ({ ...goodsFields(), powersSuit: booleanField() });

export class GearModel extends TypeDataModel<ReturnType<typeof gearSchema>, Item.Implementation> implements ItemType {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Equipment"];
  static override defineSchema = gearSchema;

  get tags(): Tag[] {
    return effectTags(this.parent);
  }

  get headerFields(): ShownField[] {
    return GOODS_FIELDS;
  }

  get sections(): ItemType["sections"] {
    return { use: ["powersSuit"] };
  }

  get isStackable(): boolean {
    return true;
  }

  get ware(): Stock | null {
    return this;
  }

  get isLoot(): boolean {
    return true;
  }
}

const ammunitionSchema = () => ({
  ...goodsFields(),
  kind: stringField(),
  ap: integerField(0, 0, LIMITS.rating),
  element: optionalChoiceField(ELEMENTS, "DamageType"),
  potency: integerField(1, 1),
});

export class AmmunitionModel
  extends TypeDataModel<ReturnType<typeof ammunitionSchema>, Item.Implementation>
  implements ItemType
{
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Ammunition"];
  static override defineSchema = ammunitionSchema;

  get tags(): Tag[] {
    const { kind, ap, element, potency } = this;
    const tags = [
      kind && tag(kind),
      ap > 0 && tag(apLabel(ap), "ap"),
      element && tag(elementLabel(element, potency), element),
    ];
    return tags.filter((each) => typeof each === "object");
  }

  get headerFields(): ShownField[] {
    return GOODS_FIELDS;
  }

  get sections(): ItemType["sections"] {
    return {
      rounds: [ammunitionKindField("kind", this.parent), "ap", "element", this.element === "acid" && "potency"],
    };
  }

  get isStackable(): boolean {
    return true;
  }

  get ware(): Stock | null {
    return this;
  }

  get isLoot(): boolean {
    return true;
  }
}

/** The names of the powers that a mod grants. */
export const powerTags = (grants: readonly string[]): Tag[] =>
  grants.map((uuid) => tag(findListed(uuid)?.name ?? t("Builder.missing"), "magic"));

const modSchema = () => ({
  ...goodsFields(),
  ...modFields(),
  grants: new foundry.data.fields.ArrayField(stringField()),
});

export class ModModel extends TypeDataModel<ReturnType<typeof modSchema>, Item.Implementation> implements ItemType {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Mod"];
  static override defineSchema = modSchema;

  get tags(): Tag[] {
    const { slot, element, grants } = this;
    return [
      slot === "elemental" && element ? tag(wardLabel(element), element) : tag(t(`Slot.${slot}`)),
      ...effectTags(this.parent),
      ...powerTags(grants),
    ];
  }

  get headerFields(): ShownField[] {
    return GOODS_FIELDS;
  }

  get sections(): ItemType["sections"] {
    return { fitting: ["slot", this.slot === "elemental" && "element"] };
  }

  get isStackable(): boolean {
    return true;
  }

  get ware(): Stock | null {
    return this;
  }

  get isLoot(): boolean {
    return true;
  }
}
