import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { icons as gameIcons } from "@iconify-json/game-icons";
import { TRADER } from "../src/packs/adventure/scenes.ts";
import { BOSSES, MINIONS } from "../src/packs/content/bosses.ts";
import { CHARACTERS } from "../src/packs/content/characters.ts";
import { CREATURES, RABBLE, SOLDIERS } from "../src/packs/content/enemies.ts";
import { DEPLOYED, OBJECTS } from "../src/packs/content/objects.ts";
import { ARCHETYPE_ITEMS, ITEMS } from "../src/packs/items.ts";
import {
  COLOURS,
  CONDITION_COLOUR,
  CONDITION_GLYPHS,
  DYING_ART,
  OBJECT_ART,
  STABLE_ART,
  STATUS_ART,
  TYPE_GLYPHS,
  WRECKED_GLYPH,
} from "../src/packs/palette.ts";
import { CONDITIONS } from "../src/rules/conditions.ts";
import { LIMITS } from "../src/rules/limits.ts";
import { isCounted, STATUSES } from "../src/rules/statuses.ts";
import { keysOf } from "../src/rules/tables.ts";
import { objectArt } from "./object-art.ts";
import { fill, rivet, scratches, seededBetween, times } from "./wear.ts";

const INK = "#15171c";
const PAPER = "#fbf6ea";
const STEEL = "#8f8c85";
const MOST_STACKS = 20;

/** All drawing is on the glyphs' own 512 grid. Foundry's canvas rasterises an SVG at its stated size. */
const svg = (pixels: number, ...layers: string[]) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${pixels}" height="${pixels}" viewBox="0 0 512 512">${layers.join("")}</svg>\n`;

function glyph(name: string, size: number, offset = (512 - size) / 2) {
  const body = gameIcons.icons[name]?.body;
  if (!body) throw new Error(`game-icons has no icon named ${name}.`);
  return `<g color="${PAPER}" transform="translate(${offset} ${offset}) scale(${size / 512})">${body}</g>`;
}

/** A shape in its colour, shaded toward the bottom. */
const shaded = (shape: string, colour: string) =>
  `<linearGradient id="shade" x2="0" y2="1"><stop stop-opacity="0"/><stop offset="1" stop-opacity=".42"/></linearGradient>` +
  `<${shape} fill="${colour}"/><${shape} fill="url(#shade)"/>`;

/** The pale rim parts a tile from a dark page. */
const tile = (colour: string) =>
  shaded(`rect width="512" height="512" rx="88"`, colour) +
  `<rect x="8" y="8" width="496" height="496" rx="80" fill="none" stroke="#fff" stroke-opacity=".22" stroke-width="16"/>`;

const itemIcon = (name: string, colour: string) => svg(256, tile(colour), glyph(name, 376));

const rimRivets = times(8, (index) => {
  const angle = ((index + 0.5) * Math.PI) / 4;
  return rivet(256 + Math.cos(angle) * 231, 256 + Math.sin(angle) * 231, 9);
});

/** The rim is bare steel. A token can change sides and its picture cannot, so the picture tells no side. */
const tokenIcon = (name: string, colour: string) =>
  svg(
    512,
    `<circle cx="256" cy="256" r="252" fill="${INK}"/><circle cx="256" cy="256" r="246" fill="${STEEL}"/>`,
    `<circle cx="256" cy="256" r="246" fill="url(#shade)"/>`,
    rimRivets,
    `<circle cx="256" cy="256" r="216" fill="${INK}"/>`,
    shaded(`circle cx="256" cy="256" r="209"`, colour),
    fill(scratches(seededBetween(name), 9, { x: 130, y: 130, width: 252, height: 252 }, 120), "#ffffff30"),
    glyph(name, 300),
  );

/** Scenery is square and riveted at its corners, so that nobody takes it for a creature. */
const objectIcon = (name: string, colour: string) =>
  svg(
    512,
    `<rect x="28" y="28" width="456" height="456" rx="14" fill="${INK}"/>`,
    shaded(`rect x="38" y="38" width="436" height="436" rx="8"`, colour),
    fill(scratches(seededBetween(name), 12, { x: 110, y: 110, width: 292, height: 292 }, 120), "#ffffff30"),
    ...[70, 442].flatMap((x) => [70, 442].map((y) => rivet(x, y, 12))),
    glyph(name, 320),
  );

const statusIcon = (name: string, colour: string) => svg(128, tile(colour), glyph(name, 424));

/** `textLength` holds the number to its plate in whatever font the viewer has. */
function stackIcon(name: string, colour: string, count: string) {
  const width = Math.min(count.length * 180, 450);
  const left = 512 - width - 56;
  return svg(
    128,
    tile(colour),
    glyph(name, 330, 20),
    `<rect x="${left}" y="212" width="${512 - left}" height="300" rx="72" fill="${INK}"/>`,
    `<text x="${left + 28}" y="478" textLength="${width}" lengthAdjust="spacingAndGlyphs" fill="#fff" ` +
      `font-family="Arial, Helvetica, sans-serif" font-size="324" font-weight="bold">${count}</text>`,
  );
}

function* drawings(): Generator<[path: string, svg: string]> {
  for (const key of keysOf(OBJECTS)) yield [`objects/${key}`, objectArt(key)];
  for (const [key, { art }] of Object.entries({ ...ITEMS, ...ARCHETYPE_ITEMS }))
    yield [`items/${key}`, itemIcon(art.glyph, COLOURS[art.tint])];
  for (const [key, { art }] of Object.entries({
    ...CHARACTERS,
    ...RABBLE,
    ...SOLDIERS,
    ...CREATURES,
    ...BOSSES,
    ...MINIONS,
    ...DEPLOYED,
    trader: TRADER,
  })) {
    yield [`creatures/${key}`, tokenIcon(art.glyph, COLOURS[art.tint])];
  }
  for (const type of keysOf(TYPE_GLYPHS)) {
    const look = [TYPE_GLYPHS[type], COLOURS[type]] as const;
    yield [`types/${type}`, type === "character" || type === "npc" ? tokenIcon(...look) : itemIcon(...look)];
  }
  for (const condition of CONDITIONS)
    yield [`statuses/${condition}`, statusIcon(CONDITION_GLYPHS[condition], CONDITION_COLOUR)];
  yield ["types/object", objectIcon(OBJECT_ART.glyph, OBJECT_ART.colour)];
  yield ["statuses/wrecked", statusIcon(WRECKED_GLYPH, CONDITION_COLOUR)];
  yield ["statuses/stable", statusIcon(STABLE_ART.glyph, STABLE_ART.colour)];
  for (let turns = 1; turns <= LIMITS.dyingTurns; turns++)
    yield [`statuses/dying-${turns}`, stackIcon(DYING_ART.glyph, DYING_ART.colour, `${turns}`)];
  for (const status of STATUSES) {
    const look = [STATUS_ART[status].glyph, COLOURS[STATUS_ART[status].tint]] as const;
    yield [`statuses/${status}`, statusIcon(...look)];
    if (!isCounted(status)) continue;
    for (let count = 1; count <= MOST_STACKS; count++)
      yield [`statuses/${status}-${count}`, stackIcon(...look, `${count}`)];
    yield [`statuses/${status}-many`, stackIcon(...look, `${MOST_STACKS}+`)];
  }
}

export async function buildIcons(dist: string): Promise<void> {
  for (const [path, drawing] of drawings()) {
    const file = join(dist, "icons", `${path}.svg`);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, drawing);
  }
}
