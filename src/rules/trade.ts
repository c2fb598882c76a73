import { sum } from "./tables.ts";

export const RARITIES = ["common", "uncommon", "rare", "unique"] as const;
export type Rarity = (typeof RARITIES)[number];

/** Gear as a trader sees it. A suit comes with its mods. */
export interface Ware {
  price: number;
  rarity: Rarity;
  mods?: Record<string, { price: number; rarity: Rarity }>;
}

/** So many of one ware. */
export interface Stock extends Ware {
  quantity: number;
}

/** Prices may have fractions, whose sums must not gather error. */
export const asMoney = (amount: number) => Number(amount.toFixed(6));

const partsOf = (ware: Ware) => [ware, ...Object.values(ware.mods ?? {})];

/** `markup` is a merchant's, in percent. */
export const priceOf = (ware: Ware, quantity: number, markup = 0) =>
  asMoney(quantity * sum(partsOf(ware).map(({ price }) => price)) * (1 + markup / 100));

export const resaleOf = (ware: Ware, quantity: number) => Math.floor(priceOf(ware, quantity) / 2);

/** How much of one consumable has been used for good. It fetches that much less. */
export const usedShareOf = ({ spent, max, recovery }: { spent: number; max: number | null; recovery: string }) =>
  max === null || recovery !== "never" ? 0 : Math.min(1, spent / max);

export const isOnSale = (ware: Ware, rarest: Rarity) =>
  partsOf(ware).every(({ rarity }) => RARITIES.indexOf(rarity) <= RARITIES.indexOf(rarest));

/** Whole shares, as even as they can be. The first takes any fraction. */
export function sharesOf(amount: number, among: number): number[] {
  const whole = Math.floor(amount);
  return Array.from({ length: among }, (_, index) =>
    asMoney(Math.floor(whole / among) + Number(index < whole % among) + (index === 0 ? amount - whole : 0)),
  );
}
