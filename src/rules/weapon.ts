import {
  DAMAGE_TYPES,
  type DamageType,
  DELIVERIES,
  type Delivery,
  type Element,
  isElement,
  usualDelivery,
} from "./damage-types.ts";
import { countDice, type Formula, FormulaError, parseFormula, type Reference, withValues } from "./dice.ts";
import { changedDice, type DiceChange } from "./dice-changes.ts";
import { LIMITS } from "./limits.ts";
import { merged, sum } from "./tables.ts";

export const WEAPON_KINDS = ["melee", "ranged", "power"] as const;
export type WeaponKind = (typeof WEAPON_KINDS)[number];

/** A damage part as it is written down. What is blank or left out follows from its type. */
export interface PartSpec {
  dice?: string;
  flat?: number;
  type: DamageType;
  delivery?: Delivery | "";
  element?: Element | "";
  /** The X of Acid X. */
  potency?: number;
}

export interface Part extends Formula {
  type: DamageType;
  delivery: Delivery;
  element: Element | null;
  potency: number;
}

export interface WeaponSpec {
  kind: WeaponKind;
  parts: readonly PartSpec[];
  ap?: number;
  ignoresArmor?: boolean;
  magic?: number;
  /** Null or left out: a melee weapon does, and others do not. */
  addsAbility?: boolean | null;
}

export interface AmmunitionSpec {
  ap?: number;
  element?: Element | "";
  potency?: number;
}

/** What the wielder brings to the damage. */
export interface Wielder extends Partial<Record<DiceChange, boolean>> {
  abilityModifier?: number;
  ap?: number;
  ignoresArmor?: boolean;
  /** With none, a formula keeps its references. */
  referenced?: (name: Reference) => number;
  /** What effects add to each attack, each as `1d6` or `1d6 direct fire`. */
  extraDamage?: readonly string[];
}

/** Weapon, ammunition and wielder, taken together. */
export interface Damage {
  parts: Part[];
  ap: number;
  ignoresArmor: boolean;
  magic: number;
  /** What has changed the dice of the first part. Left out if nothing has. */
  diceChanges?: DiceChange[];
}

export function partOf(spec: PartSpec): Part {
  const formula = parseFormula(spec.dice ?? "");
  return merged(formula, {
    flat: formula.flat + (spec.flat ?? 0),
    type: spec.type,
    delivery: spec.delivery || usualDelivery(spec.type),
    element: isElement(spec.type) ? spec.type : spec.element || null,
    potency: spec.potency ?? 1,
  });
}

/** An effect's extra damage: a formula, and perhaps a delivery and a type. Null if it cannot be read. */
export function readExtraDamage(text: string): (Partial<PartSpec> & { dice: string }) | null {
  const words = text.trim().toLowerCase().split(/\s+/);
  const type = DAMAGE_TYPES.find((each) => words.includes(each));
  const delivery = type && DELIVERIES.find((each) => words.includes(each));
  const dice = words.filter((word) => word !== type && word !== delivery).join(" ");
  try {
    parseFormula(dice);
    return dice ? { dice, type, delivery } : null;
  } catch (error) {
    if (error instanceof FormulaError) return null;
    throw error;
  }
}

/** Extra damage of a stated type is a part of its own. Any other joins the first part. */
function partsOf(weapon: WeaponSpec, { extraDamage = [], referenced, abilityModifier = 0 }: Wielder): Part[] {
  const resolved = <Terms extends Formula>({ references, ...terms }: Terms) =>
    referenced
      ? { ...terms, ...withValues({ ...terms, references }, referenced) }
      : { ...terms, ...(references && { references }) };
  const own = weapon.parts.map(partOf);
  // A melee weapon whose formula names an ability has said how it adds that.
  const namesAbility = own[0]?.references?.some(({ name }) => name.startsWith("abilities.")) === true;
  const parts: Part[] = own.map(resolved);
  const [first] = parts;
  if (!first) return parts;
  if (weapon.addsAbility ?? (weapon.kind === "melee" && !namesAbility)) first.flat += abilityModifier;
  for (const { type, ...extra } of extraDamage.flatMap((text) => readExtraDamage(text) ?? [])) {
    const part = resolved(partOf({ ...extra, type: type ?? first.type }));
    if (type) parts.push(part);
    else Object.assign(first, { dice: [...first.dice, ...part.dice], flat: first.flat + part.flat });
  }
  return parts;
}

export function damageOf(weapon: WeaponSpec, ammunition: AmmunitionSpec = {}, wielder: Wielder = {}): Damage {
  const melee = weapon.kind === "melee";
  const parts = partsOf(weapon, wielder);
  const [first] = parts;
  if (first && ammunition.element && !isElement(first.type)) {
    first.element = ammunition.element;
    first.potency = ammunition.potency ?? 1;
  }
  const { dice, changes } = changedDice(first?.dice ?? [], wielder);
  if (first) first.dice = dice;
  const ownAp = Math.max(weapon.ap ?? 0, melee ? 1 : 0);
  return {
    parts,
    ap: Math.max(0, ownAp + (ammunition.ap ?? 0) + (wielder.ap ?? 0)),
    ignoresArmor: Boolean(weapon.ignoresArmor || wielder.ignoresArmor),
    magic: weapon.magic ?? 0,
    ...(changes.length > 0 && { diceChanges: changes }),
  };
}

/** The limit that these parts pass together, if any. */
export function excessOf(parts: readonly Formula[]): "parts" | "dice" | null {
  if (parts.length > LIMITS.parts) return "parts";
  return sum(parts.map(({ dice }) => countDice(dice))) > LIMITS.dice ? "dice" : null;
}

/** Whether an Active Defense that is limited to one reach, or to none, can answer an attack. */
export const answersReach = (against: Reach | "", reach?: Reach) => !reach || !against || reach === against;

export const REACHES = ["melee", "ranged"] as const;
export type Reach = (typeof REACHES)[number];

interface Reaching {
  kind: WeaponKind;
  range: number;
  trigger?: string;
  blast?: number;
}

/** A power with no range, or none past arm's length, is melee. A blast that a trigger sets off never is. */
export function reachOf({ kind, range, trigger, blast }: Reaching): Reach {
  if (trigger && blast) return "ranged";
  return kind === "melee" || (kind === "power" && range <= 5) ? "melee" : "ranged";
}
