import { type Dice, eachDie } from "../rules/dice.ts";
import { convolve } from "./convolve.ts";

/** The chance of each whole amount, from 0 up to the most that can occur. */
export type Distribution = Float64Array;

export function certain(amount: number): Distribution {
  const chances = new Float64Array(amount + 1);
  chances[amount] = 1;
  return chances;
}

/**
 * Adds one die to the first `length` chances of `from`. Each new chance is the sum of a window of old ones, as wide as
 * the faces that count. Cut into blocks of that width, every window is the end of one block and the start of the next,
 * so the cost does not grow with the faces, and no subtraction can cancel a small chance.
 */
function addDie(from: Distribution, length: number, faces: number, threshold: number, to: Distribution): void {
  const width = faces - threshold;
  const each = 1 / faces;
  const stopped = threshold / faces;
  for (let at = 0; at < length + faces; at++) to[at] = from[at]! * stopped;
  for (let block = 0; block < length; block += width) {
    let start = 0;
    let end = 0;
    for (let step = 0; step < width; step++) {
      const back = block + width - 1 - step;
      start += from[block + step]!;
      to[block + step + threshold + 1]! += start * each;
      to[back + faces + 1]! += end * each;
      end += from[back]!;
    }
  }
}

/** The sum of the dice that show more than the threshold. It is 0 only when all of them are stopped. */
export function keptSum(dice: readonly Dice[], threshold: number): Distribution {
  const sizes = eachDie(dice.filter(({ faces }) => faces > threshold));
  // The last block may run past the end, by less than one die.
  const room = sizes.reduce((total, faces) => total + faces, 1 + Math.max(0, ...sizes));
  let from = new Float64Array(room);
  let to = new Float64Array(room);
  let length = 1;
  from[0] = 1;
  for (const faces of sizes) {
    addDie(from, length, faces, threshold, to);
    length += faces;
    [from, to] = [to, from];
  }
  return from.subarray(0, length);
}

/** What `change` makes of each amount. It must never make less of more. */
export function mapAmounts(chances: Distribution, change: (amount: number) => number): Distribution {
  const changed = new Float64Array(change(chances.length - 1) + 1);
  for (let amount = 0; amount < chances.length; amount++) changed[change(amount)]! += chances[amount]!;
  return changed;
}

/** The sum of independent amounts. Adding them by halves keeps the long convolutions few. */
export function sumOf(terms: readonly Distribution[]): Distribution {
  if (terms.length < 2) return terms[0] ?? certain(0);
  const half = terms.length >> 1;
  return convolve(sumOf(terms.slice(0, half)), sumOf(terms.slice(half)));
}

/** One of several distributions, each with its own chance. */
export function mix(branches: readonly (readonly [number, Distribution])[]): Distribution {
  const mixed = new Float64Array(Math.max(...branches.map(([, chances]) => chances.length)));
  for (const [weight, chances] of branches) {
    for (let amount = 0; amount < chances.length; amount++) mixed[amount]! += weight * chances[amount]!;
  }
  return mixed;
}

export function meanOf(chances: Distribution): number {
  let mean = 0;
  for (let amount = 1; amount < chances.length; amount++) mean += amount * chances[amount]!;
  return mean;
}

/** It is 0 only for what cannot happen, however far below a float's reach the true chance lies. */
export function atLeast(chances: Distribution, least: number): number {
  if (least <= 0) return 1;
  let total = 0;
  for (let amount = chances.length - 1; amount >= least; amount--) total += chances[amount]!;
  return least < chances.length ? Math.min(1, total || Number.MIN_VALUE) : 0;
}
