import { ABILITIES } from "./creature.ts";
import { LIMITS } from "./limits.ts";
import { isOneOf, sum } from "./tables.ts";

/** `4d4` is four dice of four faces. */
export interface Dice {
  count: number;
  faces: number;
}

/** The values of its user that a formula can name, as in `2d8 + @abilities.str`. */
const REFERENCES = [...ABILITIES.map((ability) => `abilities.${ability}` as const), "proficiency", "level"] as const;
export type Reference = (typeof REFERENCES)[number];

export interface Formula {
  dice: Dice[];
  flat: number;
  /** Left out if it names none. `withValues` adds them to `flat`. */
  references?: { name: Reference; sign: 1 | -1 }[];
}

export type FormulaFault = "syntax" | "subtracted" | "empty" | "dice" | "faces" | "flat" | "reference";

export class FormulaError extends Error {
  readonly fault: FormulaFault;
  readonly formula: string;

  constructor(fault: FormulaFault, formula: string) {
    super(`Not a damage formula (${fault}): ${formula}`);
    this.fault = fault;
    this.formula = formula;
  }
}

const TERM = /^([+-]?)\s*(?:(\d*)\s*d\s*(\d+)|(\d+)|@([\w.]+))$/i;

export const countDice = (dice: readonly Dice[]) => sum(dice.map(({ count }) => count));

/** Reads dice, whole numbers and references, as in `d10` or `2D6+1`. Blank text has neither. */
export function parseFormula(text: string): Formula {
  const formula: Formula = { dice: [], flat: 0 };
  const plain = text.replace(/[−–]/g, "-").trim();
  if (!plain) return formula;
  for (const term of plain.split(/(?=[+-])/)) {
    const [matched, sign, count, faces, number, name] = TERM.exec(term.trim()) ?? [];
    if (!matched) throw new FormulaError("syntax", text);
    if (name && !isOneOf(REFERENCES, name)) throw new FormulaError("reference", text);
    if (isOneOf(REFERENCES, name)) (formula.references ??= []).push({ name, sign: sign === "-" ? -1 : 1 });
    else if (number) formula.flat += Number(sign + number);
    else if (sign === "-") throw new FormulaError("subtracted", text);
    else formula.dice.push({ count: Number(count || 1), faces: Number(faces) });
  }
  const fault = faultOf(formula);
  if (fault) throw new FormulaError(fault, text);
  return formula;
}

function faultOf({ dice, flat }: Formula): FormulaFault | null {
  if (dice.some(({ count, faces }) => count === 0 || faces === 0)) return "empty";
  if (countDice(dice) > LIMITS.dice) return "dice";
  if (dice.some(({ faces }) => faces > LIMITS.faces)) return "faces";
  return Math.abs(flat) <= LIMITS.flat ? null : "flat";
}

export function withValues({ dice, flat, references = [] }: Formula, valueOf: (name: Reference) => number): Formula {
  return { dice, flat: flat + sum(references.map(({ name, sign }) => sign * valueOf(name))) };
}

export function formatFormula({ dice, flat, references = [] }: Formula): string {
  const terms = [
    ...dice.map(({ count, faces }) => `+ ${count}d${faces}`),
    ...references.map(({ name, sign }) => `${sign < 0 ? "-" : "+"} @${name}`),
  ];
  if (terms.length === 0) return String(flat);
  if (flat !== 0) terms.push(`${flat < 0 ? "-" : "+"} ${Math.abs(flat)}`);
  return terms.join(" ").replace(/^\+ /, "");
}

/** A critical doubles each term in place: `1d8 + 2d4` becomes `2d8 + 4d4`. */
export const doubleDice = (dice: readonly Dice[]): Dice[] =>
  dice.map(({ count, faces }) => ({ count: count * 2, faces }));

/** The faces of each term, from those of all the terms in order. */
function byTerm(dice: readonly Dice[], faces: readonly number[]): number[][] {
  let end = 0;
  return dice.map(({ count }) => faces.slice(end, (end += count)));
}

/** What a plain hit takes of a critical's faces: the first half of each term. */
export const firstHalves = (dice: readonly Dice[], doubled: readonly number[]): number[] =>
  byTerm(doubleDice(dice), doubled).flatMap((term) => term.slice(0, term.length / 2));

/** A critical's faces, from two rolls of the same dice. */
export function joinHalves(dice: readonly Dice[], first: readonly number[], second: readonly number[]): number[] {
  const seconds = byTerm(dice, second);
  return byTerm(dice, first).flatMap((term, index) => [...term, ...seconds[index]!]);
}

/** The size of each single die, in the order that they are rolled. */
export const eachDie = (dice: readonly Dice[]): number[] =>
  dice.flatMap(({ count, faces }) => Array<number>(count).fill(faces));

/** Could these dice have shown these faces? */
export function couldShow(dice: readonly Dice[], shown: readonly number[]): boolean {
  const sizes = eachDie(dice);
  return sizes.length === shown.length && shown.every((face, index) => face >= 1 && face <= sizes[index]!);
}
