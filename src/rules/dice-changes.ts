/** Fuse and Grow change the dice of an attack's first part before they are rolled, so its odds stay exact. */
import type { Dice } from "./dice.ts";
import { sum } from "./tables.ts";

/** In the order in which they apply. */
export const DICE_CHANGES = ["fuse", "grow"] as const;
export type DiceChange = (typeof DICE_CHANGES)[number];

const LARGEST_FUSED = 6;
const SIZES = [4, 6, 8, 10, 12];

/** Each pair of like dice, up to d6, becomes one of twice the faces. A pair may span two terms. */
function fuse(dice: readonly Dice[]): Dice[] {
  return [...new Set(dice.map(({ faces }) => faces))].flatMap((faces) => {
    const alike = dice.filter((term) => term.faces === faces);
    const count = sum(alike.map((term) => term.count));
    if (faces > LARGEST_FUSED || count < 2) return alike;
    const pairs = { count: Math.floor(count / 2), faces: 2 * faces };
    return count % 2 === 0 ? [pairs] : [pairs, { count: 1, faces }];
  });
}

/** Each die is one size larger, up to d12. */
const grow = (dice: readonly Dice[]): Dice[] =>
  dice.map(({ count, faces }) => ({ count, faces: SIZES.find((size) => size > faces) ?? faces }));

const CHANGE: Record<DiceChange, (dice: readonly Dice[]) => Dice[]> = { fuse, grow };

const totalOfSizes = (dice: readonly Dice[]) => sum(dice.map(({ count, faces }) => count * (faces + 1)));

/** The dice under the changes that are switched on, and those of the changes that made a difference to them. */
export function changedDice(given: Dice[], on: Partial<Record<DiceChange, boolean>>) {
  let dice = given;
  const changes: DiceChange[] = [];
  for (const change of DICE_CHANGES.filter((each) => on[each])) {
    const next = CHANGE[change](dice);
    if (totalOfSizes(next) === totalOfSizes(dice)) continue;
    dice = next;
    changes.push(change);
  }
  return { dice, changes };
}
