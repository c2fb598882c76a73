/** Reads what was typed. Foundry would clamp or round a number in silence, so it is checked first. */
import { readFormula, Refusal } from "../notices.ts";

interface Range {
  min?: number | undefined;
  max?: number | undefined;
  integer?: boolean;
}

export function readNumber(text: string, field: string, { min = 0, max = 1e12, integer = true }: Range): number {
  const plain = text.trim().replace("−", "-");
  const value = /^[+-]?(\d+|\d*\.\d+)$/.test(plain) ? Number(plain) : NaN;
  if (value >= min && value <= max && (!integer || Number.isInteger(value))) return value || 0;
  throw new Refusal(integer ? "notWhole" : "notNumber", { field, least: min, most: max });
}

export function readName(text: string, field: string): string {
  if (!text.trim()) throw new Refusal("blank", { field });
  return text.trim();
}

/** Runs a check, and puts the field's name before the reason of a refusal. */
export function inField(field: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal("inField", { field, cause: error.message }) : error;
  }
}

export function readDice(text: string, field: string): string {
  inField(field, () => readFormula(text));
  return readName(text, field);
}
