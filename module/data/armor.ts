import { ARMOR_CLASSES, SLOTS, type Suit, suitOf } from "../../src/rules/armor.ts";
import type { Element } from "../../src/rules/damage-types.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { workingMods } from "../../src/rules/mods.ts";
import { tableOf } from "../../src/rules/tables.ts";
import { flag, goods, oneOf, wholeOrNull } from "./fields.ts";

const armorSchema = () => ({
  ...goods(),
  class: oneOf(ARMOR_CLASSES, "ArmorClass", "light"),
  grade: wholeOrNull(0, LIMITS.rating),
  evasion: wholeOrNull(-100, LIMITS.rating),
  slots: new foundry.data.fields.SchemaField(tableOf(SLOTS, () => wholeOrNull(0, LIMITS.slots))),
  powered: flag(),
});

export class ArmorModel extends foundry.abstract.TypeDataModel<ReturnType<typeof armorSchema>, Item.Implementation> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Armor"];

  static override defineSchema() {
    return armorSchema();
  }

  /** The suit's figures, with its class's baseline where it has none of its own. */
  get suit(): Suit {
    return suitOf(this);
  }

  get worn(): boolean {
    return this.parent.actor?.system.worn === this.parent.id;
  }

  get proficient(): boolean {
    return this.parent.actor?.system.isProficientIn(this.class) ?? true;
  }

  /** Every fitted mod, in the order of fitting, whether or not there is still room for it. */
  get mods(): ActiveEffect.OfType<"mod">[] {
    const mods = this.parent.effects.contents.flatMap((effect) => (effect.is("mod") ? [effect] : []));
    return mods.sort((one, other) => one.system.order - other.system.order);
  }

  get workingMods(): ActiveEffect.OfType<"mod">[] {
    const fitted = this.mods.map((effect) => ({ slot: effect.system.slot, element: effect.system.element, effect }));
    return workingMods(fitted, this.suit.slots).map(({ effect }) => effect);
  }

  get wards(): Element[] {
    return this.workingMods.flatMap(({ system, disabled }) =>
      system.slot === "elemental" && system.element && !disabled ? [system.element] : [],
    );
  }
}
