import { type DamageType, type Delivery, type Element, isElement, usualDelivery } from "./damage-types.ts";
import { countDice, type Formula, parseFormula } from "./dice.ts";
import { LIMITS } from "./limits.ts";
import { sum } from "./tables.ts";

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
export interface Wielder {
  abilityModifier?: number;
  ap?: number;
  ignoresArmor?: boolean;
}

/** Weapon, ammunition and wielder, taken together. */
export interface Damage {
  parts: Part[];
  ap: number;
  ignoresArmor: boolean;
  magic: number;
}

export function partOf(spec: PartSpec): Part {
  const { dice, flat } = parseFormula(spec.dice ?? "");
  return {
    dice,
    flat: flat + (spec.flat ?? 0),
    type: spec.type,
    delivery: spec.delivery || usualDelivery(spec.type),
    element: isElement(spec.type) ? spec.type : spec.element || null,
    potency: spec.potency ?? 1,
  };
}

export function damageOf(weapon: WeaponSpec, ammunition: AmmunitionSpec = {}, wielder: Wielder = {}): Damage {
  const melee = weapon.kind === "melee";
  const parts = weapon.parts.map(partOf);
  const [first] = parts;
  if (first && (weapon.addsAbility ?? melee)) first.flat += wielder.abilityModifier ?? 0;
  if (first && ammunition.element && !isElement(first.type)) {
    first.element = ammunition.element;
    first.potency = ammunition.potency ?? 1;
  }
  const ownAp = Math.max(weapon.ap ?? 0, melee ? 1 : 0);
  return {
    parts,
    ap: Math.max(0, ownAp + (ammunition.ap ?? 0) + (wielder.ap ?? 0)),
    ignoresArmor: Boolean(weapon.ignoresArmor || wielder.ignoresArmor),
    magic: weapon.magic ?? 0,
  };
}

/** The limit that these parts pass together, if any. */
export function excessOf(parts: readonly Formula[]): "parts" | "dice" | null {
  if (parts.length > LIMITS.parts) return "parts";
  return sum(parts.map(({ dice }) => countDice(dice))) > LIMITS.dice ? "dice" : null;
}

export const REACHES = ["melee", "ranged"] as const;
export type Reach = (typeof REACHES)[number];

/** A power with no range, or none past arm's length, is melee. */
export const reachOf = ({ kind, range }: { kind: WeaponKind; range: number }): Reach =>
  kind === "melee" || (kind === "power" && range <= 5) ? "melee" : "ranged";
