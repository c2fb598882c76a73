import { START } from "../../../src/rules/advancement.ts";
import { ARMOR_CLASSES } from "../../../src/rules/armor.ts";
import { ABILITIES } from "../../../src/rules/creature.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { tableOf } from "../../../src/rules/tables.ts";
import type { Stock } from "../../../src/rules/trade.ts";
import { REACHES } from "../../../src/rules/weapon.ts";
import { FEATURE_KINDS } from "../../../src/schema/documents.ts";
import { effectTags, tag, type Tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import {
  booleanField,
  choicesField,
  htmlField,
  integerField,
  optionalChoiceField,
  stringField,
  usesField,
} from "../fields.ts";
import { type ItemType, type ShownField, usesFields } from "./item-type.ts";

const { ArrayField, SchemaField, SetField } = foundry.data.fields;

const featureSchema = () => ({
  description: htmlField(),
  uses: usesField(),
  defense: new SchemaField({
    ability: optionalChoiceField(ABILITIES, "Ability"),
    trained: booleanField(true),
    against: optionalChoiceField(REACHES, "Reach"),
  }),
  kind: optionalChoiceField(FEATURE_KINDS, "FeatureKind"),
  level: integerField(1, 1),
  archetype: stringField(),
  armorProficiencies: choicesField(ARMOR_CLASSES, "ArmorClass"),
  grants: new ArrayField(stringField()),
  suggested: new SchemaField({
    abilities: new SchemaField(tableOf(ABILITIES, () => integerField(0, START.least, START.most))),
    skills: new SetField(stringField()),
    origin: stringField(),
    kit: new ArrayField(new SchemaField({ uuid: stringField(), quantity: integerField(1, 1, LIMITS.count) })),
  }),
});

/** An archetype, an origin or a talent. With an ability under `defense` it is an Active Defense, such as Dodge. */
export class FeatureModel
  extends foundry.abstract.TypeDataModel<ReturnType<typeof featureSchema>, Item.Implementation>
  implements ItemType
{
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Limited", "ARMOR_GRADE.Feature"];
  static override defineSchema = featureSchema;

  get tags(): Tag[] {
    const { ability, against } = this.defense;
    const defense = ability ? [tag(t("Sheet.defense", { ability: t(`Ability.${ability}`) }), "ap")] : [];
    const reach = ability && against ? [tag(t(`Reach.${against}`))] : [];
    const kind = this.kind ? [tag(t(`FeatureKind.${this.kind}`))] : [];
    return [...kind, ...defense, ...reach, ...effectTags(this.parent)];
  }

  get headerFields(): ShownField[] {
    return [];
  }

  get sections(): ItemType["sections"] {
    const defends = this.defense.ability !== "";
    return {
      choice: [
        "kind",
        this.kind === "talent" && "level",
        this.kind === "talent" && { path: "archetype", placeholder: t("Builder.anyArchetype") },
      ],
      ...(this.kind === "archetype" && {
        suggested: ABILITIES.map((ability) => ({
          path: `suggested.abilities.${ability}`,
          label: t(`Ability.${ability}`),
        })),
      }),
      uses: usesFields(this.uses, "Sheet.noLimit"),
      defense: [
        "defense.ability",
        defends && { path: "defense.against", blank: t("Sheet.anyAttack") },
        defends && "defense.trained",
      ],
    };
  }

  get isStackable(): boolean {
    return false;
  }

  get ware(): Stock | null {
    return null;
  }

  get isLoot(): boolean {
    return false;
  }
}
