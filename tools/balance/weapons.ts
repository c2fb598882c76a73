import { ITEMS } from "../../src/packs/items.ts";
import { keysOf } from "../../src/rules/tables.ts";
import { evenFight, forecastOf, MIXED, rankedFor, type Sample } from "./fights.ts";
import { percent, points, type Table } from "./table.ts";
import { wieldersOf } from "./wielders.ts";

const MOST_GAIN = 0.35;
const WORN = { mediumArmor: 1 };

/** Every weapon that has a price. A magic one is a better copy of one of these. */
const WEAPONS = keysOf(ITEMS).flatMap((key) => {
  const { name, data } = ITEMS[key];
  const isCompared = data.type === "weapon" && data.system.price > 0 && !data.system.magic && key !== "longRifle";
  return isCompared ? { key, name, rarity: data.system.rarity } : [];
});

export function weapons({ fights, levels }: Sample, only?: readonly string[]): Table {
  const evens = levels.map((level) => {
    const foes = MIXED.map((name) => rankedFor(level, name));
    return { level, ...evenFight(wieldersOf("longRifle", WORN, level), foes, fights) };
  });
  const rows = WEAPONS.filter(({ name }) => only?.includes(name) ?? true).map(({ key, name, rarity }) => {
    const gains = evens.map(({ level, foes, win }) => {
      const party = wieldersOf(key, WORN, level);
      // One that is behind the rifle is far from missing the goal, and needs no close figure.
      const rough = forecastOf(party, foes, fights / 8, "search").win - win;
      return rough < 0 ? rough : forecastOf(party, foes, fights).win - win;
    });
    return { cells: [name, rarity, ...gains.map(points)], isMet: Math.max(...gains) <= MOST_GAIN };
  });
  return {
    goal: `With one weapon each, no kind of weapon wins an even fight over ${100 * MOST_GAIN} points more often than the long rifle.`,
    columns: ["Weapon", "Rarity", ...levels.map((level) => `Level ${level}`)],
    rows: [{ cells: ["Long Rifle wins", "uncommon", ...evens.map(({ win }) => percent(win))], isMet: null }, ...rows],
  };
}
