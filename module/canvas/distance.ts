import { clamp } from "../../src/rules/tables.ts";
import { onSameLevel } from "../compat.ts";

type Token = TokenDocument.Implementation;

/** The middle of the square of `token` that is nearest to `other`. */
function nearestSquare(token: Token, other: Token, size: number) {
  const along = (start: number, squares: number, toward: number) => {
    const inset = (Math.min(1, squares) * size) / 2;
    return clamp(toward, start + inset, start + squares * size - inset);
  };
  return {
    x: along(token.x, token.width, other.x + (other.width * size) / 2),
    y: along(token.y, token.height, other.y + (other.height * size) / 2),
  };
}

/** In the scene's units, by its grid's own rule for diagonals. It needs no canvas. */
export function distanceBetween(one: Token, other: Token): number {
  const grid = one.parent?.grid;
  if (!grid || one.parent !== other.parent) return Infinity;
  return grid.measurePath([nearestSquare(one, other, grid.size), nearestSquare(other, one, grid.size)], {}).distance;
}

export const isWithin = (reach: number, one: Token, other: Token) =>
  onSameLevel(one, other) && distanceBetween(one, other) <= reach;

/** Half a square more than one, for grids that count a diagonal as longer. */
export const isBeside = (one: Token, other: Token) => isWithin((one.parent?.grid.distance ?? 0) * 1.5, one, other);
