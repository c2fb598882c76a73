import { fewestToWin, PARTIES, rankedFor, readyAt, type Sample } from "./fights.ts";
import { medianOf, percent, type Table } from "./table.ts";

/** Guns, teeth and fire, in every class of armor up to heavy. */
const PLAIN = ["Road Bandit", "Dust Hound", "Raider", "Torchbearer", "Enforcer"];

/** How far from the plain group's size a ranked one may be, as a share of it. */
const ABOUT = 0.25;

export function ranks({ levels }: Pick<Sample, "levels">, enemies = PLAIN): Table {
  const ranked = levels.filter((level) => level > 1);
  const countOf = (name: string, level: number) => fewestToWin(readyAt(level, PARTIES[0]!), [rankedFor(level, name)]);
  const counts = enemies.map((name) => [1, ...ranked].map((level) => countOf(name, level)));
  const shares = ranked.map((_, at) => medianOf(counts.map((each) => each[at + 1]! / each[0]!)));
  return {
    goal: `A group of a rank is to a party of that level about what the plain group is at level 1: in the median, within ${percent(ABOUT)} as many beat the party.`,
    columns: ["Enemy", ...[1, ...ranked].map((level) => `Level ${level}`)],
    rows: [
      ...enemies.map((name, at) => ({ cells: [name, ...counts[at]!.map(String)], isMet: null })),
      {
        cells: ["Median, against level 1", percent(1), ...shares.map(percent)],
        isMet: shares.every((share) => Math.abs(share - 1) <= ABOUT),
      },
    ],
  };
}
