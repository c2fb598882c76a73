import type { Element } from "./damage-types.ts";
import { clamp, keysOf, tableOf } from "./tables.ts";

export interface StatusRow {
  /** The element that causes it. */
  element: Element;
  /** What gives stacks: the ignition roll, any hit, a hit by its X (as in Acid 3), or a Wound. */
  gainedBy: "ignition" | "hit" | "potency" | "wound";
  /** The most stacks that a creature can have. */
  cap?: number;
  /** Direct damage of its element at the start of the creature's turn. Statuses tick in the table's order. */
  tick?: string;
  /** The stacks lost at the end of the creature's turn. */
  decay: number;
  /** What each stack lowers, and by how much. `d20` is attack rolls and checks. */
  perStack?: { lowers: "speed" | "d20" | "grade" | "evasion"; by: number };
  /** It gives disadvantage on attack rolls and checks. */
  disadvantage?: true;
}

/** The numbers here are the defaults of the house rules. */
const TABLE = {
  burning: { element: "fire", gainedBy: "ignition", cap: 1, tick: "1d6", decay: 0 },
  chilled: { element: "cold", gainedBy: "hit", decay: 1, perStack: { lowers: "speed", by: 5 } },
  distracted: { element: "electric", gainedBy: "hit", decay: 1, perStack: { lowers: "d20", by: 1 } },
  corroding: { element: "acid", gainedBy: "potency", tick: "1d4", decay: 1, perStack: { lowers: "grade", by: 1 } },
  stunned: {
    element: "psychic",
    gainedBy: "wound",
    decay: 1,
    perStack: { lowers: "evasion", by: 1 },
    disadvantage: true,
  },
} as const satisfies Record<string, StatusRow>;

export type Status = keyof typeof TABLE;
export const STATUS: Record<Status, StatusRow> = TABLE;
export const STATUSES = keysOf(TABLE);
export type Stacks = Record<Status, number>;

export const stacksOf = (some: Partial<Stacks> = {}): Stacks => tableOf(STATUSES, (status) => some[status] ?? 0);

/** A status with a cap of one is either on or off, and shows no count. */
export const isCounted = (status: Status) => STATUS[status].cap !== 1;

/** Adds stacks, or takes them, between 0 and each status's cap. */
export const addStacks = (stacks: Stacks, gains: Partial<Stacks>): Stacks =>
  tableOf(STATUSES, (status) => clamp(stacks[status] + (gains[status] ?? 0), 0, STATUS[status].cap ?? Infinity));

/** What takes one set of stacks to another. A status that is the same in both is left out. */
export const stacksBetween = (before: Stacks, after: Stacks): Partial<Stacks> =>
  tableOf(
    STATUSES.filter((status) => after[status] !== before[status]),
    (status) => after[status] - before[status],
  );
