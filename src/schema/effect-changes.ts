import { sum } from "../rules/tables.ts";

/** An Active Effect's change, as this system keeps it: with v14's named `type`, and the value as text. */
export interface EffectChange {
  key: string;
  type: string;
  value: string;
}

/** The same with v13's numbered `mode`. Compendia and spreadsheets use this form, since both versions read it. */
export interface NumberedChange {
  key: string;
  mode: number;
  value: string;
}

/** In the order of v13's CONST.ACTIVE_EFFECT_MODES. */
const TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/** Reads a change in either version's form. v14 warns of any read of `mode`, so that is left unless there is no `type`. */
export function namedChange(change: { key?: string; mode?: number; type?: string; value?: unknown }): EffectChange {
  const { key = "", type = TYPES[change.mode ?? 2] ?? "custom", value } = change;
  return { key, type, value: typeof value === "string" ? value : JSON.stringify(value ?? "") };
}

/** What those of these changes that lower a grade take off together. */
export const gradePenaltyOf = (changes: readonly EffectChange[]) =>
  sum(
    changes
      .filter(({ key, type }) => key === "system.bonuses.grade" && (type === "add" || type === "subtract"))
      .map((change) => Math.max(0, -Math.trunc(Number(numberedChange(change).value)) || 0)),
  );

/** v13 has no `subtract`, so that becomes the addition of a negative number. */
export function numberedChange({ key, type, value }: EffectChange): NumberedChange {
  if (type === "subtract" && Number.isFinite(Number(value)))
    return numberedChange({ key, type: "add", value: String(-Number(value)) });
  return { key, mode: Math.max(0, TYPES.indexOf(type)), value };
}
