/** The objects of the compendium, seen from above and lit from the top left. A square is 100 units across. */
import { type ObjectKey, OBJECTS } from "../src/packs/content/objects.ts";
import type { ObjectDraft } from "../src/packs/object-builders.ts";
import { type Between, fill, flake, rivet, scratches, seededBetween, stain, stroke, times } from "./wear.ts";

const INK = "#241c15";
const SHADOW = "#0000004a";
const RUST = "#7a3f1e";
/** Foundry's canvas rasterises an SVG at its stated size. */
const PIXELS_PER_SQUARE = 256;

const inked = (width = 2) => `stroke="${INK}" stroke-width="${width}" stroke-linejoin="round"`;
const moved = (transform: string, ...layers: string[]) => `<g transform="${transform}">${layers.join("")}</g>`;
const shape = (path: string, colour: string, width = 2) => `<path d="${path}" fill="${colour}" ${inked(width)}/>`;

const box = (x: number, y: number, width: number, height: number, colour: string, edge = 0, radius = 1) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${colour}" ${inked(edge)}/>`;

const disc = (x: number, y: number, radius: number, colour: string, edge = 0) =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}" ${inked(edge)}/>`;

const gradient = (id: string, from: string, to: string) =>
  `<linearGradient id="${id}" x2=".7" y2="1"><stop stop-color="${from}"/><stop offset="1" stop-color="${to}"/></linearGradient>`;

/** A smooth, closed outline about a point. Its reach wanders between `least` and 1 times the radius. */
function blob(between: Between, x: number, y: number, radius: number, least: number, corners = 14): string {
  const points = Array.from({ length: corners }, (_, index) => {
    const angle = (index / corners) * 2 * Math.PI;
    const reach = radius * between(least, 1);
    return { x: x + Math.cos(angle) * reach, y: y + Math.sin(angle) * reach };
  });
  const at = (index: number) => points[index % corners]!;
  const mean = (one: number, other: number) =>
    `${((at(one).x + at(other).x) / 2).toFixed(1)} ${((at(one).y + at(other).y) / 2).toFixed(1)}`;
  return `M${mean(0, 1)}${times(corners, (index) => `Q${mean(index + 1, index + 1)} ${mean(index + 1, index + 2)}`)}z`;
}

function crate(between: Between): string {
  const woods = ["#a87a45", "#976a39", "#b0834d", "#9d703e", "#8f6335"];
  const grain = times(22, () => `M${between(20, 80).toFixed(1)} ${between(20, 56).toFixed(1)}v${between(8, 24)}`);
  const corner = shape("M10 10h19v7H17v12h-7z", "#6d6a64", 1.5) + rivet(14, 14, 1.8);
  return moved(
    "rotate(-3 50 50)",
    box(14, 16, 81, 80, SHADOW, 0, 4),
    box(10, 10, 80, 80, "#c4975a", 3, 2),
    woods.map((wood, index) => box(21 + index * 11.6, 21, 11.6, 58, wood, 1, 0)).join(""),
    stroke(grain, "#4e341955", 0.8),
    fill("M21 21h58v4H25v54h-4zM79 29v5L34 79h-5z", "#0004"),
    shape("M21 71 71 21h8v8L29 79h-8z", "#c99d60", 1.5),
    box(21, 21, 58, 58, "none", 1.8, 0),
    stroke("M13 86V13h73", "#f3dcae99", 1.5),
    fill(scratches(between, 6, { x: 24, y: 24, width: 52, height: 52 }, 26), "#f3dcae66"),
    times(4, (index) => moved(`rotate(${90 * index} 50 50)`, corner)),
  );
}

/** A heap in three courses, which looks like cover from any side. */
function sandbags(between: Between): string {
  const sack = "M-21-11Q0-16 21-11Q26 0 21 11Q0 16-21 11Q-26 0-21-11z";
  const bag = (x: number, y: number, turn: number, cloth: string) => {
    const turned = `rotate(${(turn + between(-6, 6)).toFixed(1)})`;
    return (
      moved(`translate(${x + 2} ${y + 3}) ${turned}`, fill(sack, SHADOW)) +
      moved(
        `translate(${x} ${y}) ${turned}`,
        shape(sack, `url(#${cloth})`),
        stroke("M-14-7Q0-10 12-7", "#fff7dc88", 2),
        stroke("M17-8Q19 0 17 8M17-3l-6-1M17 3l-7 2M-21 4l6-1", "#4a3b2299", 1.2),
      )
    );
  };
  return [
    gradient("low", "#b09c6c", "#77653f"),
    gradient("mid", "#cbb784", "#937e50"),
    gradient("top", "#e6d5a4", "#ad9763"),
    ...[20, 48, 77].flatMap((y) => [bag(27, y, 0, "low"), bag(71, y, 180, "low")]),
    bag(34, 49, 90, "mid"),
    bag(64, 47, 270, "mid"),
    bag(49, 47, -18, "top"),
  ].join("");
}

function wreck(between: Between): string {
  const body = "M22 17H150Q180 18 186 31L182 44 189 54 186 68Q180 81 150 82H22Q10 80 9 66V33Q10 19 22 17z";
  const rust = times(16, () => flake(between, between(26, 168), between(27, 72), between(5, 15), between(3, 8)));
  return moved(
    "rotate(-2 100 50)",
    moved("translate(5 7)", fill(body, SHADOW)),
    box(32, 11, 28, 12, "#2e2b29", 2, 4) + box(32, 76, 28, 12, "#2e2b29", 2, 4),
    moved("rotate(14 152 82)", box(138, 76, 28, 12, "#2e2b29", 2, 4)) + box(147, 11, 11, 8, RUST, 1.5),
    gradient("paint", "#86a39c", "#4a6663"),
    shape(body, "url(#paint)", 3),
    shape("M52 24H124Q137 49 124 75H52Q42 49 52 24z", "#1d2326"),
    box(65, 29, 46, 41, "#97b0a7", 1.8, 6),
    fill(rust, `${RUST}c0`),
    fill("M114 30l9-2 4 14-7-5zM114 68l9 3 3-11zM61 31l-8-2-2 13z", "#a9c6cc"),
    stroke("M65 30 53 25M65 69 53 74M111 30l12-5M111 69l12 5", "#86a39c", 3),
    shape("M140 28l32 3 4 17-3 20-33 3q6-21 0-43z", "#2b2623", 1.5),
    box(148, 38, 20, 23, "#6f6a60", 1.2, 2) + stroke("M153 41v17M158 41v17M163 41v17", INK, 1.4),
    stroke("M38 26H20q-4 23 0 47h18M86 18v6M86 75v6", `${INK}aa`, 1.4),
    stroke("M22 21H146", "#ffffff55", 1.6),
    disc(179, 31, 3.5, "#e8dcae", 1.2) + disc(179, 68, 3.5, INK),
    times(5, () => disc(between(70, 106), between(35, 64), 1.3, INK)),
  );
}

/** Two plates in a cross, which looks like cover from any side. */
function barricade(between: Between): string {
  const stripes = times(3, (index) => `M${-45 + index * 10} 10l6-20h5l-6 20z`);
  const end = box(-46, -10, 32, 20, "#d9a62b", 0, 0) + fill(stripes, INK);
  const plate = (turn: number) =>
    moved(`translate(53 55) rotate(${turn})`, box(-49, -13, 98, 26, SHADOW, 0, 3)) +
    moved(
      `translate(49 49) rotate(${turn})`,
      box(-49, -13, 98, 26, "url(#steel)", 2.5, 2),
      end,
      moved("rotate(180)", end),
      fill(
        times(7, () => flake(between, between(-42, 42), between(-7, 7), 5, 3)),
        "#77736bdd",
      ),
    );
  return [
    gradient("steel", "#b3b6b4", "#666b6e"),
    box(22, 22, 58, 58, SHADOW, 0, 5) + box(20, 20, 58, 58, "#55595c", 2.5, 4),
    plate(45),
    plate(-45),
    moved("rotate(45 49 49)", box(35, 35, 28, 28, "url(#steel)", 2, 2)),
    rivet(49, 38, 2.6) + rivet(60, 49, 2.6) + rivet(49, 60, 2.6) + rivet(38, 49, 2.6),
  ].join("");
}

function aidStation(between: Between): string {
  return moved(
    "rotate(4 50 50)",
    box(16, 26, 76, 60, SHADOW, 0, 8),
    box(38, 74, 24, 12, "#55595c", 2, 4),
    box(12, 20, 76, 60, "#e4dfd0", 3, 7),
    box(18, 26, 64, 48, "none", 1.2, 4),
    shape("M44 33h12v11h11v12H56v11H44V56H33V44h11z", "#2c7a45", 1.5),
    fill(scratches(between, 7, { x: 24, y: 30, width: 52, height: 40 }, 20), "#4a3b2255"),
    box(22, 74, 9, 9, "#8f8c85", 1.5) + box(69, 74, 9, 9, "#8f8c85", 1.5),
  );
}

/** It leans a little from the viewer, so that its hoops show and it is not taken for a creature's disc. */
function fuelBarrel(between: Between): string {
  const drum = "M17 33V69a32 24 0 0 0 64 0V33z";
  const hoop = (y: number) => `M17 ${y}a32 24 0 0 0 64 0`;
  const lid = (inset: number, colour: string, edge: number) =>
    `<ellipse cx="49" cy="32" rx="${32 - inset}" ry="${26 - inset}" fill="${colour}" ${inked(edge)}/>`;
  const chips = times(9, () => flake(between, between(27, 71), between(20, 80), between(3, 7), between(2, 4)));
  return [
    gradient("rim", "#eb8a6c", "#8e2d1b") + gradient("lid", "#97301d", "#c9502f"),
    `<linearGradient id="drum"><stop stop-color="#a5402a"/><stop offset=".25" stop-color="#d15c3a"/><stop offset="1" stop-color="#5f1d12"/></linearGradient>`,
    `<ellipse cx="57" cy="71" rx="37" ry="27" fill="${SHADOW}"/>`,
    shape(drum, "url(#drum)", 3),
    stroke(hoop(45) + hoop(59), `${INK}bb`, 2) + stroke(hoop(43) + hoop(57), "#ffc4a866", 1.4),
    lid(0, "url(#rim)", 2.5) + lid(4.5, "url(#lid)", 1.2),
    fill(chips, "#4b1d1388"),
    moved("rotate(45 49 75)", box(39, 65, 20, 20, "#e9b93a", 1.5, 2)),
    fill("M49 66q6 6 5.5 11a5.5 5.5 0 0 1-11 0q0-3 2.5-5 0 2 1.5 2 2-3 1.5-8z", INK),
    fill(blob(between, 58, 30, 13, 0.55, 8), "#1a141288"),
    disc(61, 25, 5.5, "#aaa598", 1.5) + stroke("M58 24l6 2", INK, 1.6) + disc(32, 37, 2.6, "#aaa598", 1.2),
  ].join("");
}

/** The damp, pale edge parts it from dark ground. */
function fuelPool(between: Between): string {
  const slick = blob(between, 100, 100, 97, 0.72, 18);
  const about = (scale: number, layer: string) =>
    moved(`translate(100 100) scale(${scale}) translate(-100 -100)`, layer);
  const sheen = (x: number, y: number, radius: number) => {
    const ring = blob(between, 0, 0, radius, 0.55, 9);
    return ["#b0559a", "#d8b24a", "#3fa9a0", "#5568c4"]
      .map((colour, index) => moved(`translate(${x} ${y}) scale(${1 - index * 0.15})`, stroke(ring, `${colour}40`, 7)))
      .join("");
  };
  const drops = [
    blob(between, 24, 26, 11, 0.7, 7),
    blob(between, 176, 172, 13, 0.7, 7),
    blob(between, 178, 30, 6, 0.7, 6),
  ];
  const edged = (path: string) => `<path d="${path}" fill="url(#fuel)" stroke="#a58d5f99" stroke-width="2"/>`;
  return [
    gradient("fuel", "#474552", "#1a1a21"),
    about(1.04, fill(slick, "#4a361e55")),
    about(0.96, edged(slick)),
    ...drops.map(edged),
    sheen(84, 112, 46) + sheen(130, 76, 26),
    stroke("M50 78Q58 54 84 48M94 46h6M128 146q14-5 20-18", "#ffffff66", 3),
  ].join("");
}

/** Sheets of haze, one over another, with curls on them. Tokens and the grid show through. */
const cloud = (light: string, dark: string) => (between: Between) => {
  const puffs = (count: number, reach: number, radius: number) =>
    times(count, (index) => {
      const angle = ((index + between(-0.3, 0.3)) / count) * 2 * Math.PI;
      // It reaches further toward the corners, to fill its squares.
      const far = reach * between(0.85, 1) * (1 + 0.22 * Math.abs(Math.sin(2 * angle)));
      return blob(between, 148 + Math.cos(angle) * far, 147 + Math.sin(angle) * far, radius * between(0.7, 1), 0.8, 8);
    });
  const sheet = (path: string) => moved("translate(4 6)", fill(path, `${dark}38`)) + fill(path, `${light}4c`);
  const curl = (index: number) =>
    moved(
      `rotate(${index * 137} 148 147) translate(${172 + index * 9} 147) scale(${between(0.8, 1.3).toFixed(2)})`,
      stroke("M-8 26C14 22 22 4 16-7S-6-15-8-4 5 6 5-1", `${light}aa`, 2.4),
    );
  return [
    stain("haze", dark, 0.55, [150, 150, 150, 150]),
    sheet(puffs(16, 100, 44) + blob(between, 148, 147, 105, 0.9)),
    sheet(puffs(10, 72, 42)),
    sheet(puffs(5, 34, 42)),
    times(7, curl),
  ].join("");
};

const DRAWINGS: Record<ObjectKey, (between: Between) => string> = {
  crate,
  sandbags,
  wreck,
  barricade,
  aidStation,
  fuelBarrel,
  fuelPool,
  smoke: cloud("#e2e0db", "#4b4c50"),
  gasCloud: cloud("#c9dc62", "#41601f"),
};

export function objectArt(key: ObjectKey): string {
  const { size: [width, height] = [1, 1] }: ObjectDraft = OBJECTS[key];
  const size = `width="${width * PIXELS_PER_SQUARE}" height="${height * PIXELS_PER_SQUARE}"`;
  const drawing = DRAWINGS[key](seededBetween(key));
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width * 100} ${height * 100}">${drawing}</svg>\n`;
}
