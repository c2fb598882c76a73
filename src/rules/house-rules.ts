import type { Stacks } from "./statuses.ts";

/** Every figure that a GM may change for a world. */
export interface HouseRules {
  evasionBase: number;
  npcCriticalDoubles: boolean;
  /** A part's flat bonus counts even when armor stops all of its dice. */
  flatAlwaysCounts: boolean;
  /** The damage formula at the start of the bearer's turn. */
  tick: { burning: string; corroding: string };
  /** What each stack costs: feet, points on a d20 roll, grade and Evasion. */
  perStack: { chilled: number; distracted: number; corroding: number; stunned: number };
  stunnedDisadvantage: boolean;
  /** The stacks lost at the end of the bearer's turn. */
  decay: Stacks;
}

export const STANDARD_RULES: HouseRules = {
  evasionBase: 8,
  npcCriticalDoubles: true,
  flatAlwaysCounts: false,
  tick: { burning: "1d6", corroding: "1d4" },
  perStack: { chilled: 5, distracted: 1, corroding: 1, stunned: 1 },
  stunnedDisadvantage: true,
  decay: { burning: 0, chilled: 1, distracted: 1, corroding: 1, stunned: 1 },
};
