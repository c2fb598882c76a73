import type { Verdict } from "../../src/forecast/forecast.ts";
import { searchFights } from "../../src/forecast/search/search.ts";
import { fightersOf, finish, MOST_PLAYED, OFFERS, ROUNDS } from "../../src/forecast/search/wishes.ts";
import { usualCandidates } from "../../src/packs/fighters.ts";
import { sum } from "../../src/rules/tables.ts";
import { type Archetype, forecastOf, readyAt, type Sample } from "./fights.ts";
import { medianOf, percent, type Row, type Table } from "./table.ts";

const PARTIES: Archetype[][] = [
  ["vanguard", "sapper", "wraith"],
  ["outrider", "vanguard", "sharpshooter", "mystic"],
  ["outrider", "vanguard", "sharpshooter", "mystic", "medic"],
];
const WANTED: Verdict[] = ["easy", "fair", "hard", "deadly"];
const SHARE_RIGHT = 0.9;

/** One search, with each of its offers forecast again. */
function askFor(want: Verdict, level: number, archetypes: Archetype[], fights: number) {
  const party = readyAt(level, archetypes);
  const seed = `${want} ${level} ${party.length}`;
  const { offers, played } = finish(searchFights({ party, want, pool: usualCandidates(), fights, seed }));
  const again = offers.map(({ rows }) => forecastOf(party, fightersOf(rows), fights, `again ${seed}`));
  const right = again.filter(({ verdict }) => verdict === want).length;
  return { want, level, size: party.length, played, right, rounds: again.map(({ rounds }) => rounds) };
}

/** A fight that was not offered counts as one with the wrong verdict. */
function rowOf(name: string, searches: ReturnType<typeof askFor>[]): Row {
  const asked = OFFERS * searches.length;
  const rounds = searches.flatMap((each) => each.rounds);
  const right = sum(searches.map((each) => each.right)) / asked;
  const median = medianOf(rounds);
  const played = Math.max(...searches.map((each) => each.played));
  const { least, most } = ROUNDS.usual;
  return {
    cells: [name, `${rounds.length} of ${asked}`, percent(right), median.toFixed(1), `${played}`],
    isMet: right >= SHARE_RIGHT && median >= least && median <= most && played <= MOST_PLAYED,
  };
}

export function search({ fights, levels }: Sample, sizes = [3, 4, 5], wanted = WANTED): Table {
  const parties = PARTIES.filter(({ length }) => sizes.includes(length));
  const all = levels.flatMap((level) =>
    parties.flatMap((party) => wanted.map((want) => askFor(want, level, party, fights))),
  );
  const partOf = (name: string, key: "want" | "level" | "size", value: unknown) => ({
    ...rowOf(
      name,
      all.filter((each) => each[key] === value),
    ),
    isMet: null,
  });
  return {
    goal: "Forecast again with another seed, nine in ten of the fights that are asked for have the verdict, and the median lasts 3 to 6 rounds.",
    columns: ["Asked for", "Offered", "Right verdict", "Median rounds", "Most fights played"],
    rows: [
      ...wanted.map((want) => partOf(want, "want", want)),
      ...levels.map((level) => partOf(`level ${level}`, "level", level)),
      ...sizes.map((size) => partOf(`party of ${size}`, "size", size)),
      rowOf("all", all),
    ],
  };
}
