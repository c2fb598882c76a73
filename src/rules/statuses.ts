import { tableOf } from "./tables.ts";

export const STATUSES = ["burning", "chilled", "distracted", "corroding", "stunned"] as const;
export type Status = (typeof STATUSES)[number];
export type Stacks = Record<Status, number>;

/** The statuses that deal damage at the start of a turn, in their order. */
export const TICKS = [
  { status: "burning", type: "fire" },
  { status: "corroding", type: "acid" },
] as const;

export const stacksOf = (some: Partial<Stacks> = {}): Stacks => tableOf(STATUSES, (status) => some[status] ?? 0);

/** Adds stacks, or takes them. Catching fire twice burns no hotter; the others have no cap. */
export function addStacks(stacks: Stacks, gains: Partial<Stacks>): Stacks {
  const next = tableOf(STATUSES, (status) => Math.max(0, stacks[status] + (gains[status] ?? 0)));
  return { ...next, burning: Math.min(1, next.burning) };
}

/** What the end of a turn takes from these stacks. */
export function decayOf(stacks: Stacks, decay: Stacks): Partial<Stacks> {
  const fading = STATUSES.filter((status) => stacks[status] > 0 && decay[status] > 0);
  return tableOf(fading, (status) => -Math.min(stacks[status], decay[status]));
}
