/**
 * What the user sees while aiming: the area, a mark on each creature that it would catch, and a line that names them.
 * Objects get a faint mark, and are only counted.
 */
import { obstaclesAt } from "../../src/rules/range.ts";
import type { Point } from "../../src/space/geometry.ts";
import { listed, t } from "../utils/i18n.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { type AreaUse, isSeen, placeArea, type PlacedArea } from "./area.ts";
import { knownLineFinder } from "./cover.ts";
import { knownNameOf } from "./names.ts";
import { drawOverTokens } from "./overlay.ts";
import { coverName } from "../utils/describe-cover.ts";

type Token = TokenDocument.Implementation;

export interface Aiming extends AreaUse {
  /** The name of what is being used. */
  name: string;
  /** In feet. 0 means no limit. */
  range: number;
  /** The token of each creature that uses it, or null for one that is not on the viewed scene; and their disposition. */
  users: (Token | null)[];
  side: number;
  /** It heals, so friends are no cause for a warning. */
  heals: boolean;
  /** It is an attack against which objects can be cover. */
  showsCover?: boolean;
}

export const COLOUR = { area: 0xff7a33, blocked: 0x8a8f98, caught: 0xff4536, friend: 0xffd21f };

/** A friend is marked with a triangle and anyone else with a circle, so that colour is not the only difference. */
function markOf({ _source: { x, y, width, height } }: Token, size: number, isFriend: boolean): Point[] {
  const corners = isFriend ? 3 : 24;
  const radius = (Math.max(width, height) * size) / (isFriend ? 1.25 : 1.85);
  return Array.from({ length: corners }, (_, corner) => ({
    x: x + (width * size) / 2 + radius * Math.sin((2 * Math.PI * corner) / corners),
    y: y + (height * size) / 2 - radius * Math.cos((2 * Math.PI * corner) / corners),
  }));
}

function boxOf({ _source: { x, y, width, height } }: Token, size: number): Point[] {
  const right = x + width * size;
  const bottom = y + height * size;
  return [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
}

/** Names those of the `shown` tokens that have cover against any of these areas. Empty if there are none. */
function coverHint(areas: readonly PlacedArea[], shown: ReadonlySet<Token>): string {
  const onLine = knownLineFinder();
  const names = new Map<Token, string>();
  for (const { caught, lineStart } of areas) {
    for (const { token } of caught) {
      const behind = shown.has(token) && onLine(lineStart, token).behind;
      if (behind) names.set(token, t("Behind.who", { who: knownNameOf(token), name: coverName(behind) }));
    }
  }
  return names.size > 0 ? t("Aim.cover", { names: listed([...names.values()]) }) : "";
}

export function line(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("p"), { className, textContent: text });
}

/** Adds the box that tells the user what a click would do. */
export function showHint(): HTMLElement {
  const hint = Object.assign(document.createElement("div"), { className: `${SYSTEM_ID} ag-aim themed theme-dark` });
  hint.setAttribute("role", "status");
  document.body.append(hint);
  return hint;
}

export class AreaPreview {
  readonly #graphics = drawOverTokens(new PIXI.Graphics());
  readonly #hint = showHint();
  readonly #aiming: Aiming;

  constructor(aiming: Aiming) {
    this.#aiming = aiming;
  }

  /** Draws the area at this point, and says whether it can be fired there. */
  show(point: Point): boolean {
    const { name, range, users, side, heals } = this.#aiming;
    const scene = canvas.scene!;
    const all = users.flatMap((user) => placeArea(this.#aiming, scene, user, point) ?? []);
    const clear = all.filter(({ isBlocked }) => !isBlocked);
    const isBlocked = clear.length === 0;
    if (all.length === 0 || this.#graphics.destroyed) return false;
    const inside = new Set(clear.flatMap((placed) => placed.caught.map(({ token }) => token)));
    const seen = [...inside].filter((token) => isSeen(token) && !token.isSecret);
    const objects = seen.filter(({ actor }) => actor?.system.isObject);
    const caught = seen.filter(({ actor }) => !actor?.system.isObject);
    const friends = heals ? [] : caught.filter((token) => users.includes(token) || token.disposition === side);
    const namesOf = (tokens: Token[]) => ({ names: listed(tokens.map(knownNameOf)), count: tokens.length });

    this.#graphics.clear();
    // Blasts at one point have one outline.
    for (const { outline } of this.#aiming.area.shape === "blast" ? all.slice(0, 1) : all)
      this.#draw(outline, isBlocked ? COLOUR.blocked : COLOUR.area, 3, 0.22);
    for (const token of objects) this.#draw(boxOf(token, scene.grid.size), COLOUR.area, 2, 0);
    for (const token of caught) {
      const isFriend = friends.includes(token);
      this.#draw(markOf(token, scene.grid.size, isFriend), isFriend ? COLOUR.friend : COLOUR.caught, 6, 0.18);
    }
    const warnings = [
      isBlocked && t("Aim.blocked"),
      friends.length > 0 && t("Aim.friends", namesOf(friends)),
      this.#aiming.showsCover && coverHint(clear, new Set(caught)),
      clear.some(({ distance }) => obstaclesAt(distance, "ranged", range).length > 0) && t("Aim.far", { range }),
    ];
    this.#hint.replaceChildren(
      line("ag-aim-caught", t(caught.length > 0 ? "Aim.catches" : "Aim.nobody", { name, ...namesOf(caught) })),
      ...(objects.length > 0 ? [line("ag-aim-objects", t("Aim.objects", { count: objects.length }))] : []),
      ...warnings.flatMap((text) => (text ? line("ag-aim-warning", text) : [])),
      line("ag-hint", t("Aim.keys")),
    );
    return !isBlocked;
  }

  #draw(polygon: Point[], colour: number, width: number, alpha: number): void {
    this.#graphics.lineStyle(width, colour).beginFill(colour, alpha).drawPolygon(polygon).endFill();
  }

  /** A redraw of the canvas may have destroyed the drawing already. */
  destroy(): void {
    this.#hint.remove();
    if (!this.#graphics.destroyed) this.#graphics.destroy();
  }
}
