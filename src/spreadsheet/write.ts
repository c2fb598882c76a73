import { cellsOf, TITLES } from "./columns.ts";
import type { Gear } from "./gear.ts";
import { csvOf } from "./sheet.ts";

/** One table, with every column that any of this gear has. */
export function writeGear(gear: readonly Gear[]): string {
  const rows = gear.map(cellsOf);
  const titles = TITLES.filter((title) => rows.some((cells) => cells.has(title)));
  return csvOf([titles, ...rows.map((cells) => titles.map((title) => cells.get(title) ?? ""))]);
}
