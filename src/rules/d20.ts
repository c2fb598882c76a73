import { type HouseRules, penaltiesTo } from "./house-rules.ts";
import { type Stacks, STATUSES } from "./statuses.ts";
import { sum } from "./tables.ts";

export const MODES = ["normal", "advantage", "disadvantage"] as const;
export type Mode = (typeof MODES)[number];

/** An attack roll or a check, before the dice fall. */
export interface D20Test {
  mode: Mode;
  bonus: number;
}

/** Any amount of both advantage and disadvantage is a plain roll. */
export function combineModes(modes: readonly Mode[]): Mode {
  const advantage = modes.includes("advantage");
  if (advantage === modes.includes("disadvantage")) return "normal";
  return advantage ? "advantage" : "disadvantage";
}

/** A d20 test as the roller's statuses leave it. */
export function d20Test(bonus: number, modes: readonly Mode[], stacks: Stacks, rules: HouseRules): D20Test {
  const hindered = STATUSES.some((status) => stacks[status] > 0 && rules[`${status}Disadvantage`]);
  return {
    mode: combineModes(hindered ? [...modes, "disadvantage"] : modes),
    bonus: bonus + sum(penaltiesTo("d20", stacks, rules).map(([, penalty]) => penalty)),
  };
}

export const d20Count = (mode: Mode) => (mode === "normal" ? 1 : 2);

/** The face that counts. */
export const naturalOf = (mode: Mode, faces: readonly number[]) =>
  mode === "disadvantage" ? Math.min(...faces) : Math.max(...faces);
