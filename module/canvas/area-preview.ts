/**
 * What the user sees while aiming: the area, a mark on each creature that it would catch, and a line that names them.
 */
import type { Area } from "../../src/rules/area.ts";
import type { Point } from "../../src/space/geometry.ts";
import { listed, t } from "../utils/i18n.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { isSeen, placeArea } from "./area.ts";

type Token = TokenDocument.Implementation;

export interface Aiming {
  /** The name of what is being used. */
  name: string;
  area: Area;
  /** In feet. 0 means no limit. */
  range: number;
  /** The user's token, if it is on the viewed scene, and the disposition of the user's side. */
  user: Token | null;
  side: number;
  /** It heals, so friends are no cause for a warning. */
  helps: boolean;
}

const COLOUR = { area: 0xff7a33, blocked: 0x8a8f98, caught: 0xff4536, friend: 0xffd21f };

/** A friend is marked with a triangle and anyone else with a circle, so that colour is not the only difference. */
function markOf({ _source: { x, y, width, height } }: Token, size: number, isFriend: boolean): Point[] {
  const corners = isFriend ? 3 : 24;
  const radius = (Math.max(width, height) * size) / (isFriend ? 1.25 : 1.85);
  return Array.from({ length: corners }, (_, corner) => ({
    x: x + (width * size) / 2 + radius * Math.sin((2 * Math.PI * corner) / corners),
    y: y + (height * size) / 2 - radius * Math.cos((2 * Math.PI * corner) / corners),
  }));
}

function line(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("p"), { className, textContent: text });
}

export class AreaPreview {
  readonly #graphics = canvas.interface!.addChild(new PIXI.Graphics());
  readonly #hint = document.createElement("div");
  readonly #aiming: Aiming;

  constructor(aiming: Aiming) {
    this.#aiming = aiming;
    this.#graphics.eventMode = "none";
    this.#hint.className = `${SYSTEM_ID} ag-aim themed theme-dark`;
    this.#hint.setAttribute("role", "status");
    document.body.append(this.#hint);
  }

  /** Draws the area at this point, and says whether it can be fired there. */
  show(point: Point): boolean {
    const { name, area, range, user, side, helps } = this.#aiming;
    const scene = canvas.scene!;
    const placed = placeArea(area, scene, user, point);
    if (!placed || this.#graphics.destroyed) return false;
    const caught = placed.caught.map(({ token }) => token).filter(isSeen);
    const friends = helps ? [] : caught.filter((token) => token === user || token.disposition === side);
    const namesOf = (tokens: Token[]) => ({ names: listed(tokens.map((token) => token.name)), count: tokens.length });

    this.#graphics.clear();
    this.#draw(placed.outline, placed.isBlocked ? COLOUR.blocked : COLOUR.area, 3, 0.22);
    for (const token of caught) {
      const isFriend = friends.includes(token);
      this.#draw(markOf(token, scene.grid.size, isFriend), isFriend ? COLOUR.friend : COLOUR.caught, 6, 0.18);
    }
    const warnings = [
      placed.isBlocked && t("Aim.blocked"),
      friends.length > 0 && t("Aim.friends", namesOf(friends)),
      range > 0 && placed.distance > range && t("Aim.far", { range }),
    ];
    this.#hint.replaceChildren(
      line("ag-aim-caught", t(caught.length > 0 ? "Aim.catches" : "Aim.nobody", { name, ...namesOf(caught) })),
      ...warnings.flatMap((text) => (text ? line("ag-aim-warning", text) : [])),
      line("ag-hint", t("Aim.keys")),
    );
    return !placed.isBlocked;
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
