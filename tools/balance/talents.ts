import type { Fighter } from "../../src/forecast/fighter.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { unplayedTalents } from "../../src/forecast/unplayed.ts";
import { ARCHETYPES, type ArchetypeSpec } from "../../src/packs/content/archetypes.ts";
import { readyCharacter } from "../../src/packs/fighters.ts";
import { type ItemKey, ITEMS } from "../../src/packs/items.ts";
import { gainsAt, TOP_LEVEL } from "../../src/rules/advancement.ts";
import { keysOf } from "../../src/rules/tables.ts";
import { type Archetype, evenFight, forecastOf, MIXED, PARTIES, rankedFor, type Sample } from "./fights.ts";
import { medianOf, percent, points, type Row, type Table } from "./table.ts";

/** The levels that bring a talent. A path has one talent for each. */
const STEPS = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1).filter((level) => gainsAt(level, 0).talent);

/** The gain that no talent is faulted for, however little the others of its level do. */
const ALLOWED = 0.15;

/** A gain that is near enough to that for chance to decide, and how many times more fights it is then given. */
const LARGE = 0.1;
const CLOSER = 4;

/** A talent that anyone may learn is tried on one who shoots and one who fights in melee. */
const TAKERS: Archetype[] = ["outrider", "vanguard"];

const TALENTS = keysOf(ITEMS).flatMap((key) => {
  const { name, data } = ITEMS[key];
  if (data.type !== "feature" || data.system.kind !== "talent") return [];
  const { level, archetype } = data.system;
  const takers = archetype ? keysOf(ARCHETYPES).filter((each) => each === archetype) : TAKERS;
  return { key, name, takers, step: STEPS.find((each) => each >= level)! };
});

const partyOf = (key: Archetype) => PARTIES.find((keys) => keys.includes(key));

/** A ready character who took this talent at one step of its path. With none, it takes again what it started with. */
function characterWith(key: Archetype, level: number, step: number, talent?: ItemKey) {
  const spec: ArchetypeSpec = ARCHETYPES[key];
  const path = spec.path.with(STEPS.indexOf(step), talent ?? spec.features[0]);
  return fighterOfSource(readyCharacter(key, { ...spec, path }, level));
}

/** What each talent of one step adds, for the character who gains most by it, in parties of this level. */
function rowsAt(step: number, tried: typeof TALENTS, level: number, fights: number): Row[] {
  const foes = MIXED.map((name) => rankedFor(level, name));
  const tests = PARTIES.filter((keys) =>
    tried.some(({ takers }) => takers.some((taker) => partyOf(taker) === keys)),
  ).map((keys) => {
    const party = keys.map((key) => characterWith(key, level, step));
    const even = evenFight(party, foes, fights);
    const closeWinOf = (those: Fighter[]) => forecastOf(those, even.foes, CLOSER * fights, "closer").win;
    let closeWin: number | undefined;
    /** What a changed party wins more. A large gain is measured again, with more fights and other dice. */
    function gainOf(changed: Fighter[]): number {
      const gain = forecastOf(changed, even.foes, fights).win - even.win;
      return gain < LARGE ? gain : closeWinOf(changed) - (closeWin ??= closeWinOf(party));
    }
    return { keys, party, even, gainOf };
  });
  const measured = tried.map(({ key, name, takers }) => {
    const gains = takers.flatMap((taker) => {
      const { keys, party, even, gainOf } = tests.find((test) => test.keys === partyOf(taker))!;
      const seat = keys.indexOf(taker);
      const changed = characterWith(taker, level, step, key);
      const hadIt = party[seat]!.talents.some((talent) => talent.name === name);
      if (hadIt || unplayedTalents([changed]).includes(name)) return [];
      return { taker, even, gain: gainOf(party.with(seat, changed)) };
    });
    return { name, best: gains.sort((one, other) => other.gain - one.gain)[0] };
  });
  const median = medianOf(measured.flatMap(({ best }) => best?.gain ?? []));
  const limit = Math.max(ALLOWED, 2 * median);
  return measured.map(({ name, best }) => {
    if (!best) return { cells: [`${step}`, name, "not measured", "", "", "", ""], isMet: null };
    const { taker, even, gain } = best;
    return {
      cells: [
        `${step}`,
        name,
        `${ARCHETYPES[taker].name} ${level}`,
        percent(even.win),
        ...[gain, median, limit].map(points),
      ],
      isMet: gain <= limit,
    };
  });
}

export function talents({ fights, levels }: Sample, only?: readonly string[]): Table {
  const rows = STEPS.flatMap((step) => {
    const tried = TALENTS.filter((talent) => talent.step === step && (only?.includes(talent.name) ?? true));
    return rowsAt(step, tried, levels.find((level) => level >= step) ?? step, fights);
  });
  return {
    goal: `No talent raises a party's chance in an even fight by more than twice what the median talent of its level does, or by more than ${100 * ALLOWED} points if that is larger.`,
    columns: ["Level", "Talent", "Taken by", "Won without", "Gain", "Median", "Limit"],
    rows,
    notes: ["A talent that the forecast plays only in part, or not at all, is not measured, and is in no median."],
  };
}
