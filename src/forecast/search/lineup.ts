/** Chooses the counts and ranks of a cast of enemies, by the estimate alone. */
import { sum } from "../../rules/tables.ts";
import type { Estimator } from "./estimate.ts";
import { type Foe, nameOfRow, type Row } from "./wishes.ts";

/** One creature with each rank that it may have, the weakest first. The estimator has measured them all. */
export type Ladder<Handle> = readonly Foe<Handle>[];

/** One kind of enemy in a cast. `rank` and `count` are what the lineup stays near. */
export interface Role<Handle> {
  ladder: Ladder<Handle>;
  rank: number;
  count: number;
  least: number;
  most: number;
}

/** What the estimate of a lineup should be. */
export interface Aim {
  danger: number;
  rounds: number;
}

export interface Taste {
  mostEnemies: number;
  /** The cost of a rank, or of twice the count, away from the cast's own. Missing the danger by 8% costs 1. */
  loyalty: number;
  /** The cost of missing the rounds by a fifth. */
  punctuality: number;
}

export interface Lineup<Handle> {
  rows: Row<Handle>[];
  cost: number;
}

/** The cost of a lineup in which someone can hurt nobody. Any other costs less. */
const HELPLESS = 1e4;

export const keyOf = (rows: readonly Row[]) => rows.map(nameOfRow).join();

export const rowsOf = <Handle>(cast: readonly Role<Handle>[]): Row<Handle>[] =>
  cast.flatMap(({ ladder, rank, count }) => (count > 0 ? { foe: ladder[rank]!, count } : []));

/** The cast with one role's count or rank changed by a step. A higher rank may come with fewer of it, and the reverse. */
function neighboursOf<Handle>(cast: readonly Role<Handle>[]): Role<Handle>[][] {
  return cast.flatMap((role, at) => {
    const { rank, count } = role;
    const steps = [
      { rank, count: count + 1 },
      { rank, count: count - 1 },
      { rank: rank + 1, count },
      { rank: rank - 1, count },
      { rank: rank + 1, count: Math.round(count * 0.6) },
      { rank: rank - 1, count: Math.round(count * 1.6) },
    ];
    return steps
      .filter((step) => step.rank in role.ladder && step.count >= role.least && step.count <= role.most)
      .map((step) => cast.with(at, { ...role, ...step }));
  });
}

/** A GM expects the ranks in a fight to be near each other, and a boss to be the toughest in it. */
function oddnessOf(cast: readonly Role<unknown>[], rows: readonly Row[], estimator: Estimator): number {
  const ranks = cast.flatMap(({ ladder, rank, count }) => (ladder.length > 1 && count > 0 ? rank : []));
  const spread = ranks.length > 0 ? Math.max(...ranks) - Math.min(...ranks) : 0;
  const healthOf = (row: Row) => estimator.measureOf(row).enemy.health;
  const boss = rows.find(({ foe }) => foe.boss);
  const isOutdone = boss && rows.some((row) => !row.foe.boss && 2 * healthOf(row) > healthOf(boss));
  return 0.4 * spread ** 2 + (isOutdone ? 4 : 0);
}

/** Walks from the cast as it is to the lineup that costs least. Those whose keys are in `tried` are passed over. */
export function* lineupOf<Handle>(
  cast: readonly Role<Handle>[],
  estimator: Estimator,
  aim: Aim,
  taste: Taste,
  tried: ReadonlySet<string>,
): Generator<void, Lineup<Handle> | null> {
  function costOf(changed: readonly Role<Handle>[]): number {
    const rows = rowsOf(changed);
    if (rows.length === 0 || (tried.size > 0 && tried.has(keyOf(rows)))) return Infinity;
    const { danger, rounds, helpless } = estimator.of(rows);
    const distances = changed.map(({ rank, count }, at) => {
      const own = cast[at]!;
      return Math.abs(rank - own.rank) + Math.log2((count + 0.25) / (own.count + 0.25)) ** 2;
    });
    return (
      (Math.log(danger / aim.danger) / 0.08) ** 2 +
      taste.punctuality * (Math.log(rounds / aim.rounds) / 0.2) ** 2 +
      taste.loyalty * sum(distances) +
      oddnessOf(changed, rows, estimator) +
      HELPLESS * (Number(Boolean(helpless)) + 2 * excessIn(changed))
    );
  }
  const excessIn = (roles: readonly Role<Handle>[]) =>
    Math.max(0, sum(roles.map(({ count }) => count)) - taste.mostEnemies);

  let best = { cast, cost: costOf(cast) };
  function improveAmong(casts: readonly Role<Handle>[][]): boolean {
    const before = best;
    for (const each of casts) {
      const cost = costOf(each);
      if (cost < best.cost) best = { cast: each, cost };
    }
    return best !== before;
  }
  for (let from; from !== best;) {
    from = best;
    const near = neighboursOf(from.cast);
    yield;
    if (improveAmong(near)) continue;
    for (const each of near) {
      if (improveAmong(neighboursOf(each))) break;
      yield;
    }
  }
  return best.cost === Infinity || excessIn(best.cast) > 0 ? null : { rows: rowsOf(best.cast), cost: best.cost };
}
