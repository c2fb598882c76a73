import { type DecimalMark, fold } from "./cells.ts";
import { TITLES } from "./columns.ts";
import { PART_TITLES } from "./parts.ts";
import { Fault } from "./refusal.ts";
import type { Header } from "./row.ts";

const PROPER = new Map([
  ...TITLES.map((title) => [fold(title), title] as const),
  ...PART_TITLES.map((title) => [fold(`${title} 1`), title] as const),
]);

/** Other titles that GMs give a column. They count only where the proper title is missing. */
const ALIASES = new Map(
  Object.entries({
    itemname: "Name",
    itemtype: "Item",
    dmg: "Damage",
    dice: "Damage",
    armorpiercing: "AP",
    armorclass: "Class",
    armorgrade: "Grade",
    ammunition: "Ammo",
    cost: "Price",
    qty: "Quantity",
    ...Object.fromEntries(["weapon", "armor", "item", "mod"].map((type) => [`${type}name`, "Name"])),
    img: "Image",
    ...Object.fromEntries(
      TITLES.filter((title) => title.startsWith("Type")).map((title) => [fold(`Damage ${title}`), title]),
    ),
  }),
);

/** A unit in brackets, as in `Range (ft)`, is no part of a title. */
const keyOf = (title: string) => fold(title.replace(/\([\p{L}\p{Sc}.]+\)$/u, ""));
const properOf = (title: string) => PROPER.get(keyOf(title)) ?? ALIASES.get(keyOf(title));

/** How many known columns a row names; 0 unless Name and another are among them. */
export function headerScore(cells: readonly string[]): number {
  if (!cells.some((cell) => /name/i.test(cell))) return 0;
  const known = new Set(cells.map(properOf).filter(Boolean));
  return known.has("Name") && known.size > 1 ? known.size : 0;
}

export function headerOf(titles: string[], row: number, decimalMark: DecimalMark): Header {
  const places = new Map<string, number>();
  for (const [place, typed] of titles.entries()) {
    const title = PROPER.get(keyOf(typed));
    if (title && places.has(title)) throw new Fault("columnTwice", { column: title }, row);
    if (title) places.set(title, place);
  }
  for (const [place, typed] of titles.entries()) {
    const title = ALIASES.get(keyOf(typed));
    if (title && !places.has(title)) places.set(title, place);
  }
  return { titles, places, decimalMark };
}
