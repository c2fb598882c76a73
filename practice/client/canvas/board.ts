import type { Data } from "../../shared/objects.ts";
import { dropAttributes } from "../apps/drag-drop.ts";
import { h, trackPointer } from "../core/dom.ts";
import { canvas, game, host } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { documentClass } from "../data/document-fields.ts";

export interface Point {
  x: number;
  y: number;
}

/** Screen pixels for each of the scene's. */
export const SCALE = innerWidth < 900 ? 0.5 : innerWidth < 1200 ? 0.64 : 0.8;
const origin = { x: 0, y: 0 };

/** Holds the tokens. Its corner is the scene's. */
export const stage = h("div", { class: "stage" });

export const board = h(
  "section",
  {
    id: "board",
    "aria-label": "Scene",
    pointerdown: pressGround,
    pointermove: notePointer,
    contextmenu: (event: Event) => event.preventDefault(),
    ...dropAttributes(drop),
  },
  stage,
);

/** From the window's pixels to the scene's. */
export const toLocal = ({ x, y }: Point): Point => ({ x: (x - origin.x) / SCALE, y: (y - origin.y) / SCALE });

export const toGlobal = ({ x, y }: Point): Point => ({ x: x * SCALE + origin.x, y: y * SCALE + origin.y });

function notePointer({ clientX: x, clientY: y }: PointerEvent): void {
  canvas.mousePosition = toLocal({ x, y });
}

export function place(element: HTMLElement, { x, y }: Point): void {
  Object.assign(element.style, { left: `${x * SCALE}px`, top: `${y * SCALE}px` });
}

function moveOrigin(x: number, y: number): void {
  Object.assign(origin, { x: Math.round(x), y: Math.round(y) });
  board.style.setProperty("--origin-x", `${origin.x}px`);
  board.style.setProperty("--origin-y", `${origin.y}px`);
}

/** With no room for a sheet beside the tokens, the sidebar lies under the board. */
export const isNarrow = () => innerWidth < 900;

/** The width at the board's left in which sheets open. It leaves the tokens three columns at least. */
export const sheetRoom = () => (innerWidth < 1200 ? 0 : 616);

const map = h("img", { class: "map", alt: "", draggable: "false" });

export function drawMap(): void {
  const { background, width, height } = canvas.scene._source;
  if (!background.src || !host.ui) return map.remove();
  Object.assign(map, { src: background.src, width: width * SCALE, height: height * SCALE });
  stage.prepend(map);
}

/** Brings the tokens to the middle of the rest. */
export function centreTokens(): void {
  const middle = (axis: "x" | "y") => {
    const values: number[] = canvas.tokens.placeables.map((token: Data) => token.center[axis]);
    return values.length ? ((Math.min(...values) + Math.max(...values)) / 2) * SCALE : 0;
  };
  board.style.setProperty("--cell", `${canvas.grid.size * SCALE}px`);
  moveOrigin(
    ((map.isConnected ? 0 : sheetRoom()) + board.clientWidth) / 2 - middle("x"),
    board.clientHeight * (isNarrow() ? 0.39 : 0.46) - middle("y"),
  );
}

export const snap = (value: number): number => Math.round(value / canvas.grid.size) * canvas.grid.size;

function pressGround(event: PointerEvent): void {
  if (!canvas.ready || (event.target as Element).closest(".token")) return;
  if (event.button === 0) canvas.tokens.releaseAll();
  void canvas.tokens.hud.close();
  const { x, y } = origin;
  trackPointer(event, (dx, dy) => moveOrigin(x + dx, y + dy));
}

/** Core makes a token of a dropped actor, and does nothing with an item. */
async function drop(data: Data, event: DragEvent): Promise<void> {
  if (!canvas.ready || !data.type) return;
  Object.assign(data, toLocal({ x: event.clientX, y: event.clientY }));
  if (!Hooks.call("dropCanvasData", (globalThis as Data).canvas, data, event)) return;
  if (data.type !== "Actor" || !game.user.isGM) return;
  const Actor = documentClass("Actor");
  const dropped = await Actor.fromDropData(data);
  const actor = dropped.pack ? await Actor.create(game.actors.fromCompendium(dropped)) : dropped;
  const corner = (centre: number, cells: number) => snap(centre - (cells * canvas.grid.size) / 2);
  const { width, height } = actor.prototypeToken;
  const token = await actor.getTokenDocument({ x: corner(data.x, width), y: corner(data.y, height) });
  await canvas.scene.createEmbeddedDocuments("Token", [token]);
}

export async function createScrollingText(
  at: Point,
  text: string,
  { fill = "#fff", fontSize = 28 }: Data = {},
): Promise<void> {
  host.log.floats.push({ text, x: at.x, y: at.y });
  if (!board.clientWidth) return;
  const float = h("span", { class: "float", "aria-hidden": "true", animationend: () => float.remove() }, text);
  place(float, at);
  const color = typeof fill === "number" ? `#${fill.toString(16).padStart(6, "0")}` : String(fill);
  const before = [...stage.querySelectorAll<HTMLElement>(".float")].filter(
    ({ style }) => style.left === float.style.left && style.top === float.style.top,
  );
  Object.assign(float.style, { color, fontSize: `${fontSize * SCALE}px`, animationDelay: `${before.length * 0.5}s` });
  stage.append(float);
}
