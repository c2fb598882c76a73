/** Whether a fight is one character's moment: they deal clearly more of the damage than usual, or shrug off more of it. */
import { sum } from "../../rules/tables.ts";
import type { Combatant } from "../combatant.ts";
import { type Forecast, VERDICTS } from "../forecast.ts";
import { roleOf } from "./casts.ts";
import { type Ladder, lineupOf } from "./lineup.ts";
import type { Trials } from "./trials.ts";
import type { Hook } from "./wishes.ts";

/** One character's part in a fight. */
interface Part {
  /** Their share of the party's damage. */
  dealt: number;
  /** How much less of their health they lose than the others do of theirs, as a share of that. */
  spared: number;
}

/** Clearly more of the damage is 15% more than their usual share, and at least 4 points. */
const MORE_DEALT = { share: 0.15, least: 0.04 };
/** Whoever has the best armor also stands out if they are spared this much, and this much more than usual. */
const SPARED = { least: 0.4, more: 0.25 };
/** The fights against each kind of enemy by itself, from which a character's usual part is known. */
const GLANCE = 30;

export const percentOf = (share: number) => Math.round(100 * share);

/** The shares of their health that a character loses, and that the rest of the party does. */
function lossesIn({ party }: Forecast, who: number): { own: number; others: number } {
  const lossOf = (some: typeof party) =>
    sum(some.map(({ healthLost }) => healthLost)) / (sum(some.map(({ health }) => health)) || 1);
  return { own: lossOf([party[who]!]), others: lossOf(party.toSpliced(who, 1)) };
}

export function partIn(forecast: Forecast, who: number): Part {
  const { party } = forecast;
  const { own, others } = lossesIn(forecast, who);
  return {
    dealt: party[who]!.dealt / (sum(party.map(({ dealt }) => dealt)) || 1),
    spared: others > 0 ? 1 - own / others : 0,
  };
}

export function hasBestArmor(party: readonly Combatant[], who: number): boolean {
  const gradeOf = ({ derived }: Combatant) => derived.defense.grade;
  return party.every((each) => each.index === who || each.health === 0 || gradeOf(each) < gradeOf(party[who]!));
}

export class Moment<Handle> {
  readonly #who: number;
  readonly #trials: Trials;
  readonly #studied = new Set<Ladder<Handle>>();
  /** The character's part against each kind of enemy. */
  readonly #parts = new Map<Ladder<Handle>, Part>();

  constructor(who: number, trials: Trials) {
    this.#trials = trials;
    this.#who = who;
  }

  /** Plays each new kind by itself, in the numbers that the search aims at. */
  *study(kinds: readonly Ladder<Handle>[]): Generator<void, void> {
    const trials = this.#trials;
    const { estimator, aim, mostEnemies, terms } = trials;
    for (const ladder of kinds) {
      if (this.#studied.has(ladder) || !trials.hasRoom) continue;
      this.#studied.add(ladder);
      const cast = [roleOf(ladder, 0, Math.ceil(mostEnemies / 2), mostEnemies)];
      const lineup = yield* lineupOf(cast, estimator, aim, { mostEnemies, loyalty: 0, punctuality: 1 }, new Set());
      const forecast = lineup && (yield* trials.glance(lineup.rows, GLANCE));
      // A kind that is far too hard even by itself will be in no offer.
      if (forecast && VERDICTS.indexOf(forecast.verdict) <= VERDICTS.indexOf(terms.want) + 1)
        this.#parts.set(ladder, partIn(forecast, this.#who));
    }
  }

  #usual(key: keyof Part): number {
    return sum([...this.#parts.values()].map((part) => part[key])) / this.#parts.size;
  }

  /** How far each measure is above the usual, where 1 is clearly above. */
  #gainsOf({ dealt, spared }: Part): Part {
    const usual = { dealt: this.#usual("dealt"), spared: this.#usual("spared") };
    const isProtector = spared >= SPARED.least && hasBestArmor(this.#trials.estimator.party, this.#who);
    return {
      dealt: (dealt - usual.dealt) / Math.max(MORE_DEALT.least, MORE_DEALT.share * usual.dealt),
      spared: isProtector ? (spared - usual.spared) / SPARED.more : -Infinity,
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
    const { name } = forecast.party[this.#who]!;
    if (this.#gainsOf(part).dealt >= 1)
      return {
        key: "moment.dealt",
        words: { name, percent: percentOf(part.dealt), usual: percentOf(this.#usual("dealt")) },
      };
    const { own, others } = lossesIn(forecast, this.#who);
    return { key: "moment.spared", words: { name, percent: percentOf(own), others: percentOf(others) } };
  }
}
