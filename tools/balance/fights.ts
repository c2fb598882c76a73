/** The parties, the enemies and the even fights that the goals are measured on. */
import type { Fighter } from "../../src/forecast/fighter.ts";
import { type Forecast, Forecaster } from "../../src/forecast/forecast.ts";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { RANKS } from "../../src/packs/content/ranks.ts";
import { fighterNamed } from "../../src/packs/fighters.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";

export type Archetype = keyof typeof ARCHETYPES;

/** How much of a goal to measure. The tests take fewer fights and levels than the command does. */
export interface Sample {
  fights: number;
  levels: readonly number[];
}

export const LEVELS = [1, 4, 7, 10];

/** The four ready characters, and a party with the three other archetypes. */
export const PARTIES: Archetype[][] = [
  ["outrider", "vanguard", "sharpshooter", "mystic"],
  ["medic", "vanguard", "sapper", "wraith"],
];

/** Guns and teeth, in every class of armor up to heavy. A fight takes them in this order, and then starts again. */
export const MIXED = ["Raider", "Dust Hound", "Enforcer", "Road Bandit", "Cutthroat", "Howler"];

export function fighter(name: string): Fighter {
  const found = fighterNamed(name);
  if (!found) throw new Error(`The compendia have no creature named ${name}.`);
  return found;
}

export const readyAt = (level: number, archetypes: readonly Archetype[]) =>
  archetypes.map((key) => fighter(`${ARCHETYPES[key].name}, level ${level}`));

/** An enemy's name with the rank that is meant for a party of this level, if there is one. */
export function rankedFor(level: number, name: string): string {
  const rank = Object.values(RANKS).find(({ data }) => data.type === "feature" && data.system.level === level);
  return rank ? `${rank.name} ${name}` : name;
}

export const forecastOf = (party: Fighter[], foes: Fighter[], fights: number, seed = "balance"): Forecast =>
  new Forecaster({ party, foes, fire: "spread" }, STANDARD_RULES, seed).play(fights).forecast;

/** So many enemies, taken from the names in turn. */
const groupOf = (names: readonly string[], count: number) =>
  Array.from({ length: count }, (_, index) => fighter(names[index % names.length]!));

const MOST_FOES = 40;
/** Enough fights to tell one that is far from even. */
const GLANCE = 24;

const glanceAt = (party: Fighter[], foes: Fighter[]) => forecastOf(party, foes, GLANCE, "search").win;

/** The fewest enemies, taken from the names in turn, that beat the party half of the time or more. It is 40 at most. */
export function fewestToWin(party: Fighter[], names: readonly string[]): number {
  let tooFew = 0;
  let enough = MOST_FOES;
  while (enough - tooFew > 1) {
    // Large fights are slow to play, so the search comes from below.
    const count = Math.min(2 * tooFew + 4, Math.floor((tooFew + enough) / 2));
    if (glanceAt(party, groupOf(names, count)) > 0.5) tooFew = count;
    else enough = count;
  }
  return enough;
}

export interface EvenFight {
  foes: Fighter[];
  /** How often the party wins it. */
  win: number;
}

const isEven = (win: number) => win >= 0.4 && win <= 0.6;

/**
 * A fight that the party wins 40 to 60% of the time. Enemies are taken from the names until it mostly loses. While that
 * is too hard the last of them leaves, and while it is too easy a plain Scavenger joins.
 */
export function evenFight(party: Fighter[], names: readonly string[], fights: number): EvenFight {
  let count = fewestToWin(party, names);
  let fillers = 0;
  while (count > 0 && count + fillers <= MOST_FOES) {
    const foes = [...groupOf(names, count), ...groupOf(["Scavenger"], fillers)];
    let { win } = forecastOf(party, foes, fights / 4, "search");
    if (isEven(win)) {
      ({ win } = forecastOf(party, foes, fights));
      if (isEven(win)) return { foes, win };
    }
    if (win < 0.5) count--;
    else fillers++;
  }
  throw new Error(`No even fight was found against ${names.join(", ")}. More fights may find one.`);
}

/** Such as "2 × Raider, 1 × Howler". */
export function rosterOf(foes: readonly Fighter[]): string {
  const names = foes.map(({ name }) => name);
  return [...new Set(names)].map((name) => `${names.filter((each) => each === name).length} × ${name}`).join(", ");
}
