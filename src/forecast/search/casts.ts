/** Draws casts of enemies from the pool by lot. */
import { type Roller, seededRoller } from "../../rules/random.ts";
import { sum } from "../../rules/tables.ts";
import type { Estimator } from "./estimate.ts";
import type { Ladder, Role } from "./lineup.ts";
import { type Candidate, type Foe, type Row, USUAL_LIMITS, type Wishes } from "./wishes.ts";

/** The most kinds that join at one audition, so that a large pool costs no more than a small one unless it must. */
const MOST_DRAWN = 32;

/** The ranks of a creature that the forecast takes. */
export function* ladderOf<Handle>(candidate: Candidate<Handle>, estimator: Estimator): Generator<void, Foe<Handle>[]> {
  const ladder: Foe<Handle>[] = [];
  for (const foe of [candidate, ...candidate.ranked]) if (yield* estimator.measure(foe.fighter)) ladder.push(foe);
  return ladder;
}

const keptRole = <Handle>({ foe, count }: Row<Handle>): Role<Handle> => ({
  ladder: [foe],
  rank: 0,
  count,
  least: count,
  most: count,
});

/** A boss comes once. */
export function roleOf<Handle>(ladder: Ladder<Handle>, rank: number, count: number, most: number): Role<Handle> {
  if (ladder[0]!.boss) return keptRole({ foe: ladder[0]!, count: 1 });
  return { ladder, rank: Math.min(rank, ladder.length - 1), count, least: 1, most };
}

export class Casting<Handle> {
  /** The ladder of each kind that may be added to the kept rows. */
  readonly kinds: Ladder<Handle>[] = [];
  readonly #kept: readonly Row<Handle>[];
  /** The candidates that have had no audition yet. */
  readonly #waiting: Candidate<Handle>[];
  /** The names that are in the kept rows or among the kinds. */
  readonly #names: Set<string>;
  readonly #roll: Roller;
  /** How many enemies, and kinds of them, may be added to the kept rows. */
  readonly room: { enemies: number; kinds: number };

  constructor({ pool, keep = [], seed = 1, mostKinds = USUAL_LIMITS.kinds }: Wishes<Handle>, mostEnemies: number) {
    this.#kept = keep;
    this.#roll = seededRoller(`casts ${seed}`);
    this.#waiting = this.#shuffled(pool);
    this.#names = new Set(keep.map(({ foe }) => foe.name));
    this.room = { enemies: mostEnemies - sum(keep.map(({ count }) => count)), kinds: mostKinds - keep.length };
  }

  #shuffled<Value>(values: readonly Value[]): Value[] {
    const left = [...values];
    return values.flatMap(() => left.splice(this.#upTo(left.length) - 1, 1));
  }

  #upTo(most: number): number {
    return this.#roll(1, most)[0]!;
  }

  /** Finds more candidates that can fight. `onKind` is told what share of that work is done. */
  *audition(estimator: Estimator, onKind?: (done: number) => void): Generator<void, void> {
    const hasBoss = this.#kept.some(({ foe }) => foe.boss);
    const wanted = Math.min(MOST_DRAWN, this.#waiting.length);
    for (let joined = 0; joined < wanted && this.#waiting.length > 0;) {
      const candidate = this.#waiting.pop()!;
      const foes = [candidate, ...candidate.ranked];
      yield;
      if (foes.some(({ name }) => this.#names.has(name)) || (hasBoss && candidate.boss)) continue;
      const measure = yield* estimator.measure(candidate.fighter);
      if (!measure?.enemy.options.length) continue;
      for (const { name } of foes) this.#names.add(name);
      this.kinds.push(yield* ladderOf(candidate, estimator));
      joined++;
      onKind?.(joined / wanted);
    }
  }

  /** Whether anything can be added to the kept rows. */
  get canAdd(): boolean {
    return Math.min(this.room.kinds, this.room.enemies, this.kinds.length) > 0;
  }

  /** The kept rows and a few of these kinds, of which one at most is a boss. */
  draw(kinds: readonly Ladder<Handle>[]): Role<Handle>[] {
    const { room } = this;
    const most = Math.min(room.kinds, room.enemies);
    // The higher of two rolls, since a fight against one kind is the dullest.
    const wanted = most > 0 ? Math.max(...this.#roll(2, most)) : 0;
    const drawn = this.#shuffled(kinds);
    const boss = drawn.find(([foe]) => foe!.boss);
    const ladders = drawn.filter((ladder) => ladder === boss || !ladder[0]!.boss).slice(0, wanted);
    const rank = this.#upTo(Math.max(1, ...ladders.map(({ length }) => length))) - 1;
    const roles = ladders.map((ladder) =>
      roleOf(ladder, rank, this.#upTo(Math.floor(room.enemies / ladders.length)), room.enemies),
    );
    return [...this.alone, ...roles.sort((one, other) => one.most - other.most)];
  }

  /** The kept rows by themselves. */
  get alone(): Role<Handle>[] {
    return this.#kept.map(keptRole);
  }
}
