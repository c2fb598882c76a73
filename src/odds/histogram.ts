import { atLeast, type Distribution } from "./distribution.ts";

const MOST_BARS = 50;
/** The share of all wounds that may lie past the last bar. A critical's long tail would squeeze the rest. */
const TAIL = 0.001;

export interface Bar {
  from: number;
  to: number;
  chance: number;
}

/** The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that reaches `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

/** The chances of damage from 1 up, in bars of one round width. */
export function histogramOf(chances: Distribution): Bar[] {
  const spare = atLeast(chances, 1) * TAIL;
  let last = chances.length - 1;
  for (let tail = chances[last]!; last > 1 && tail < spare; tail += chances[last]!) last -= 1;
  const width = roundStep(Math.max(1, last / MOST_BARS));
  return Array.from({ length: Math.ceil(last / width) }, (_, index) => {
    const from = index * width + 1;
    const to = (index + 1) * width;
    return { from, to, chance: chances.subarray(from, to + 1).reduce((total, chance) => total + chance, 0) };
  });
}
