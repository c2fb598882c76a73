import type { Data, Loose } from "../../shared/objects.ts";
import { canvas } from "../core/globals.ts";
import { lacks } from "../core/strict.ts";
import type { Point } from "./board.ts";
import { addChild, Graphics } from "./graphics.ts";

const endsOf = ({ c: [x0, y0, x1, y1] }: Loose): [Point, Point] => [
  { x: x0, y: y0 },
  { x: x1, y: y1 },
];

const sideOf = (from: Point, to: Point, point: Point) =>
  Math.sign((to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x));

/** It knows only the walls of the viewed scene. A wall through the ray's origin does not stop it, nor does an open door. */
export function testCollision(from: Point, to: Point, { type, mode }: Data): boolean {
  if (!type) throw new Error("A valid wall restriction type is required for testCollision.");
  if (mode !== "any") lacks(`testCollision in the mode ${mode ?? "all"}`);
  return canvas.scene.walls.some((wall: Loose) => {
    const [start, end] = endsOf(wall);
    const side = sideOf(start, end, from);
    const crosses = side !== 0 && side !== sideOf(start, end, to) && sideOf(from, to, start) !== sideOf(from, to, end);
    return wall[type] > 0 && wall.ds !== 1 && crosses;
  });
}

let drawn: Graphics | undefined;

/** In Foundry a map's picture shows its walls. Here they are drawn for all. */
export function drawWalls(): void {
  if (!drawn || drawn.destroyed) drawn = addChild(new Graphics());
  drawn._element.classList.add("walls");
  drawn.clear();
  for (const wall of canvas.scene.walls)
    drawn.lineStyle(wall.door ? 8 : 16, wall.door ? 0xb9803f : 0x77808c).drawPolygon(endsOf(wall));
}
