/** What is stored of whom an enemy suits, and whether it still holds. This needs none of the simulator. */
import * as v from "valibot";
import { stacksOf } from "../rules/statuses.ts";
import { hash } from "../schema/hash.ts";
import type { Fighter, Supply, Weapon } from "./fighter.ts";

const Positive = v.pipe(v.number(), v.integer(), v.minValue(1));

/**
 * - `fair`: `count` of it are fair for the levels `from` to `to`.
 * - `between`: they are harder than fair for `from`, and easier for `to`.
 * - `strong`: they are harder than fair at the top level.
 * - `weak`: they are easier than fair at level 1.
 * - `crowd`: four are too few, and `count` are the fewest that are fair for level 1.
 * - `crowdBetween`: `count` are harder than fair for level 1, and one fewer is easier.
 */
const SuitsSchema = v.object({
  kind: v.picklist(["fair", "between", "strong", "weak", "crowd", "crowdBetween"]),
  count: Positive,
  from: Positive,
  to: Positive,
});
export type Suits = v.InferOutput<typeof SuitsSchema>;

export const MeasuredSchema = v.object({
  ...SuitsSchema.entries,
  /** Stands for all that it was measured on, but for what a fight uses up. */
  fingerprint: v.string(),
  /** The fingerprint of each kind of its rounds and consumables, with how many it had. */
  stock: v.array(v.tuple([v.string(), v.number()])),
});
export type Measured = v.InferOutput<typeof MeasuredSchema>;

/** What differs between copies of one creature, or changes in play, and makes it no stronger or weaker when rested. */
const IGNORED = new Set(
  "id name img baseActor sourceId checkAbility talents edgeEffects innate price rarity left quantity spent loaded".split(
    " ",
  ),
);

/** The same for equal data, in whatever order its keys, items and members come. */
function canonical(value: unknown): unknown {
  if (value instanceof Set || Array.isArray(value)) return [...value].map((each) => hash(canonical(each))).sort();
  if (typeof value !== "object" || value === null) return value ?? null;
  const entries = Object.entries(value).filter(([key, each]) => !IGNORED.has(key) && each !== undefined);
  return entries.map(([key, each]) => `${key} ${JSON.stringify(canonical(each))}`).sort();
}

const isConsumable = ({ type }: Weapon) => type === "consumable";

function withUsesBack(weapon: Weapon): Weapon {
  const left = isConsumable(weapon) ? weapon.left : (weapon.system.uses.max ?? Infinity);
  const creatures = weapon.creatures?.map(({ fighter, count }) => ({ fighter: asRested(fighter), count }));
  return { ...weapon, left, creatures };
}

/** The creature as an enemy, unhurt, with no status or condition, and with the uses of its powers back. */
export const asRested = (fighter: Fighter): Fighter => ({
  ...fighter,
  creature: { ...fighter.creature, ally: false, conditions: new Set(), stacks: stacksOf() },
  state: { marked: 0, necrotic: 0, mended: 0, stacks: stacksOf(), effects: [] },
  isPastHalf: false,
  weapons: fighter.weapons.map(withUsesBack),
  activeDefenses: fighter.activeDefenses.map((defense) => ({
    ...defense,
    left: defense.recharge?.max ?? defense.left,
  })),
});

export function fingerprintOf(fighter: Fighter, isBoss: boolean): Pick<Measured, "fingerprint" | "stock"> {
  const { weapons, rounds, ...rest } = asRested(fighter);
  const stock = new Map<string, number>();
  for (const supply of [...rounds, ...weapons.filter(isConsumable)] satisfies Supply[]) {
    const key = hash(canonical(supply));
    stock.set(key, (stock.get(key) ?? 0) + supply.left);
  }
  const lasting = { ...rest, isBoss, weapons: weapons.filter((weapon) => !isConsumable(weapon)) };
  return { fingerprint: hash(canonical(lasting)), stock: [...stock] };
}

/** Whether this is the creature that was measured. It may have spent its stock since, but not have gained any. */
export function holdsFor(measured: Measured, fighter: Fighter, isBoss: boolean): boolean {
  const { fingerprint, stock } = fingerprintOf(fighter, isBoss);
  const had = new Map(measured.stock);
  return fingerprint === measured.fingerprint && stock.every(([key, left]) => left <= (had.get(key) ?? 0));
}
