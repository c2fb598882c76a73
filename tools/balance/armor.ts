import type { Kit } from "../../src/packs/content/archetypes.ts";
import { ARMOR_CLASSES, type ArmorClass } from "../../src/rules/armor.ts";
import { tableOf } from "../../src/rules/tables.ts";
import { evenFight, forecastOf, rosterOf, type Sample } from "./fights.ts";
import { percent, points, type Table } from "./table.ts";
import { wieldersOf } from "./wielders.ts";

/** One more fight won in twenty. */
const NOTICED = 0.05;

/** Each class's plain suit with no mods, and the enemies that it is meant to be best against. */
const CASES: Record<ArmorClass, { worn: Kit; against: string[] }> = {
  unarmored: { worn: {}, against: ["Sentry Drone"] },
  light: { worn: { lightArmor: 1 }, against: ["Glass Wasps"] },
  medium: { worn: { mediumArmor: 1 }, against: ["Quillback"] },
  heavy: { worn: { heavyArmor: 1 }, against: ["Glass Wasps", "Scrap Turret"] },
  superheavy: { worn: { superheavyArmor: 1 }, against: ["Raider"] },
};

export function armor({ fights }: Pick<Sample, "fights">, classes: readonly ArmorClass[] = ARMOR_CLASSES): Table {
  const parties = tableOf(ARMOR_CLASSES, (each) => wieldersOf("longRifle", CASES[each].worn, 1));
  const rows = classes.map((meant) => {
    const { against } = CASES[meant];
    const { foes } = evenFight(parties[meant], against, fights);
    // The margins are small, so these figures take more fights than the others do.
    const wins = tableOf(ARMOR_CLASSES, (each) => forecastOf(parties[each], foes, 2 * fights, "armor").win);
    const margin = wins[meant] - Math.max(...ARMOR_CLASSES.filter((each) => each !== meant).map((each) => wins[each]));
    return {
      cells: [meant, rosterOf(foes), ...ARMOR_CLASSES.map((each) => percent(wins[each])), points(margin)],
      isMet: margin >= NOTICED,
    };
  });
  return {
    goal: `Each armor class is the best choice against some enemies, by ${100 * NOTICED} points or more.`,
    columns: ["Meant for", "Enemies", ...ARMOR_CLASSES, "Margin"],
    rows,
  };
}
