import { isOneOf } from "./tables.ts";

const PHYSICAL_TYPES = ["bludgeoning", "piercing", "slashing"] as const;

/** The first six have an Elemental Effect. */
export const ELEMENTS = [
  "fire",
  "cold",
  "electric",
  "acid",
  "necrotic",
  "psychic",
  "poison",
  "radiant",
  "thunder",
  "force",
] as const;
export type Element = (typeof ELEMENTS)[number];

export const DAMAGE_TYPES = [...PHYSICAL_TYPES, ...ELEMENTS] as const;
export type DamageType = (typeof DAMAGE_TYPES)[number];

export const DELIVERIES = ["kinetic", "direct"] as const;
export type Delivery = (typeof DELIVERIES)[number];

export const isElement = (type: string): type is Element => isOneOf(ELEMENTS, type);

export const usualDelivery = (type: DamageType): Delivery => (isElement(type) ? "direct" : "kinetic");
