import { type Area, AREA_SHAPES } from "../../../src/rules/area.ts";
import { type Attack, type ItemCheck, SUCCESSES } from "../../../src/rules/attack.ts";
import { IMMUNITIES } from "../../../src/rules/conditions.ts";
import { ABILITIES, type Creature, PLAIN_CREATURE } from "../../../src/rules/creature.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS } from "../../../src/rules/damage-types.ts";
import { FLAMMABILITIES } from "../../../src/rules/defense.ts";
import { type Formula, formatFormula, withValues } from "../../../src/rules/dice.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { type AttackChoices, attackOf, itemCheckOf, referencedBy } from "../../../src/rules/rolls.ts";
import { fires, fittingStacks, loadedStack, needsAmmunition } from "../../../src/rules/supplies.ts";
import { tableOf } from "../../../src/rules/tables.ts";
import type { Stock } from "../../../src/rules/trade.ts";
import { TRIGGERS, usedArea } from "../../../src/rules/triggers.ts";
import { damageOf, excessOf, type PartSpec, WEAPON_KINDS } from "../../../src/rules/weapon.ts";
import { ACTIONS, REQUIREMENTS } from "../../../src/schema/documents.ts";
import { damageTags, reachTags, tag, type Tag } from "../../utils/describe.ts";
import { choicesOf, t, counted, listed } from "../../utils/i18n.ts";
import { findDocument } from "../../utils/lookup.ts";
import { readFormula, Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { checkTag } from "../../utils/subjects.ts";
import {
  booleanField,
  choiceField,
  formulaField,
  goodsFields,
  integerField,
  nullableIntegerField,
  optionalChoiceField,
  stringField,
  usesField,
} from "../fields.ts";
import { checkFields } from "./check-fields.ts";
import { ammunitionKindField, GOODS_FIELDS, type ItemType, type ShownField, usesFields } from "./item-type.ts";
import { isLike } from "./likeness.ts";
import { manoeuvreFields, manoeuvreTags } from "./manoeuvre.ts";
import { triggerFields, triggerTags } from "./triggered.ts";

const { ArrayField, BooleanField, SchemaField } = foundry.data.fields;

/** Stands in as the wielder of a weapon that nobody holds: a character with no modifiers. */
const NO_WIELDER: Creature = { ...PLAIN_CREATURE, isCharacter: true, proficiency: 0 };

/** Refuses parts with a bad formula, or that together exceed a limit. */
export function checkParts(parts: readonly Pick<PartSpec, "dice">[]): void {
  const excess = excessOf(parts.map(({ dice = "" }) => readFormula(dice)));
  if (excess) throw new Refusal(`Limit.${excess}`, LIMITS);
}

const part = () =>
  new SchemaField({
    dice: formulaField(),
    flat: integerField(0),
    type: choiceField(DAMAGE_TYPES, "DamageType", "piercing"),
    delivery: optionalChoiceField(DELIVERIES, "Delivery"),
    element: optionalChoiceField(ELEMENTS, "DamageType"),
    potency: integerField(1, 1),
  });

function parts() {
  const options: {} = {
    initial: () => [{ dice: "1d6", flat: 0, type: "piercing", delivery: "", element: "", potency: 1 }],
    validate: (value: PartSpec[]) => checkParts(value),
  };
  return new ArrayField(part(), options);
}

const weaponSchema = (action: (typeof ACTIONS)[number]) => ({
  ...goodsFields(),
  kind: choiceField(WEAPON_KINDS, "WeaponKind", "ranged"),
  action: choiceField(ACTIONS, "Action", action),
  ability: choiceField(ABILITIES, "Ability", "dex"),
  proficient: booleanField(true),
  addsAbility: new BooleanField({ required: true, nullable: true, initial: null }),
  attackBonus: integerField(0),
  parts: parts(),
  healing: formulaField(action === "heal" ? "2d4" : ""),
  ap: integerField(0, 0, LIMITS.rating),
  ignoresArmor: booleanField(),
  magic: integerField(0, 0, LIMITS.magic),
  range: integerField(0, 0, LIMITS.count),
  ...tableOf(AREA_SHAPES, () => integerField(0, 0)),
  leastFlammability: optionalChoiceField(FLAMMABILITIES, "Flammability"),
  ammo: new SchemaField({ kind: stringField(), perAttack: integerField(1, 1), loaded: stringField() }),
  check: new SchemaField({
    name: stringField(),
    difficulty: nullableIntegerField(0, LIMITS.flat),
    success: choiceField(SUCCESSES, "Checks.Success", "half"),
    helps: booleanField(),
  }),
  trigger: optionalChoiceField(TRIGGERS, "When"),
  places: new ArrayField(new SchemaField({ uuid: stringField(), count: integerField(1, 1, LIMITS.placed) })),
  manoeuvre: booleanField(),
  onSelf: booleanField(),
  ends: optionalChoiceField(IMMUNITIES, "Status"),
  requires: optionalChoiceField(REQUIREMENTS, "Requirement"),
  uses: usesField(),
  /** A copy of `!isLoot` for the module Item Piles, whose filters read only stored fields, and one at a time. */
  innate: booleanField(),
});

/** A power, or a weapon with no price such as a beast's teeth, is part of its creature. */
const isInnate = ({ kind, price }: { kind?: unknown; price?: unknown }) => kind === "power" || price === 0;

type Core = foundry.abstract.TypeDataModel<ReturnType<typeof weaponSchema>, Item.Implementation>;

export class WeaponModel
  extends foundry.abstract.TypeDataModel<ReturnType<typeof weaponSchema>, Item.Implementation>
  implements ItemType
{
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Goods", "ARMOR_GRADE.Limited", "ARMOR_GRADE.Weapon"];

  static override defineSchema() {
    return weaponSchema("attack");
  }

  static override migrateData(source: Record<string, unknown>) {
    if (this === WeaponModel && "kind" in source && "price" in source) source.innate = isInnate(source);
    return super.migrateData(source);
  }

  protected override async _preCreate(...given: Parameters<Core["_preCreate"]>) {
    if ((await super._preCreate(...given)) === false) return false;
    if (this.innate === this.isLoot) this.parent.updateSource({ system: { innate: !this.isLoot } });
  }

  protected override async _preUpdate(...given: Parameters<Core["_preUpdate"]>) {
    if ((await super._preUpdate(...given)) === false) return false;
    const [changed] = given;
    const innate = this.parent.type === "weapon" && isInnate({ kind: this.kind, price: this.price, ...changed.system });
    if (innate !== this.innate) foundry.utils.setProperty(changed, "system.innate", innate);
  }

  get area(): Area | null {
    return usedArea(this);
  }

  /** A power that a mod has granted stays on its creature, with its spent uses, but works only while that mod does. */
  get isDormant(): boolean {
    const uuid = this.parent.getFlag(SYSTEM_ID, "fromMod");
    const { actor } = this.parent;
    return Boolean(uuid && actor && !actor.system.armor?.system.powers.includes(uuid));
  }

  get needsAmmunition(): boolean {
    return needsAmmunition(this);
  }

  fires({ system }: Item.OfType<"ammunition">): boolean {
    return fires(this, system);
  }

  /** The wielder's ammunition that fits, cheapest first. */
  get ammunitionChoices(): Item.OfType<"ammunition">[] {
    const carried = this.parent.actor?.items.contents ?? [];
    return fittingStacks(
      this,
      carried.flatMap((item) => (item.is("ammunition") ? [item] : [])),
    );
  }

  /** The ammunition item that the weapon fires, unless another is chosen for the attack. */
  get ammunition(): Item.OfType<"ammunition"> | null {
    return loadedStack(this, this.ammunitionChoices, isLike);
  }

  /** The attack that it would make now. `standIn` wields it if nobody holds it. */
  attack(choices: AttackChoices = {}, standIn = NO_WIELDER): Attack {
    const wielder = this.parent.actor?.system ?? standIn;
    return attackOf(this, wielder, { ammunition: this.ammunition?.system, ...choices }, houseRules());
  }

  /** The check that it would ask of its targets now, if it asks one. Healing never does. */
  get askedCheck(): ItemCheck | undefined {
    return this.action === "heal" ? undefined : itemCheckOf(this, this.parent.actor?.system ?? NO_WIELDER);
  }

  /** The Hits that it would heal now. */
  get healingFormula(): Formula {
    return withValues(readFormula(this.healing), referencedBy(this.parent.actor?.system ?? PLAIN_CREATURE));
  }

  get tags(): Tag[] {
    const { action, healing, range, area } = this;
    const applied = this.parent.effects.filter(({ type, disabled }) => type === "onHit" && !disabled);
    const placed = this.places.flatMap(({ uuid, count }) => {
      const name: string = Reflect.get(Object(findDocument(uuid)), "name") ?? t("Placing.missing");
      return Array.from({ length: count }, () => name);
    });
    return [
      ...triggerTags(this),
      ...manoeuvreTags(this),
      ...(action === "attack" ? damageTags(this.parent.actor ? this.attack() : damageOf(this)) : []),
      action === "heal" &&
        tag(
          t("Card.hits", { amount: this.parent.actor && healing ? formatFormula(this.healingFormula) : healing }),
          "healing",
        ),
      checkTag(this.askedCheck, this.parent.actor !== null || this.check.difficulty !== null),
      ...applied.map(({ name }) => tag(name, "magic")),
      placed.length > 0 && tag(t("Placing.waiting", { names: listed(counted(placed)) }), "plain"),
      ...reachTags(["", "stopped"].includes(this.trigger) ? range : 0, area),
    ].filter((each) => each !== false);
  }

  get headerFields(): ShownField[] {
    return GOODS_FIELDS;
  }

  get sections(): ItemType["sections"] {
    const { action, kind, addsAbility, area } = this;
    const shape: ShownField = {
      path: "area",
      kind: "select",
      label: t("Area.label"),
      value: area?.shape ?? "",
      choices: choicesOf(AREA_SHAPES, "Area.Shape"),
      blank: t("Sheet.none"),
    };
    const aim: ShownField[] = this.trigger ? triggerFields(this) : ["range", shape, area?.shape ?? false];
    const when: ShownField = { path: "trigger", blank: t("Triggers.never") };
    const use: ShownField[] = [
      "kind",
      "action",
      when,
      ...aim,
      action === "heal" && "healing",
      ...manoeuvreFields(this),
    ];
    const limits = usesFields(this.uses, this.parent.type === "consumable" ? "Sheet.oneEach" : "Sheet.noLimit");
    if (action === "heal") return { use, uses: limits };
    if (action === "effect") return { use, check: checkFields(this), uses: limits };
    const adds: ShownField = {
      path: "addsAbility",
      kind: "select",
      label: t("Sheet.addsAbility"),
      value: String(addsAbility ?? ""),
      choices: { true: "ARMOR_GRADE.Sheet.yes", false: "ARMOR_GRADE.Sheet.no" },
      blank: t(kind === "melee" ? "Sheet.usualYes" : "Sheet.usualNo"),
    };
    return {
      use,
      check: checkFields(this),
      attack: [
        "ability",
        !this.check.name && !this.trigger && "attackBonus",
        "ap",
        "magic",
        adds,
        "leastFlammability",
        (!this.trigger || this.check.name !== "") && "proficient",
        "ignoresArmor",
      ],
      uses: [
        kind === "ranged" && ammunitionKindField("ammo.kind", this.parent),
        this.needsAmmunition && "ammo.perAttack",
        ...limits,
      ],
    };
  }

  get isStackable(): boolean {
    return false;
  }

  get ware(): Stock | null {
    return this.kind === "power" ? null : this;
  }

  get isLoot(): boolean {
    return !isInnate(this);
  }
}

/** A weapon that is used up: a grenade, a medkit, a stimulant. */
export class ConsumableModel extends WeaponModel {
  static override defineSchema() {
    return weaponSchema("heal");
  }

  /** One that is partly used stays apart from the full ones. */
  override get isStackable(): boolean {
    return this.uses.spent === 0;
  }

  override get ware(): Stock {
    return this;
  }

  override get isLoot(): boolean {
    return true;
  }
}

/** What can attack, heal or apply effects. */
export type Usable = Item.OfType<"weapon" | "consumable">;
