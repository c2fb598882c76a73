import { type HouseRules, penaltiesTo } from "./house-rules.ts";
import { type Stacks, STATUSES } from "./statuses.ts";
import { merged, sum } from "./tables.ts";

export const MODES = ["normal", "advantage", "disadvantage"] as const;
export type Mode = (typeof MODES)[number];

export const EDGES = ["advantage", "disadvantage"] as const;
export type Edge = (typeof EDGES)[number];

/** One source of advantage or disadvantage. `cause` names it, as in `chosen`, `own.stunned` or `near.prone`. */
export interface Reason {
  mode: Edge;
  cause: string;
  /** The name of the effect that is the cause. With `secret` only a GM is told it, as for an NPC's gear. */
  name?: string;
  secret?: boolean;
}

/** An attack roll or a check, before the dice fall. */
export interface D20Test {
  mode: Mode;
  bonus: number;
  /** All that gave it its mode. Left out if there is nothing. */
  reasons?: Reason[];
  /** A check that fails whatever is rolled, since its creature cannot act. */
  fails?: boolean;
}

/** Any amount of both advantage and disadvantage is a plain roll. */
export function combineModes(modes: readonly Mode[]): Mode {
  const advantage = modes.includes("advantage");
  if (advantage === modes.includes("disadvantage")) return "normal";
  return advantage ? "advantage" : "disadvantage";
}

/** A mode that the user asked for. */
export const chosen = (mode: Mode = "normal"): Reason[] => (mode === "normal" ? [] : [{ mode, cause: "chosen" }]);

/** The same test with more sources. Two that have cancelled out still cancel a third. */
export function withReasons<Test extends D20Test>(test: Test, more: readonly Reason[] = []): Test {
  if (more.length === 0) return test;
  const reasons = [...(test.reasons ?? chosen(test.mode)), ...more];
  return merged(test, { mode: combineModes(reasons.map(({ mode }) => mode)), reasons });
}

/** A d20 test as the roller's statuses leave it. */
export function d20Test(bonus: number, reasons: readonly Reason[], stacks: Stacks, rules: HouseRules): D20Test {
  const hindering = STATUSES.filter((status) => stacks[status] > 0 && rules[`${status}Disadvantage`]);
  const penalty = sum(penaltiesTo("d20", stacks, rules).map(([, each]) => each));
  return withReasons<D20Test>({ mode: "normal", bonus: bonus + penalty }, [
    ...reasons,
    ...hindering.map((status): Reason => ({ mode: "disadvantage", cause: `own.${status}` })),
  ]);
}

export const d20Count = (mode: Mode) => (mode === "normal" ? 1 : 2);

/** The face that counts. */
export function naturalOf(mode: Mode, faces: readonly number[]): number {
  if (faces.length === 1) return faces[0]!;
  return mode === "disadvantage" ? Math.min(...faces) : Math.max(...faces);
}
