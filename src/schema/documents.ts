/** What a world stores in `system` for each type of document. The data models are checked against these. */
import type { ArmorClass, Slot } from "../rules/armor.ts";
import type { Success } from "../rules/attack.ts";
import type { Condition } from "../rules/conditions.ts";
import {
  type Ability,
  type Bonuses,
  NUMERIC_BONUSES,
  type ROLL_KINDS,
  SWITCHES,
  TYPE_SETS,
  type TypeSet,
} from "../rules/creature.ts";
import type { DamageType, Element } from "../rules/damage-types.ts";
import type { Flammability } from "../rules/defense.ts";
import type { Health } from "../rules/health.ts";
import type { Stacks } from "../rules/statuses.ts";
import type { Rarity } from "../rules/trade.ts";
import type { PartSpec, Reach, WeaponKind } from "../rules/weapon.ts";
import type { EffectChange } from "./effect-changes.ts";
import type { ObjectForm } from "../rules/objects.ts";
import type { Trigger } from "../rules/triggers.ts";

export const ACTIONS = ["attack", "heal", "effect"] as const;
/** When uses come back. A long rest is also a short one. */
export const RECOVERIES = ["never", "round", "short", "long"] as const;
/** The kinds that the compendia use. A weapon may name any other. */
export const AMMUNITION_KINDS = ["pistol", "rifle", "shells", "bolt", "cell", "fuel", "rocket", "pile"] as const;
/** A feature of no kind is not offered by the builder or at a new level. An NPC has one rank at most. */
export const FEATURE_KINDS = ["archetype", "origin", "talent", "rank"] as const;
/** What an item can need: that its user touches cover or a cloud, or that its target is no larger than its user. */
export const REQUIREMENTS = ["cover", "noLarger"] as const;
export const EFFECT_TRIGGERS = ["hit", "wound"] as const;

/** The keys that an Active Effect may change, each by adding to it. */
export const EFFECT_KEYS = [
  ...[...NUMERIC_BONUSES, ...SWITCHES].map((bonus) => `system.bonuses.${bonus}` as const),
  ...TYPE_SETS.map((set) => `system.${set}` as const),
  "system.conditionImmunities",
  "system.leastFlammability",
  "system.advantage",
  "system.disadvantage",
  "system.extraDamage",
  "system.health.max",
] as const;
export type EffectKey = (typeof EFFECT_KEYS)[number];

export interface Goods {
  /** HTML. */
  description: string;
  quantity: number;
  price: number;
  rarity: Rarity;
}

/** A `max` of null sets no limit; a consumable then lasts for one use each. */
export interface Uses {
  spent: number;
  max: number | null;
  recovery: (typeof RECOVERIES)[number];
  /** The rounds that it takes them to come back, if `recovery` is `round`. */
  every: number;
}

/** Null takes the class's baseline. */
export interface ArmorData extends Goods {
  class: ArmorClass;
  grade: number | null;
  evasion: number | null;
  slots: Record<Slot, number | null>;
  powered: boolean;
  /** By id. They are keys and not a list, so that two users can each fit one at the same time. */
  mods: Record<string, FittedMod>;
}

export interface ModData extends Goods {
  slot: Slot;
  element: Element | "";
  /** The UUIDs of the powers that its suit's wearer can use. */
  grants: string[];
}

/** A mod inside a suit, with all that the loose item had. */
export interface FittedMod extends Omit<ModData, "quantity"> {
  name: string;
  img: string;
  /** Counts up as mods are fitted. */
  order: number;
  /** It takes its slot and does nothing. */
  disabled: boolean;
  effects: { name: string; img: string; description: string; disabled: boolean; changes: EffectChange[] }[];
}

/** A consumable has this shape too. */
export interface WeaponData extends Goods {
  kind: WeaponKind;
  action: (typeof ACTIONS)[number];
  ability: Ability;
  proficient: boolean;
  addsAbility: boolean | null;
  attackBonus: number;
  parts: Required<PartSpec>[];
  /** A formula, in Hits. */
  healing: string;
  ap: number;
  ignoresArmor: boolean;
  magic: number;
  /** In feet; 0 states none. */
  range: number;
  /** The size of its area, in feet. At most one of these is above 0. */
  blast: number;
  cone: number;
  line: number;
  leastFlammability: Flammability | "";
  /** `loaded` is the id of the wielder's ammunition item; blank takes the cheapest that fits. */
  ammo: { kind: string; perAttack: number; loaded: string };
  /**
   * With the id of an ability or a skill as its `name`, its target makes a check in place of an attack roll. A
   * `difficulty` of null is its user's own. An item that only gives effects, and `helps`, gives them on a success.
   */
  check: { name: string; difficulty: number | null; success: Success; helps: boolean };
  /** When it is used by itself. Blank for an item that its owner chooses to use. */
  trigger: Trigger | "";
  /** What it puts on the map: actors by UUID, and how many tokens of each. */
  places: { uuid: string; count: number }[];
  /** It is used in place of a move, and takes no action. */
  manoeuvre: boolean;
  /** It is always used on its own user, whoever is targeted. */
  onSelf: boolean;
  /** A condition that it ends on those whom it is used on. */
  ends: Condition | "";
  /** A user who clicks is asked first if this is not so. */
  requires: (typeof REQUIREMENTS)[number] | "";
  uses: Uses;
}

export interface AmmunitionData extends Goods {
  kind: string;
  ap: number;
  element: Element | "";
  potency: number;
}

interface GearData extends Goods {
  /** It can be used up to make a heavy or superheavy suit powered. */
  powersSuit: boolean;
}

export interface FeatureData {
  description: string;
  uses: Uses;
  /** An ability makes it an Active Defense, rolled as a check. */
  defense: { ability: Ability | ""; trained: boolean; against: Reach | "" };
  kind: (typeof FEATURE_KINDS)[number] | "";
  /** Features with one identifier are the same feature, whatever they are called. Format 2 had none, and went by name. */
  identifier: string;
  /** The least level at which a character may choose it. A rank has the level of the party that it is for. */
  level: number;
  /** The identifier of the archetype that a character needs to choose it. Format 2 stored the archetype's name. */
  archetype: string;
  /** What comes with it, however it arrives. `grants` holds the UUIDs of features and powers. */
  armorProficiencies: Iterable<ArmorClass>;
  grants: string[];
  /** What the builder fills in for an archetype. Items are named by UUID. */
  suggested: {
    abilities: Record<Ability, number>;
    skills: Iterable<string>;
    origin: string;
    kit: { uuid: string; quantity: number }[];
    /** Its path to the highest level: a talent for each level that brings one, in order. */
    talents: string[];
    /** The gear that a ready-made character has found by each level. It wears the last suit that it has found. */
    finds: { uuid: string; quantity: number; level: number }[];
  };
}

export interface ItemData {
  armor: ArmorData;
  mod: ModData;
  weapon: WeaponData;
  consumable: WeaponData;
  ammunition: AmmunitionData;
  feature: FeatureData;
  gear: GearData;
}

/** An Active Effect of type `onHit`: what a weapon or a consumable gives to its target. */
export interface OnHitData {
  trigger: (typeof EFFECT_TRIGGERS)[number];
  /** It ends with this many of the target's turns, or at a rest. With null it lasts until it is removed. */
  turns: number | null;
  /** A rest ends it even if it counts no turns. */
  untilRest: boolean;
  /** It ends as its target's next turn starts. */
  untilTurnStart: boolean;
  /** Gaining it ends the target's other effects of the same group. Blank is no group. */
  group: string;
}

export interface CreatureData extends Record<TypeSet, DamageType[]> {
  abilities: Record<Ability, number>;
  proficiency: number;
  speed: number;
  toughness: number;
  level: number;
  money: number;
  health: Health;
  stacks: Stacks;
  flammability: Flammability;
  conditionImmunities: Condition[];
  /** The attacks that it makes with one action. */
  attacks: number;
  /** A boss is written for one level, and takes no rank. */
  boss: boolean;
  /** An ally is an NPC on the party's side, who goes down as a character does. */
  ally: boolean;
  /** A merchant is an NPC who sells what they carry, for `markup` percent more than its price. */
  merchant: { sells: boolean; markup: number };
  /** Effects add to these four. */
  leastFlammability: Flammability[];
  advantage: (typeof ROLL_KINDS)[number][];
  disadvantage: (typeof ROLL_KINDS)[number][];
  extraDamage: string[];
  armorProficiencies: ArmorClass[];
  /** The ids of trained skills. */
  skills: string[];
  /** The id of the worn suit; blank is unarmored. */
  worn: string;
  bonuses: Bonuses;
  /** HTML, shown to those who know the creature by sight. */
  appearance: string;
  notes: string;
}

/** An object is stored as a creature is, so that it has a ledger, but only these fields and a few others matter. */
export interface ObjectData extends CreatureData {
  form: ObjectForm;
  grade: number;
}
