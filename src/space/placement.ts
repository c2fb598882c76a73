import type { Point } from "./geometry.ts";

/** A token's top left square and its size, in squares. */
export interface Footprint extends Point {
  width: number;
  height: number;
}

const overlap = (one: Footprint, other: Footprint) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

/** Every square, ring by ring from the centre. */
function* around(centre: Point): Generator<Point, never> {
  for (let ring = 0; ; ring++)
    for (let y = -ring; y <= ring; y++)
      for (let x = -ring; x <= ring; x += Math.abs(y) === ring ? 1 : 2 * ring)
        yield { x: centre.x + x, y: centre.y + y };
}

/** For each size, the nearest place to the centre that is neither taken nor off the top or left edge. */
export function freePlaces(
  centre: Point,
  sizes: readonly Omit<Footprint, keyof Point>[],
  taken: readonly Footprint[],
): Footprint[] {
  const all = [...taken];
  for (const { width, height } of sizes) {
    for (const { x, y } of around({ x: Math.max(0, centre.x), y: Math.max(0, centre.y) })) {
      const place = { x, y, width, height };
      if (x < 0 || y < 0 || all.some((other) => overlap(place, other))) continue;
      all.push(place);
      break;
    }
  }
  return all.slice(taken.length);
}
