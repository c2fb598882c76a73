/** Draws a scene's map as SVG. */
import { seededRoller } from "../../rules/random.ts";
import { sizeOf, SQUARE, squaresOf, wallsOf } from "./plan.ts";
import type { SceneSpec } from "./scenes.ts";

const DRAWINGS: Record<string, string> = {
  x: `<rect x="18" y="20" width="72" height="72" opacity=".25"/><rect x="12" y="12" width="74" height="74" fill="#9a6b3a" stroke="#4e3419" stroke-width="6"/><path d="M15 15 83 83M83 15 15 83" stroke="#4e3419" stroke-width="5"/>`,
  o: `<circle cx="55" cy="57" r="35" opacity=".25"/><circle cx="50" cy="50" r="34" fill="#a5402a" stroke="#4b1d13" stroke-width="6"/><circle cx="50" cy="50" r="22" fill="none" stroke="#4b1d13" stroke-width="3"/><circle cx="60" cy="41" r="5" fill="#4b1d13"/>`,
  ",": `<path d="M50 70 30 40M50 70 46 30M50 70 64 34M50 70 76 52" stroke="#6c6b38" stroke-width="5" stroke-linecap="round"/>`,
};

/** Firefox cannot load a scene whose SVG states no width and height. A smaller `size` crops it to a thumbnail. */
export function mapOf(scene: SceneSpec, size = sizeOf(scene)): string {
  const { width, height } = sizeOf(scene);
  const [ground, solid] = scene.colours;
  const roll = seededRoller(scene.name);
  const each = (marks: string, drawing: (mark: string) => string) =>
    squaresOf(scene)
      .filter(({ mark }) => marks.includes(mark))
      .map(({ mark, x, y }) => `<g transform="translate(${x * SQUARE} ${y * SQUARE})">${drawing(mark)}</g>`)
      .join("");
  const upTo = (most: number) => roll(1, Math.ceil(most))[0]!;
  const specks = (count: number, radius: number, opacity: number) =>
    Array.from(
      { length: count },
      (_, index) =>
        `<ellipse cx="${upTo(width)}" cy="${upTo(height)}" rx="${2 + upTo(radius)}" ry="${2 + upTo(radius / 2)}" fill="${index % 2 ? "#fff" : "#000"}" opacity="${opacity}"/>`,
    ).join("");
  const outline = wallsOf(scene)
    .flatMap(({ line, isDoor }) => (isDoor ? [] : `M${line.map((at) => at * SQUARE).join(" ")}`))
    .join("");
  const isRoad = (y: number) => scene.plan[y]?.includes("==");
  const layers = [
    `<rect width="${width}" height="${height}" fill="${ground}"/>`,
    ...scene.plan.map((_, y) =>
      isRoad(y) ? `<rect y="${y * SQUARE}" width="${width}" height="${SQUARE}" opacity=".2"/>` : "",
    ),
    `<g opacity=".55">${each("~", () => `<circle cx="${42 + upTo(16)}" cy="${42 + upTo(16)}" r="${56 + upTo(10)}" fill="#1f2630"/>`)}</g>`,
    `<path d="${outline}" stroke="#000" stroke-width="44" stroke-linecap="round" opacity=".16"/>`,
    each("#", () => `<rect x="-1" y="-1" width="102" height="102" fill="${solid}"/>`),
    specks(90, 160, 0.035),
    specks(900, 5, 0.12),
    `<path d="${outline}" stroke="#1d1a17" stroke-width="10" stroke-linecap="round"/>`,
    each("xo,", (mark) => DRAWINGS[mark] ?? ""),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="xMidYMid slice">${layers.join("")}</svg>\n`;
}
