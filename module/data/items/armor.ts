import { upgradeMods } from "../../../src/migrations/format-1-mods.ts";
import { ARMOR, ARMOR_CLASSES, SLOTS, type Suit, suitOf, untrainedPenalty } from "../../../src/rules/armor.ts";
import { isProficientIn } from "../../../src/rules/creature.ts";
import type { DamageType } from "../../../src/rules/damage-types.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { workingMods } from "../../../src/rules/mods.ts";
import { tableOf } from "../../../src/rules/tables.ts";
import { RARITIES, type Stock } from "../../../src/rules/trade.ts";
import type { FittedMod } from "../../../src/schema/documents.ts";
import { signed } from "../../../src/schema/language.ts";
import { oldMods } from "../../sync/format.ts";
import { tag, type Tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import {
  booleanField,
  choiceField,
  goodsFields,
  integerField,
  modFields,
  moneyField,
  nullableIntegerField,
  stringField,
} from "../fields.ts";
import type { ItemType, ShownField } from "./item-type.ts";

const { ArrayField, SchemaField, TypedObjectField } = foundry.data.fields;

const described = () => ({
  name: stringField(),
  img: stringField(),
  description: stringField(),
  disabled: booleanField(),
});

/**
 * A suit holds its mods as plain data. On v13 an effect added to a token's item vanishes at the token's next update.
 */
const fittedModField = () =>
  new SchemaField({
    ...described(),
    ...modFields(),
    grants: new ArrayField(stringField()),
    price: moneyField(),
    rarity: choiceField(RARITIES, "Rarity", "common"),
    order: integerField(0, 0, LIMITS.count),
    effects: new ArrayField(
      new SchemaField({
        ...described(),
        changes: new ArrayField(new SchemaField({ key: stringField(), type: stringField(), value: stringField() })),
      }),
    ),
  });

const armorSchema = () => ({
  ...goodsFields(),
  class: choiceField(ARMOR_CLASSES, "ArmorClass", "light"),
  grade: nullableIntegerField(0, LIMITS.rating),
  evasion: nullableIntegerField(-100, LIMITS.rating),
  slots: new SchemaField(tableOf(SLOTS, () => nullableIntegerField(0, LIMITS.slots))),
  powered: booleanField(),
  mods: new TypedObjectField(fittedModField()),
});

export type SuitMod = FittedMod & {
  id: string;
  /** The suit has room for it. Those fitted first keep their place when the suit shrinks. */
  fits: boolean;
};

export class ArmorModel
  extends foundry.abstract.TypeDataModel<ReturnType<typeof armorSchema>, Item.Implementation>
  implements ItemType
{
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Armor"];
  static override defineSchema = armorSchema;

  /** The suit's values, with its class's baseline where it has none of its own. */
  get suit(): Suit {
    return suitOf(this);
  }

  get worn(): boolean {
    return this.parent.actor?.system.worn === this.parent.id;
  }

  /** Every mod, in the order of fitting. */
  get fitted(): SuitMod[] {
    // A format 1 suit in a locked compendium cannot be migrated, and still holds its mods as effects.
    const effects = oldMods(this.parent).map((effect) => effect.toObject());
    const stored: Record<string, FittedMod> = { ...(effects.length > 0 && upgradeMods(effects).mods), ...this.mods };
    const mods = Object.entries(stored).map(([id, mod]) => ({ ...mod, id }));
    mods.sort((one, other) => one.order - other.order || (one.id < other.id ? -1 : 1));
    const fitting = workingMods(mods, this.suit.slots);
    return mods.map((mod) => ({ ...mod, fits: fitting.includes(mod) }));
  }

  /** The mods that work while the suit is worn. */
  get activeMods(): SuitMod[] {
    return this.fitted.filter(({ fits, disabled }) => fits && !disabled);
  }

  /** The UUIDs of the powers that its mods grant to its wearer. */
  get powers(): string[] {
    return this.activeMods.flatMap(({ grants }) => grants);
  }

  get wards(): DamageType[] {
    return this.activeMods.flatMap(({ slot, element }) => (slot === "elemental" && element ? [element] : []));
  }

  get tags(): Tag[] {
    return this.tagsFor(this.parent.actor);
  }

  /** The suit's tags as this creature would wear it. */
  tagsFor(actor: Actor.Implementation | null): Tag[] {
    const { suit } = this;
    const wearer = actor?.system;
    const proficient = !wearer || isProficientIn(suit.class, wearer);
    const { evasion, speed } = untrainedPenalty(suit, proficient);
    const untrained = speed ? "untrainedAndSlow" : evasion ? "untrainedPenalty" : "untrained";
    return [
      tag(t(`ArmorClass.${suit.class}`)),
      tag(t("Sheet.grade", { grade: suit.grade }), "ap"),
      tag(t("Sheet.Change.evasion", { value: signed(suit.evasion) }), "physical"),
      suit.powered && tag(t("Armor.FIELDS.powered.label"), "electric"),
      suit.noisy && tag(t("Sheet.noisy")),
      !proficient && tag(t(`Sheet.${untrained}`, { evasion, speed }), "fire"),
    ].filter((each) => each !== false);
  }

  /** A suit has no quantity field on its sheet, since each suit has its own mods. */
  get headerFields(): ShownField[] {
    return ["price", "rarity"];
  }

  /** A value that the suit does not override shows its class's baseline. */
  get sections(): ItemType["sections"] {
    const baseline = ARMOR[this.class];
    const values = ["grade", "evasion", "slots.elemental", "slots.utility"].map((path) => {
      const value = foundry.utils.getProperty(this.suit, path);
      const usual = foundry.utils.getProperty(baseline, path);
      return { path, value, hint: t("Sheet.baseline", { value: Number(usual) }) };
    });
    return { suit: ["class", ...values, baseline.powerable && "powered"] };
  }

  get isStackable(): boolean {
    return false;
  }

  get ware(): Stock | null {
    return this;
  }

  /** Armor with no price, such as a beast's hide, cannot be looted. */
  get isLoot(): boolean {
    return this.price > 0;
  }
}
