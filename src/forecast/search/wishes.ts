/** What a search for a fight is asked, and what it answers. `Handle` is whatever the caller wants back with an enemy. */
import type { HouseRules } from "../../rules/house-rules.ts";
import type { KeyUnder, Words } from "../../schema/language.ts";
import type { Advice } from "../armor-advice.ts";
import type { SidesCover } from "../cover.ts";
import type { Fighter } from "../fighter.ts";
import type { Forecast, Verdict } from "../forecast.ts";
import type { Fire } from "../tactics.ts";

/** The most fights that a search plays, the forecasts of its offers included. */
export const MOST_PLAYED = 30_000;
export const OFFERS = 3;
export const USUAL_LIMITS = { enemies: 12, kinds: 3 };

/** The mean rounds that a fight of each length has. */
export const ROUNDS = {
  short: { least: 0, aim: 2.6, most: 3.5 },
  usual: { least: 3, aim: 4.4, most: 6 },
  long: { least: 6, aim: 7.5, most: 12 },
};
export type Length = keyof typeof ROUNDS;
export const LENGTHS = ["short", "usual", "long"] as const satisfies Length[];

/** An enemy, with or without a rank. */
export interface Foe<Handle = unknown> {
  /** It can be given back as a foe, and tells one enemy from another. */
  name: string;
  fighter: Fighter;
  boss: boolean;
  handle: Handle;
}

export interface Candidate<Handle = unknown> extends Foe<Handle> {
  /** The same creature with each rank that it may take, the weakest first. */
  ranked: readonly Foe<Handle>[];
}

export interface Row<Handle = unknown> {
  foe: Foe<Handle>;
  count: number;
}

/** What a search and an adjustment are both told. */
export interface Terms {
  party: readonly Fighter[];
  want: Verdict;
  /** Left out, a fight of the usual length is preferred, and any other will do. */
  length?: Length | undefined;
  mostEnemies?: number | undefined;
  fire?: Fire | undefined;
  cover?: SidesCover | undefined;
  rules?: HouseRules | undefined;
  seed?: string | number | undefined;
  /** The fights in the forecast of each offer: 1,000 if left out, and 5,000 at most. */
  fights?: number | undefined;
}

export interface Wishes<Handle = unknown> extends Terms {
  pool: readonly Candidate<Handle>[];
  /** The index in `party` of the character whose moment it should be. */
  moment?: number | undefined;
  /** Every offer has these rows as they are. They count towards the limits. */
  keep?: readonly Row<Handle>[] | undefined;
  mostKinds?: number | undefined;
}

/** A key under `Search.Hook`, with its words. */
export interface Hook {
  key: KeyUnder<"Search.Hook">;
  words: Words;
}

/** A key under `Search.Nothing`, with its words. */
export interface Reason {
  key: KeyUnder<"Search.Nothing">;
  words: Words;
}

export interface Offer<Handle = unknown> {
  rows: Row<Handle>[];
  /** Its `foes` are in the order of the rows. */
  forecast: Forecast;
  /** What makes it interesting. */
  hook: Hook;
  advice: Advice[];
}

export interface Found<Handle = unknown> {
  offers: Offer<Handle>[];
  /** Why there is no offer. Null if there is one. */
  nothing: Reason | null;
  /** The fights that were played. */
  played: number;
}

interface Progress {
  /** From 0 to 1. It never falls. */
  done: number;
  played: number;
}

/** Each step is one fight, or the odds between two creatures. To cancel, take no more steps. */
export type Steps<Result> = Generator<Progress, Result, void>;

/** Takes all the steps at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A row as it can be given back in `foes`: `4 Veteran Raider`. */
export const nameOfRow = ({ foe, count }: Row) => (count === 1 ? foe.name : `${count} ${foe.name}`);

export const fightersOf = (rows: readonly Row[]) =>
  rows.flatMap(({ foe, count }) => Array<Fighter>(count).fill(foe.fighter));

/** The fields of an actor, or of its source data, that decide whether a search draws on it. */
interface Listed {
  type: string;
  system: { ally?: boolean; merchant?: { sells: boolean } };
  items: Iterable<{ type: string; system: object }>;
}

/** Whether a search draws on a creature unasked. One that has a rank already is some boss's minion. */
export function isUsualEnemy({ type, system, items }: Listed): boolean {
  const hasRank = [...items].some((item) => item.type === "feature" && Reflect.get(item.system, "kind") === "rank");
  return type === "npc" && !system.ally && !system.merchant?.sells && !hasRank;
}
