import { clamp } from "./tables.ts";

/** A row of boxes: `value` of them are clear, and `necrotic` of the marked ones are marked N. */
export interface Health {
  value: number;
  max: number;
  necrotic: number;
  /** 1 while an N box holds an odd Hit, else 0. */
  mended: number;
}

/** Brings any values back within the row. Plain boxes clear before N boxes do. */
export function settleHealth({ value, max, necrotic, mended }: Health): Health {
  const clear = clamp(value, 0, max);
  const marked = clamp(necrotic, 0, max - clear);
  return { value: clear, max, necrotic: marked, mended: marked > 0 ? clamp(mended, 0, 1) : 0 };
}

export function wound({ value, max, necrotic: before, mended }: Health, damage: number, necrotic: number): Health {
  const marked = Math.min(damage, value);
  return { value: value - marked, max, necrotic: before + Math.min(necrotic, marked), mended };
}

/** One Hit clears a plain box and two an N box. Plain boxes heal first. */
export function heal(health: Health, hits: number): Health {
  const plain = Math.min(hits, health.max - health.value - health.necrotic);
  const spare = hits - plain + health.mended;
  const cleared = Math.min(health.necrotic, Math.floor(spare / 2));
  return settleHealth({
    max: health.max,
    value: health.value + plain + cleared,
    necrotic: health.necrotic - cleared,
    mended: spare % 2,
  });
}

/** The Hits that would clear every box. */
export const hitsToHeal = ({ value, max, necrotic, mended }: Health) => max - value + necrotic - mended;

export const isDown = (health: Pick<Health, "value">) => health.value === 0;

export const RESTS = ["short", "long"] as const;
export type Rest = (typeof RESTS)[number];

/** The Hits that a rest heals. `taken` counts the short rests since the last long one, of which `most` heal. */
export function restHits(rest: Rest, max: number, taken = 0, most: number | null = null): number {
  if (rest === "long") return max;
  return taken < (most ?? Infinity) ? Math.ceil(max / 4) : 0;
}
