import type { Data } from "../../shared/objects.ts";
import { strict } from "../core/strict.ts";

const GRIDLESS = 0;
const SQUARE = 1;

/** A scene's grid: none, squares on which a diagonal step counts as one, or rows of hexes with the odd ones inset. */
export function gridOf(source: Data): Data {
  const { type, size, distance } = source;
  const isHex = type > SQUARE;
  const rowHeight = isHex ? (size * Math.sqrt(3)) / 2 : size;
  const sizeY = isHex ? (size * 2) / Math.sqrt(3) : size;
  const inset = (i: number) => (isHex && i % 2 !== 0 ? size / 2 : 0);
  const getCenterPoint = ({ i, j }: Data) => ({ x: (j + 0.5) * size + inset(i), y: i * rowHeight + sizeY / 2 });

  function getOffset({ x, y }: Data) {
    const i = Math.round((y - sizeY / 2) / rowHeight);
    return { i, j: Math.floor((x - inset(i)) / size) };
  }

  function spacesBetween(from: Data, to: Data): number {
    if ("elevation" in from !== "elevation" in to) throw new Error("Give both points an elevation, or neither.");
    const [across, down, up] = [
      (to.x - from.x) / size,
      (to.y - from.y) / size,
      (to.elevation - from.elevation) / distance || 0,
    ];
    if (type === GRIDLESS) return Math.hypot(across, down, up);
    const [one, other] = [getOffset(from), getOffset(to)];
    const rows = Math.abs(one.i - other.i);
    const columns = Math.abs(getCenterPoint(one).x - getCenterPoint(other).x) / size;
    return Math.max(rows, Math.round(isHex ? columns + rows / 2 : columns), Math.round(Math.abs(up)));
  }

  const measurePath = ([from, to]: [Data, Data]) =>
    strict("measurePath()", { distance: distance * spacesBetween(from, to) });
  return strict("Scene#grid", {
    ...source,
    sizeY,
    isGridless: type === GRIDLESS,
    getCenterPoint,
    getOffset,
    measurePath,
  });
}
