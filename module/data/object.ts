import { ARMOR_CLASSES, type Suit, UNARMORED } from "../../src/rules/armor.ts";
import { IMMUNITIES } from "../../src/rules/conditions.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { immunitiesOf, isBarredToObjects, OBJECT_FORMS, type ObjectForm } from "../../src/rules/objects.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { CreatureModel, creatureSchema } from "./creature.ts";
import { choiceField, integerField } from "./fields.ts";

/** Scenery with health and a grade. It has a creature's fields, so that it has a ledger, cards and undo as one does. */
export class ObjectModel extends CreatureModel {
  static override LOCALIZATION_PREFIXES = [...CreatureModel.LOCALIZATION_PREFIXES, "ARMOR_GRADE.Object"];

  declare form: ObjectForm;
  declare grade: number;

  static override defineSchema() {
    return {
      ...creatureSchema(ARMOR_CLASSES),
      form: choiceField(OBJECT_FORMS, "Object.Form", "solid"),
      grade: integerField(0, 0, LIMITS.rating),
    };
  }

  override get isObject(): boolean {
    return true;
  }

  override get armor(): null {
    return null;
  }

  override get suit(): Suit {
    return { ...UNARMORED, grade: this.grade };
  }

  override prepareDerivedData(): void {
    for (const type of immunitiesOf(this.form)) this.immune.add(type);
    for (const condition of IMMUNITIES) this.conditionImmunities.add(condition);
    // Imported data, or the effect of an item that it holds, may still name a status or a condition.
    for (const status of STATUSES.filter(isBarredToObjects)) this.stacks[status] = 0;
    this.ally = false;
    super.prepareDerivedData();
    this.conditions.clear();
  }
}
