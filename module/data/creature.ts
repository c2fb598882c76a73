import { healthOf, lifeIn, type State } from "../../src/ledger/change.ts";
import { ARMOR_CLASSES, type ArmorClass, type Suit, UNARMORED } from "../../src/rules/armor.ts";
import { canAct, canBeDying, type EdgeEffect, IMMUNITIES } from "../../src/rules/conditions.ts";
import {
  ABILITIES,
  defenseOf,
  type Derived,
  derivedOf,
  NUMERIC_BONUSES,
  ROLL_KINDS,
  scaledHealth,
  SWITCHES,
  TYPE_SETS,
} from "../../src/rules/creature.ts";
import { EDGES } from "../../src/rules/d20.ts";
import { DAMAGE_TYPES } from "../../src/rules/damage-types.ts";
import { type Defense, FLAMMABILITIES } from "../../src/rules/defense.ts";
import type { Life } from "../../src/rules/dying.ts";
import { isDown } from "../../src/rules/health.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { STATUS, STATUSES } from "../../src/rules/statuses.ts";
import { tableOf } from "../../src/rules/tables.ts";
import { gradePenaltyOf } from "../../src/schema/effect-changes.ts";
import { changesOfMod } from "../../src/schema/fitted-mod.ts";
import { changesOf } from "../compat.ts";
import { DOWN_ICON_ID, drawnName } from "../ledger/icons.ts";
import { ledgerOf, moneyOf } from "../ledger/read.ts";
import { houseRules } from "../utils/settings.ts";
import { booleanField, choiceField, choicesField, htmlField, integerField, stringField } from "./fields.ts";

const { ArrayField, NumberField, ObjectField, SchemaField, SetField, StringField } = foundry.data.fields;

export const creatureSchema = (proficiencies: readonly ArmorClass[]) => ({
  abilities: new SchemaField(tableOf(ABILITIES, () => integerField(0, -20, 20))),
  proficiency: integerField(2, 0, 20),
  speed: integerField(30, 0),
  toughness: integerField(0, 0),
  level: integerField(1, 0),
  attacks: integerField(1, 1, 20),
  boss: booleanField(),
  ally: booleanField(),
  merchant: new SchemaField({ sells: booleanField(), markup: integerField(0, -100) }),
  ...tableOf(EDGES, () => choicesField(ROLL_KINDS, "RollKind")),
  extraDamage: new ArrayField(stringField()),
  /** It has no minimum: if two owners spend the same coins at the same moment, it goes negative. */
  money: new NumberField({ required: true, nullable: false, initial: 0 }),
  health: new SchemaField({
    value: integerField(20, 0, LIMITS.count),
    max: integerField(20, 1, LIMITS.count),
    necrotic: integerField(0, 0, LIMITS.count),
    mended: integerField(0, 0, 1),
  }),
  stacks: new SchemaField(tableOf(STATUSES, (status) => integerField(0, 0, STATUS[status].cap ?? 1e9))),
  ledger: new ObjectField(),
  flammability: choiceField(FLAMMABILITIES, "Flammability", "resistant"),
  leastFlammability: choicesField(FLAMMABILITIES, "Flammability"),
  armorProficiencies: choicesField(ARMOR_CLASSES, "ArmorClass", proficiencies),
  ...tableOf(TYPE_SETS, () => choicesField(DAMAGE_TYPES, "DamageType")),
  conditionImmunities: choicesField(IMMUNITIES, "Status"),
  skills: new SetField(new StringField({ required: true, blank: false })),
  worn: stringField(),
  bonuses: new SchemaField({
    ...tableOf(NUMERIC_BONUSES, () => integerField(0)),
    ...tableOf(SWITCHES, () => booleanField()),
  }),
  appearance: htmlField(),
  notes: htmlField(),
});

/** An actor's statuses. Effects that mirror the ledger lag it by one write, so theirs are read from the ledger. */
function markedConditions(actor: Actor.Implementation, { effects: applied }: State): Set<string> {
  const others = (actor.statuses.size > 0 ? [...actor.allApplicableEffects()] : []).filter(
    ({ id, type, active }) => active && type !== "onHit" && id !== DOWN_ICON_ID,
  );
  return new Set([...others, ...applied].flatMap(({ statuses }) => [...statuses]));
}

/** The effects and mods that work on a creature, each with its changes. */
function giversOf(actor: Actor.Implementation) {
  const effects = [...actor.allApplicableEffects()].filter(({ active }) => active);
  // A card has named an effect that it gave, and a token shows one that is a condition.
  const isPublic = ({ type, statuses }: ActiveEffect.Implementation) => type === "onHit" || statuses.size > 0;
  return [
    ...effects.map((effect) => ({ name: effect.name, changes: changesOf(effect), isShown: isPublic(effect) })),
    ...(actor.system.armor?.system.activeMods ?? []).map((mod) => ({
      name: mod.name,
      changes: changesOfMod(mod),
      isShown: false,
    })),
  ];
}

/** The effects and mods that give a creature advantage or disadvantage, so that a roll can name them. */
function edgeEffectsOf(actor: Actor.Implementation): EdgeEffect[] {
  const { advantage, disadvantage, isCharacter } = actor.system;
  if (advantage.size + disadvantage.size === 0) return [];
  return giversOf(actor).flatMap(({ name, changes, isShown }) =>
    changes.flatMap(({ key, value: kind }) => {
      const mode = EDGES.find((edge) => key === `system.${edge}`);
      return mode ? [{ mode, kind, name: name.slice(0, LIMITS.name), secret: !isShown && !isCharacter }] : [];
    }),
  );
}

export abstract class CreatureModel extends foundry.abstract.TypeDataModel<
  ReturnType<typeof creatureSchema>,
  Actor.Implementation,
  {},
  { derived: Derived; life: Life; conditions: Set<string>; gradePenalty: number; unscaledMax: number }
> {
  static override LOCALIZATION_PREFIXES = ["ARMOR_GRADE.Creature"];

  /** The worn suit's item. With none, the creature is unarmored. */
  get armor(): Item.OfType<"armor"> | null {
    const item = this.parent.items.get(this.worn);
    return item?.is("armor") ? item : null;
  }

  get suit(): Suit {
    return this.armor?.system.suit ?? UNARMORED;
  }

  get down(): boolean {
    return isDown(this.health);
  }

  get isCharacter(): boolean {
    return this.parent.type === "character";
  }

  get isObject(): boolean {
    return false;
  }

  get canAct(): boolean {
    return canAct(this, houseRules());
  }

  get canBeDying(): boolean {
    return canBeDying(this);
  }

  /** Whether it is a character or an ally who has died, by the rules or by a GM's marker. */
  get isDead(): boolean {
    return this.canBeDying && (this.life.state === "dead" || this.conditions.has("dead"));
  }

  /** Whether it is a defeated NPC or a dead character, which areas and checks pass over. */
  get isOut(): boolean {
    return this.canBeDying ? this.isDead : this.down || this.conditions.has("dead");
  }

  get edgeEffects(): EdgeEffect[] {
    return edgeEffectsOf(this.parent);
  }

  get defense(): Defense {
    return defenseOf(this, houseRules());
  }

  /** Health, stacks and money come from the ledger. The stored ones are a copy, for modules that watch them. */
  override prepareBaseData(): void {
    const ledger = ledgerOf(this.parent);
    Object.assign(this.stacks, ledger.state.stacks);
    this.money = moneyOf(this.parent, ledger);
  }

  override prepareDerivedData(): void {
    const { state } = ledgerOf(this.parent);
    // An effect can leave a fraction in a field of whole numbers.
    for (const bonus of NUMERIC_BONUSES) this.bonuses[bonus] = Math.trunc(this.bonuses[bonus]) || 0;
    this.unscaledMax = this.health.max;
    Object.assign(this.health, healthOf(state, scaledHealth(this.unscaledMax, this.bonuses)));
    this.life = lifeIn(state, this.health.max);
    this.conditions = markedConditions(this.parent, state);
    this.gradePenalty = gradePenaltyOf(giversOf(this.parent).flatMap(({ changes }) => changes));
    for (const ward of this.armor?.system.wards ?? []) this.wards.add(ward);
    this.derived = derivedOf(this, houseRules());
    for (const effect of this.parent.effects) effect.name = drawnName(effect, this.parent) ?? effect.name;
  }
}

export class CharacterModel extends CreatureModel {
  static override defineSchema() {
    return creatureSchema(["light", "medium"]);
  }
}

export class NpcModel extends CreatureModel {
  static override defineSchema() {
    return creatureSchema(["light", "medium", "heavy", "superheavy"]);
  }
}
