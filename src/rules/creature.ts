import type { Area } from "./area.ts";
import { ARMOR_CLASSES, type ArmorClass, type Suit, UNARMORED, untrainedPenalty } from "./armor.ts";
import { canAct, type Condition, CONDITION, type Conditioned, conditionsOf } from "./conditions.ts";
import { DAMAGE_TYPES } from "./damage-types.ts";
import { type Defense, FLAMMABILITIES, type Flammability } from "./defense.ts";
import { type HouseRules, penaltiesTo } from "./house-rules.ts";
import { type Stacks, stacksOf, type Status } from "./statuses.ts";
import { keysOf, sum, tableOf } from "./tables.ts";

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];

export const NUMERIC_BONUSES = [
  "grade",
  "evasion",
  "toughness",
  "speed",
  "attack",
  "checks",
  "ap",
  "attacks",
  "regeneration",
  // These two add to the grade only in a suit, and only in a powered one.
  "suitGrade",
  "poweredGrade",
  "healthPercent",
] as const;
/** The bonuses that are on or off, and so count once however many effects give them. */
export const SWITCHES = ["ignoresArmor", "fuse", "grow", "keen", "guards"] as const;
/** What Active Effects and mods add to a creature. */
export type Bonuses = Record<(typeof NUMERIC_BONUSES)[number], number> & Record<(typeof SWITCHES)[number], boolean>;

export const TYPE_SETS = ["wards", "resist", "immune", "vulnerable"] as const;
export type TypeSet = (typeof TYPE_SETS)[number];

/** The rolls to which an effect can give advantage or disadvantage: its own attack rolls and checks, and attack rolls against it. */
export const ROLL_KINDS = ["attacks", "checks", "attacked"] as const;

/** A creature as the rules need it, with its effects applied. An actor's `system` is one. */
export interface Creature extends Conditioned, Record<TypeSet, ReadonlySet<string>> {
  abilities: Record<Ability, number>;
  proficiency: number;
  level: number;
  /** The attacks that it makes with one action. */
  attacks: number;
  /** What effects add to each of its attacks. */
  extraDamage: readonly string[];
  speed: number;
  toughness: number;
  flammability: Flammability;
  /** The levels that effects set as its least. */
  leastFlammability: ReadonlySet<string>;
  /** The conditions that no item's effect can give it. */
  conditionImmunities: ReadonlySet<string>;
  suit: Suit;
  armorProficiencies: ReadonlySet<ArmorClass>;
  stacks: Stacks;
  bonuses: Bonuses;
  /** What the effects that lower its grade take off together. `bonuses.grade` is the sum of all, these included. */
  gradePenalty: number;
  /** It is scenery. The rules for attacks treat it as a creature whose suit has its grade. */
  isObject: boolean;
}

/** A new NPC, with nothing on and nothing wrong with it. */
export const PLAIN_CREATURE: Creature = {
  isCharacter: false,
  ally: false,
  isObject: false,
  down: false,
  conditions: new Set(),
  abilities: tableOf(ABILITIES, () => 0),
  proficiency: 2,
  level: 1,
  attacks: 1,
  extraDamage: [],
  advantage: new Set(),
  disadvantage: new Set(),
  edgeEffects: [],
  conditionImmunities: new Set(),
  speed: 30,
  toughness: 0,
  flammability: "resistant",
  leastFlammability: new Set(),
  suit: UNARMORED,
  armorProficiencies: new Set(ARMOR_CLASSES),
  stacks: stacksOf(),
  bonuses: { ...tableOf(NUMERIC_BONUSES, () => 0), ...tableOf(SWITCHES, () => false) },
  gradePenalty: 0,
  ...tableOf(TYPE_SETS, () => new Set<string>()),
};

/** A plain copy, which can be changed without changing the creature. */
export const copyOf = (creature: Creature) =>
  tableOf(keysOf(PLAIN_CREATURE), (key) => creature[key]) as object as Creature;

/** A maximum health with what effects such as a rank add as a share of it. It rounds up. */
export const scaledHealth = (max: number, { healthPercent }: Bonuses) =>
  Math.max(1, Math.ceil((max * (100 + healthPercent)) / 100));

export const attacksOf = ({ attacks, bonuses }: Creature) => Math.max(1, attacks + bonuses.attacks);

/** How many attacks with one weapon an action makes. An attack with an area takes the whole action. */
export const attacksWith = (creature: Creature, area: Area | null) => (area ? 1 : attacksOf(creature));

export const isProficientIn = (armorClass: ArmorClass, { armorProficiencies }: Creature) =>
  armorClass === "unarmored" || armorProficiencies.has(armorClass);

type TermSource = "base" | "dexterity" | "armor" | "untrained" | "bonus" | "pastMost" | Status | Condition;

/** A value with the terms that make it up, so that a sheet can explain it. */
export interface DerivedValue {
  total: number;
  terms: { source: TermSource; value: number }[];
}

export type Derived = Record<"grade" | "evasion" | "toughness" | "speed", DerivedValue>;

function addUp(least: number, ...parts: [TermSource, number][]): DerivedValue {
  const terms = parts.map(([source, value]) => ({ source, value })).filter(({ value }, index) => value || !index);
  return { total: Math.max(least, sum(terms.map(({ value }) => value))), terms };
}

/** The condition that leaves the least of a speed is the one that counts. */
function slowedBy(conditions: readonly Condition[], speed: DerivedValue): DerivedValue {
  const leftBy = (condition: Condition) => Math.floor(speed.total * (CONDITION[condition].speed ?? 1));
  const total = Math.min(speed.total, ...conditions.map(leftBy));
  const source = total < speed.total && conditions.find((condition) => leftBy(condition) === total);
  return source ? { total, terms: [...speed.terms, { source, value: total - speed.total }] } : speed;
}

/** Effects and mods together raise a grade only so far. Penalties come off afterwards. */
function gradeOf({ suit, stacks, bonuses, gradePenalty }: Creature, rules: HouseRules): DerivedValue {
  const fromSuit = (suit.class === "unarmored" ? 0 : bonuses.suitGrade) + (suit.powered ? bonuses.poweredGrade : 0);
  const bonus = bonuses.grade + fromSuit;
  const excess = Math.max(0, bonus + gradePenalty - (rules.mostGradeBonus ?? Infinity));
  return addUp(
    0,
    ["armor", suit.grade],
    ["bonus", bonus],
    ["pastMost", -excess],
    ...penaltiesTo("grade", stacks, rules),
  );
}

export function derivedOf(creature: Creature, rules: HouseRules): Derived {
  const { suit, stacks, bonuses } = creature;
  const untrained = untrainedPenalty(suit, isProficientIn(suit.class, creature));
  return {
    grade: gradeOf(creature, rules),
    evasion: addUp(
      -Infinity,
      ["base", rules.evasionBase],
      ["dexterity", creature.abilities.dex],
      ["armor", suit.evasion],
      ["untrained", -untrained.evasion],
      ["bonus", bonuses.evasion],
      ...penaltiesTo("evasion", stacks, rules),
    ),
    toughness: addUp(0, ["base", creature.toughness], ["bonus", bonuses.toughness]),
    speed: slowedBy(
      conditionsOf(creature, rules),
      addUp(
        0,
        ["base", creature.speed],
        ["untrained", -untrained.speed],
        ["bonus", bonuses.speed],
        ...penaltiesTo("speed", stacks, rules),
      ),
    ),
  };
}

/** The highest of its usual level, and the least ones that effects and conditions set. */
function flammabilityOf(creature: Creature, rules: HouseRules): Flammability {
  const levels = [
    creature.flammability,
    ...creature.leastFlammability,
    ...conditionsOf(creature, rules).map((condition) => CONDITION[condition].leastFlammability),
  ];
  return FLAMMABILITIES.findLast((level) => levels.includes(level)) ?? creature.flammability;
}

/** The grade with which a creature is cover for its friends, which is its suit's own. Null unless it guards and can act. */
export const guardGradeOf = (creature: Creature, rules: HouseRules) =>
  creature.bonuses.guards && canAct(creature, rules) ? creature.suit.grade : null;

export function defenseOf(creature: Creature, rules: HouseRules): Defense {
  const { evasion, grade, toughness } = derivedOf(creature, rules);
  return {
    evasion: evasion.total,
    grade: grade.total,
    toughness: toughness.total,
    flammability: flammabilityOf(creature, rules),
    ...(creature.isObject && { isObject: true }),
    // An effect can put any text into a set.
    ...tableOf(TYPE_SETS, (set) => DAMAGE_TYPES.filter((type) => creature[set].has(type))),
  };
}
