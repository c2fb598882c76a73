/** Distances between tokens, by the scene's own grid. None of it needs a canvas. */
import { inFeet } from "../../src/rules/distance.ts";
import { onSameLevel } from "../compat.ts";

type Token = TokenDocument.Implementation;
type Grid = Scene.Implementation["grid"];

/** The centre of each space that a token fills. `x` and `y` lag while it is seen to move, so its source is read. */
export function spacesOf(token: Token, grid: Grid) {
  const { x, y, width, height, elevation } = token._source;
  const place = { x, y, width, height };
  const centres = grid.isGridless
    ? [centreOf(token)]
    : token.getOccupiedGridSpaceOffsets(place).map((offset) => grid.getCenterPoint(offset));
  return centres.map((centre) => ({ x: centre.x, y: centre.y, elevation }));
}

export function centreOf(token: Token): { x: number; y: number } {
  const { x, y, width, height } = token._source;
  return token.getCenterPoint({ x, y, width, height });
}

/** With no grid, a large token reaches out from its centre as far as its outer squares would. */
const reachOf = ({ _source: { width, height } }: Token, grid: Grid) =>
  grid.isGridless ? (Math.max(0, Math.max(width, height) - 1) * grid.distance) / 2 : 0;

/** In feet, height included. */
export function distanceBetween(one: Token, other: Token): number {
  const grid = one.parent?.grid;
  if (!grid || one.parent !== other.parent) return Infinity;
  const ends = spacesOf(other, grid);
  const distances = spacesOf(one, grid).flatMap((from) => ends.map((to) => grid.measurePath([from, to], {}).distance));
  const nearest = distances.reduce((least, distance) => Math.min(least, distance), Infinity);
  return inFeet(Math.max(0, nearest - reachOf(one, grid) - reachOf(other, grid)), grid.units);
}

const isWithin = (feet: number, one: Token, other: Token) =>
  onSameLevel(one, other) && distanceBetween(one, other) <= feet;

/** One space and a half, for grids that count a diagonal as longer. */
export function isBeside(one: Token, other: Token): boolean {
  const { distance = 0, units = "" } = one.parent?.grid ?? {};
  return isWithin(inFeet(distance * 1.5, units), one, other);
}
