import type { FormulaFault } from "../rules/dice.ts";
import type { KeyUnder } from "../schema/language.ts";

export type Cause =
  // Of the whole sheet.
  | "tooLarge"
  | "tooManyRows"
  | "tooManyColumns"
  | "notUtf8"
  | "noHeader"
  | "noRows"
  | "quote"
  | "columnTwice"
  // Of one row.
  | "extraCells"
  | "missing"
  | "unknownItem"
  | "nameTwice"
  | "nameShared"
  | "choice"
  | "yesNo"
  | "whole"
  | "length"
  | "tooLong"
  | "unknownKind"
  | "mixedCurrency"
  | "noType"
  | "twoTypes"
  | "twoAreas"
  | "ap"
  | "price"
  | "unclearNumber"
  | "onlyAcid"
  | "ownElement"
  | "allDice"
  | "image"
  | "effects"
  | "mods"
  | "places"
  | "powers"
  | "twoDescriptions"
  | `formula.${FormulaFault}`
  // Of a row that is imported all the same.
  | "impliedKind"
  | "areaEnds"
  | "firstType"
  | "notPowerable"
  | "noWard";

export type Values = Record<string, string | number>;

export interface Refusal {
  /** As the spreadsheet numbers it; null if the fault lies in no one row. */
  row: number | null;
  /** The column's title, as it was typed. */
  column: string | null;
  cause: Cause;
  values: Values;
}

/** Thrown where the fault is found, and caught where its place is known. */
export class Fault extends Error {
  override readonly cause: Cause;
  readonly values: Values;
  readonly row: number | null;

  constructor(cause: Cause, values: Values = {}, row: number | null = null) {
    super(cause);
    this.cause = cause;
    this.values = values;
    this.row = row;
  }
}

/** Fills the sentence that a key under `ARMOR_GRADE.Gear` names. */
export type Say = (key: KeyUnder<"Gear">, values: Values) => string;

export const causeInWords = ({ cause, values }: Refusal, say: Say) => say(`Cause.${cause}`, values);

export function refusalInWords(refusal: Refusal, say: Say): string {
  const { row, column } = refusal;
  const cause = causeInWords(refusal, say);
  if (row === null) return cause;
  return column === null ? say("InRow", { row, cause }) : say("InCell", { row, column, cause });
}
