/** Reads what was typed. Foundry would clamp or round a number in silence, so it is checked first. */
import { LIMITS } from "../../src/rules/limits.ts";
import { asMoney } from "../../src/rules/trade.ts";
import { readFormula, Refusal } from "./notices.ts";

function numberOf(text: string): number {
  const plain = text.trim().replace("−", "-");
  const isNumber = /^[+-]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?|\.\d+)$/.test(plain);
  return isNumber ? Number(plain.replaceAll(",", "")) || 0 : NaN;
}

export const isSigned = (text: string) => /^\s*[-−+]/.test(text);

/** Adds text such as "+5" or "-3" to the stored number. Text with no sign is returned as it is. */
export const movedFrom = (stored: number, text: string) =>
  isSigned(text) ? String(asMoney(stored + numberOf(text))) : text;

export function readWhole(text: string, field: string, least: number, most: number): number {
  const value = numberOf(text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new Refusal("notWhole", { field, least, most });
}

export function readMoney(text: string, field: string): number {
  const value = numberOf(text);
  if (value > LIMITS.money) throw new Refusal("tooMuchMoney", { field, most: LIMITS.money });
  if (value >= 0) return value;
  throw new Refusal("notMoney", { field });
}

export function readName(text: string, field: string): string {
  if (!text.trim()) throw new Refusal("blank", { field });
  return text.trim();
}

/** Runs a validation, and puts the field's name before the message of any Refusal. */
export function inField(field: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal("inField", { field, cause: error.message }) : error;
  }
}

export function readDice(text: string, field: string, read = readFormula): string {
  inField(field, () => read(text));
  return readName(text, field);
}
