import fc from "fast-check";
import { expect, test } from "vitest";
import { contains, isInside, nearestTo, outlineOf, stepToward } from "../src/space/geometry.ts";

const ring = ({ x, y }, radius, corners, turn = 0) =>
  Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
const round = (origin, reach) => ring(origin, reach, 180);
const square = (origin, reach) => ring(origin, reach * Math.SQRT2, 4, 0.5);

const ORIGIN = { x: 1000, y: -300, z: 0 };
const at = (x, y, z = 0) => ({ x: ORIGIN.x + x, y: ORIGIN.y + y, z });

function catcher(shape, reach, toward, circleOf = round) {
  const placement = { shape, origin: ORIGIN, toward, reach, width: 100, circle: circleOf(ORIGIN, reach) };
  const outline = outlineOf(placement);
  return (spot) => isInside(placement, outline, spot);
}

/** The squares of a 9 by 9 board that an area from its middle catches, a row to a word. */
const picture = (catches) =>
  [-4, -3, -2, -1, 0, 1, 2, 3, 4]
    .map((row) =>
      [-4, -3, -2, -1, 0, 1, 2, 3, 4].map((column) => (catches(at(column * 100, row * 100)) ? "#" : ".")).join(""),
    )
    .filter((row) => row.includes("#"))
    .join(" ");

test.each([
  ["blast", 100, at(0, 0), square, "...###... ...###... ...###..."],
  ["blast", 200, at(0, 0), round, "....#.... ...###... ..#####.. ...###... ....#...."],
  ["cone", 400, at(100, 0), square, "........# ......### ....##### ......### ........#"],
  ["line", 300, at(0, 900), square, "....#.... ....#.... ....#.... ....#...."],
  ["line", 200, at(100, 100), square, "....#.... .....#... ......#.."],
])("a %s of %i pixels catches these squares", (shape, reach, toward, circleOf, expected) => {
  expect(picture(catcher(shape, reach, toward, circleOf))).toBe(expected);
});

const coordinate = fc.integer({ min: -700, max: 700 });
const offset = fc.tuple(coordinate, coordinate, fc.oneof(fc.constant(0), coordinate));
const reaches = fc.integer({ min: 100, max: 800 });
const holds = (...given) => fc.assert(fc.property(...given), { seed: 13, numRuns: 1500 });

/** How far inside the shape a spot lies, in pixels, by trigonometry alone. It is negative outside. */
function depthOf(shape, reach, aim, spot) {
  const span = Math.hypot(...spot);
  const along = spot.reduce((total, each, axis) => total + each * aim[axis], 0) / Math.hypot(...aim);
  const aside = Math.sqrt(Math.max(0, span ** 2 - along ** 2));
  const edges = { blast: [], cone: [along / 2 - (aside * Math.sqrt(3)) / 2], line: [along, 50 - aside] }[shape];
  return Math.min(reach - span, ...edges);
}

test.each(["blast", "cone", "line"])("a level %s catches what trigonometry says, at any height", (shape) => {
  let caught = 0;
  holds(reaches, fc.tuple(coordinate, coordinate), offset, (reach, [x, y], spot) => {
    const depth = depthOf(shape, reach, [x, y, 0], spot);
    fc.pre((x !== 0 || y !== 0) && Math.abs(depth) > 2);
    caught += Number(depth > 0);
    return catcher(shape, reach, at(x, y))(at(...spot)) === depth > 0;
  });
  expect(caught).toBeGreaterThan(10);
});

test("a cone or a line catches what it points at, if that is within reach, however high", () => {
  holds(fc.constantFrom("cone", "line"), reaches, offset, (shape, reach, spot) => {
    fc.pre(Math.abs(Math.hypot(...spot) - reach) > 2);
    return catcher(shape, reach, at(...spot))(at(...spot)) === Math.hypot(...spot) < reach;
  });
});

test("on any grid an outline stays within reach, and a quarter turn of the aim turns what it catches", () => {
  const shapes = fc.constantFrom("cone", "line");
  holds(shapes, fc.constantFrom(round, square), reaches, offset, offset, (shape, circleOf, reach, [x, y], [sx, sy]) => {
    fc.pre(x !== 0 || y !== 0);
    const circle = circleOf(ORIGIN, reach);
    const outline = outlineOf({ shape, origin: ORIGIN, toward: at(x, y), reach, width: 100, circle });
    expect(outline.every((corner) => contains(circle, corner))).toBe(true);
    const turned = catcher(shape, reach, at(-y, x), circleOf)(at(-sy + 0.25, sx + 0.25));
    expect(catcher(shape, reach, at(x, y), circleOf)(at(sx + 0.25, sy - 0.25))).toBe(turned);
  });
});

test("a step never passes its goal, and the nearest spot counts height", () => {
  expect([stepToward(at(0, 0, 7), at(30, 40), 5), stepToward(at(0, 0), at(1, 0), 5)]).toEqual([at(3, 4, 7), at(1, 0)]);
  expect(nearestTo(ORIGIN, [at(10, 0, 90), at(50, 0)])).toEqual(at(50, 0));
});
