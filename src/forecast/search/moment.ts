/** Whether a fight is one character's moment: they deal clearly more of the damage than usual, or shrug off more of it. */
import { sum } from "../../rules/tables.ts";
import type { Forecast } from "../forecast.ts";
import { roleOf } from "./casts.ts";
import { type Ladder, lineupOf } from "./lineup.ts";
import type { Trials } from "./trials.ts";
import type { Hook } from "./wishes.ts";

/** One character's part in a fight. */
interface Part {
  /** Their share of the party's damage. */
  dealt: number;
  /** How much less damage they take than the mean of the others, as a share of that. */
  spared: number;
}

/** Clearly more of the damage is 15% more than their usual share, and at least 4 points. */
const MORE_DEALT = { share: 0.15, least: 0.04 };
/** A protector is usually spared this much. In their moment, they are spared this much more. */
const PROTECTOR = 0.15;
const MORE_SPARED = 0.2;
/** The fights against each kind of enemy by itself, from which a character's usual part is known. */
const GLANCE = 30;

export const percentOf = (share: number) => Math.round(100 * share);

export function partIn({ party }: Forecast, who: number): Part {
  const own = party[who]!;
  const others = party.filter((each) => each !== own && each.health > 0);
  const takenByOthers = sum(others.flatMap(({ takenFrom }) => takenFrom)) / others.length;
  return {
    dealt: own.dealt / (sum(party.map(({ dealt }) => dealt)) || 1),
    spared: takenByOthers > 0 ? 1 - sum(own.takenFrom) / takenByOthers : 0,
  };
}

export class Moment<Handle> {
  readonly #who: number;
  /** The character's part against each kind of enemy. */
  readonly #parts = new Map<Ladder<Handle>, Part>();

  constructor(who: number) {
    this.#who = who;
  }

  /** Plays each new kind by itself, in the numbers that the search aims at. */
  *study(kinds: readonly Ladder<Handle>[], trials: Trials): Generator<void, void> {
    const { estimator, aim, mostEnemies } = trials;
    for (const ladder of kinds) {
      if (this.#parts.has(ladder) || !trials.hasRoom) continue;
      const cast = [roleOf(ladder, 0, Math.ceil(mostEnemies / 2), mostEnemies)];
      const lineup = yield* lineupOf(cast, estimator, aim, { mostEnemies, loyalty: 0, punctuality: 1 }, new Set());
      const forecast = lineup && (yield* trials.glance(lineup.rows, GLANCE));
      if (forecast) this.#parts.set(ladder, partIn(forecast, this.#who));
    }
  }

  #usual(key: keyof Part): number {
    return sum([...this.#parts.values()].map((part) => part[key])) / this.#parts.size;
  }

  /** How far each measure is above the usual, where 1 is clearly above. */
  #gainsOf({ dealt, spared }: Part): Part {
    const usual = { dealt: this.#usual("dealt"), spared: this.#usual("spared") };
    return {
      dealt: (dealt - usual.dealt) / Math.max(MORE_DEALT.least, MORE_DEALT.share * usual.dealt),
      spared: usual.spared >= PROTECTOR ? (spared - usual.spared) / MORE_SPARED : -Infinity,
    };
  }

  #shineOf(part: Part): number {
    return Math.max(...Object.values(this.#gainsOf(part)));
  }

  /** The kinds against which the character clearly stands out, or else the `least` against which they do best. */
  favourites(least: number): Ladder<Handle>[] {
    return [...this.#parts]
      .map(([ladder, part]) => ({ ladder, shine: this.#shineOf(part) }))
      .sort((one, other) => other.shine - one.shine)
      .flatMap(({ ladder, shine }, place) => (place < least || shine >= 1 ? [ladder] : []));
  }

  isIn(forecast: Forecast): boolean {
    return this.#shineOf(partIn(forecast, this.#who)) >= 1;
  }

  hookOf(forecast: Forecast): Hook {
    const part = partIn(forecast, this.#who);
    const key = this.#gainsOf(part).dealt >= 1 ? "dealt" : "spared";
    const { name } = forecast.party[this.#who]!;
    return { key: `moment.${key}`, words: { name, percent: percentOf(part[key]), usual: percentOf(this.#usual(key)) } };
  }
}
