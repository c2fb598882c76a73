import { START, TOP_LEVEL } from "../../../src/rules/advancement.ts";
import { ARMOR_CLASSES } from "../../../src/rules/armor.ts";
import { ABILITIES } from "../../../src/rules/creature.ts";
import { asIdentifier } from "../../../src/rules/grants.ts";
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

const kitFields = () => ({ uuid: stringField(), quantity: integerField(1, 1, LIMITS.count) });

const featureSchema = () => ({
  description: htmlField(),
  uses: usesField(),
  defense: new SchemaField({
    ability: optionalChoiceField(ABILITIES, "Ability"),
    trained: booleanField(true),
    against: optionalChoiceField(REACHES, "Reach"),
  }),
  kind: optionalChoiceField(FEATURE_KINDS, "FeatureKind"),
  identifier: stringField(),
  level: integerField(1, 1),
  archetype: stringField(),
  armorProficiencies: choicesField(ARMOR_CLASSES, "ArmorClass"),
  grants: new ArrayField(stringField()),
  suggested: new SchemaField({
    abilities: new SchemaField(tableOf(ABILITIES, () => integerField(0, START.least, START.most))),
    skills: new SetField(stringField()),
    origin: stringField(),
    kit: new ArrayField(new SchemaField(kitFields())),
    talents: new ArrayField(stringField()),
    finds: new ArrayField(new SchemaField({ ...kitFields(), level: integerField(2, 2, TOP_LEVEL) })),
  }),
});

type Core = foundry.abstract.TypeDataModel<ReturnType<typeof featureSchema>, Item.Implementation>;

/** An archetype, an origin or a talent. With an ability under `defense` it is an Active Defense, such as Dodge. */
export class FeatureModel
  extends foundry.abstract.TypeDataModel<ReturnType<typeof featureSchema>, Item.Implementation>
  implements ItemType
{
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Limited", "ARMOR_GRADE.Feature"];
  static override defineSchema = featureSchema;

  /** A feature from world format 2 has no identifier, so its name serves. Renaming it stores the old name as one. */
  get effectiveIdentifier(): string {
    return asIdentifier(this.identifier || this.parent.name);
  }

  /**
   * Whether another world item has this identifier. Only one world item can override a compendium's feature, so a
   * duplicate needs a new identifier.
   */
  private get isDuplicate(): boolean {
    const { actor, pack, id } = this.parent;
    if (actor || pack || !this.identifier) return false;
    return game.items.some(
      (other) =>
        other.id !== id && other.is("feature") && other.system.effectiveIdentifier === this.effectiveIdentifier,
    );
  }

  protected override async _preCreate(...given: Parameters<Core["_preCreate"]>) {
    if ((await super._preCreate(...given)) === false) return false;
    const isBlank = !this.identifier && !this.kind && !this.description;
    if (isBlank || this.isDuplicate)
      this.parent.updateSource({ system: { identifier: asIdentifier(foundry.utils.randomID()) } });
  }

  protected override async _preUpdate(...given: Parameters<Core["_preUpdate"]>) {
    if ((await super._preUpdate(...given)) === false) return false;
    const [changed] = given;
    const isRenamed = changed.name !== undefined && changed.name !== this.parent.name;
    if (isRenamed && !this.identifier && !foundry.utils.hasProperty(changed, "system.identifier"))
      foundry.utils.setProperty(changed, "system.identifier", this.effectiveIdentifier);
  }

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
        this.kind === "rank" && { path: "level", label: t("Builder.rankLevel") },
        this.kind !== "" && { path: "identifier", placeholder: this.effectiveIdentifier },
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
