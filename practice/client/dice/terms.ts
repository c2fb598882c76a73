import type { Data } from "../../shared/objects.ts";
import { CONFIG, host } from "../core/globals.ts";

let facesInHand = 0;

/** The default `CONFIG.Dice.randomUniform`: the tab's scripted faces first, and then its seeded stream. */
export function randomUniform(): number {
  const face = host.log.faces.shift();
  if (face === undefined) return host.diceRandom();
  if (face < 1 || face > facesInHand) throw new Error(`A d${facesInHand} cannot show the scripted face ${face}.`);
  return 1 - (face - 0.5) / facesInHand;
}

export abstract class RollTerm {
  readonly options: Data;
  _evaluated: boolean;

  constructor({ options = {}, evaluated = false }: Data) {
    this.options = options;
    this._evaluated = evaluated;
  }

  abstract get expression(): string;
  abstract get total(): number | string | undefined;

  get flavor(): string {
    return this.options.flavor ?? "";
  }
  get formula(): string {
    return this.flavor ? `${this.expression}[${this.flavor}]` : this.expression;
  }

  _evaluate(_options: Data): void {
    this._evaluated = true;
  }

  toJSON(): Data {
    const { _evaluated, ...own } = this as Data;
    return { class: this.constructor.name, ...own, evaluated: _evaluated };
  }
}

class NumericTerm extends RollTerm {
  number: number;

  constructor(data: Data) {
    super(data);
    this.number = Number(data.number);
  }
  get expression(): string {
    return String(this.number);
  }
  get total(): number {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  operator: string;

  constructor(data: Data) {
    super({ ...data, evaluated: true });
    this.operator = data.operator;
  }
  get expression(): string {
    return ` ${this.operator} `;
  }
  get total(): string {
    return this.operator;
  }
}

/** A stray word: it parses, and throws only when it is evaluated. */
class StringTerm extends RollTerm {
  term: string;

  constructor(data: Data) {
    super(data);
    this.term = data.term;
  }
  get expression(): string {
    return this.term;
  }
  get total(): string {
    return this.term;
  }
  override _evaluate(): void {
    throw new Error(`Unresolved StringTerm ${this.term} requested for evaluation`);
  }
}

export class DiceTerm extends RollTerm {
  number: number;
  faces: number;
  modifiers: string[];
  results: { result: number; active: boolean; discarded?: boolean }[];

  constructor({ number = 1, faces = 6, modifiers = [], results = [], ...data }: Data = {}) {
    super({ evaluated: results.length > 0, ...data });
    this.number = number;
    this.faces = faces;
    this.modifiers = modifiers;
    this.results = results;
  }

  get expression(): string {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }
  get values(): number[] {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }
  get total(): number | undefined {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  /** A low uniform number rolls high. */
  randomFace(): number {
    facesInHand = this.faces;
    return Math.ceil((1 - CONFIG.Dice.randomUniform()) * this.faces);
  }

  override _evaluate({ minimize, maximize }: Data): void {
    if (this.number > 999) throw new Error("You may not evaluate a DiceTerm with more than 999 requested results");
    while (this.results.length < this.number) {
      this.results.push({ result: minimize ? 1 : maximize ? this.faces : this.randomFace(), active: true });
    }
    for (const modifier of this.modifiers) {
      const order = modifier.startsWith("kl") ? 1 : -1;
      const ranked = this.results.toSorted((a, b) => order * (a.result - b.result));
      const dropped = ranked.slice(Number(modifier.replace(/\D/g, "") || 1));
      for (const die of dropped) Object.assign(die, { active: false, discarded: true });
    }
    this._evaluated = true;
  }
}

class Die extends DiceTerm {}

export const terms = { RollTerm, NumericTerm, OperatorTerm, StringTerm, DiceTerm, Die };

const TERM = /\s*(?:([+-])|(?:(\d*)d(\d+)(k[hl]?\d*)?(?!\w)|(\d+)(?![\w.])|([a-z_]\w*))(?:\[([^\]]*)\])?)\s*/iy;

/** Dice, whole numbers, `+` and `-`, `kh` and `kl`, and `[flavor]`. */
export function parseTerms(formula: string): RollTerm[] {
  const parsed: RollTerm[] = [];
  const refuse = () => new SyntaxError(`The practice table cannot roll "${formula}".`);
  for (TERM.lastIndex = 0; TERM.lastIndex < formula.length;) {
    const match = TERM.exec(formula);
    if (!match) throw refuse();
    const [, operator, count, faces, keep, number, term, flavor] = match;
    const last = parsed.at(-1);
    const options = flavor ? { flavor } : {};
    if (operator && last instanceof OperatorTerm) last.operator = last.operator === operator ? "+" : "-";
    else if (operator) parsed.push(new OperatorTerm({ operator }));
    else if (last && !(last instanceof OperatorTerm)) throw refuse();
    else if (faces) {
      parsed.push(
        new Die({ number: Number(count || 1), faces: Number(faces), modifiers: keep ? [keep] : [], options }),
      );
    } else parsed.push(number ? new NumericTerm({ number, options }) : new StringTerm({ term, options }));
  }
  if (parsed.at(-1) instanceof OperatorTerm) throw refuse();
  return parsed;
}
