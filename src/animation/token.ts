/** What a token carries at all times: a rim, its rank's stars, a shield and flames. Points are measured from the token's corner. */
import type { Point } from "../space/geometry.ts";
import { COLOUR, colourOf } from "./colours.ts";
import { arc, type Drawing, placed, scatter, type Shape, star, step, stroke, times, TURN } from "./shapes.ts";
import { drawShield, type Shield } from "./shield.ts";

export type Side = "friend" | "foe" | "neutral";

/** A token's size, and the size of one square. */
export interface Frame {
  width: number;
  height: number;
  square: number;
}

export interface Badges extends Frame {
  side: Side | null;
  /** They show its rank, and are drawn on any art. */
  stars?: number;
  shield: Shield | null;
  /** A solid object's grade. An object has neither a rim nor a shield. */
  grade?: number;
  /** It has no rim, and its shield is drawn faint. */
  isDown: boolean;
  isBurning: boolean;
}

const middleOf = ({ width, height }: Frame): Point => ({ x: width / 2, y: height / 2 });

const radiusOf = ({ width, height }: Frame) => Math.min(width, height) / 2;

/** A friend's rim is smooth, a foe's has teeth, and a neutral's is broken, so that colour is not the only difference. */
function drawRim(side: Side, frame: Frame): Shape[] {
  const centre = middleOf(frame);
  const width = Math.min(frame.square, 2 * radiusOf(frame)) * 0.05;
  const radius = radiusOf(frame) - width * 1.4;
  const colour = COLOUR[side];
  const backing = stroke(arc(centre, radius), width * 1.5, COLOUR.ink, 0.85);
  const angles = times(12, (index) => ((index + 0.5) * TURN) / 12);
  if (side === "neutral")
    return [backing, ...angles.map((angle) => stroke(arc(centre, radius, angle - 0.16, angle + 0.16), width, colour))];
  const tooth = (angle: number): Shape => ({
    points: [
      step(centre, angle - 0.11, radius),
      step(centre, angle, radius + width * 1.9),
      step(centre, angle + 0.11, radius),
    ],
    fill: colour,
  });
  return [backing, stroke(arc(centre, radius), width, colour), ...(side === "foe" ? angles.map(tooth) : [])];
}

/**
 * A gold-edged band with the stars on it, so that ranks differ in more than colour. It is above the health bar and left
 * of the shield, since the name of the token above covers the top edge.
 */
function drawStars(count: number, frame: Frame): Shape[] {
  const unit = Math.min(frame.square, 2 * radiusOf(frame));
  const size = unit * 0.1;
  const at = (index: number): Point => ({
    x: frame.width / 2 - unit * 0.07 + 1.8 * size * (index - (count - 1) / 2),
    y: frame.height - unit * 0.27,
  });
  const band = [at(-0.5), at(count - 0.5)];
  const stars = times(count, (index) => ({
    points: star(at(index), size * 0.45, size, 5, -TURN / 4),
    fill: COLOUR.raised,
    line: { width: size * 0.14, colour: COLOUR.ink },
  }));
  return [stroke(band, size * 1.3, COLOUR.raised), stroke(band, size, COLOUR.ink), ...stars];
}

/** A plain square on the right, above the health bar. It is smaller than a shield, so that creatures stand out. */
function drawGrade(grade: number, { width, height, square }: Frame): Drawing {
  const size = Math.min(square, width, height) * 0.12;
  const centre = { x: width - size * 1.6, y: height - size * 2.8 };
  // prettier-ignore
  const points = placed([[-1, -1], [1, -1], [1, 1], [-1, 1]], centre, size);
  return [
    { points, fill: COLOUR.ink, line: { width: size * 0.12, colour: COLOUR.dull }, alpha: 0.85 },
    { ...centre, text: String(grade), size: size * (grade > 9 ? 1.25 : 1.7), colour: COLOUR.white },
  ];
}

/** The shield is on the right edge, since core uses the other three for effects, bars and the name. */
export function drawBadges(badges: Badges): Drawing {
  const { side, stars, shield, grade, isDown, width, height, square } = badges;
  const size = Math.min(square, 2.6 * radiusOf(badges)) * 0.18;
  return [
    ...(side && !isDown ? drawRim(side, badges) : []),
    ...(stars && !isDown ? drawStars(stars, badges) : []),
    ...(shield ? drawShield(shield, { x: width - size, y: height * 0.56 }, size, isDown ? 0.45 : 1) : []),
    ...(grade === undefined ? [] : drawGrade(grade, badges)),
  ];
}

/** One tongue of flame, of height 1, whose tip leans by `lean`. */
// prettier-ignore
const tongue = (lean: number) =>
  [[0, 0.1], [0.2, 0.04], [0.3, -0.14], [0.26, -0.38], [0.1 + lean / 2, -0.66], [lean, -1], [lean / 2 - 0.1, -0.7],
    [-0.27, -0.4], [-0.3, -0.14], [-0.2, 0.04]] as const;

/** Flames along the lower edge, as they are at `time` milliseconds. They sway, and never flash. */
export function drawFlames(frame: Frame, time: number): Drawing {
  const radius = radiusOf(frame);
  return times(5, (index) => {
    const foot = step(middleOf(frame), Math.PI * (0.22 + index * 0.17), radius * 0.72);
    const phase = time / 170 + scatter(index) * TURN;
    const height = radius * (0.62 + 0.25 * scatter(index + 2) + 0.14 * Math.sin(phase));
    const outline = tongue(0.16 * Math.sin(phase * 0.7 + index));
    return [
      { points: placed(outline, foot, height), fill: colourOf("fire"), alpha: 0.8 },
      { points: placed(outline, foot, height * 0.55), fill: COLOUR.spark, alpha: 0.9 },
    ];
  }).flat();
}
