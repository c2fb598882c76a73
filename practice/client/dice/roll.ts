import { getProperty, type Data, type Loose } from "../../shared/objects.ts";
import { classes, h } from "../core/dom.ts";
import { CONFIG, v14 } from "../core/globals.ts";
import { strictInstances } from "../core/strict.ts";
import { documentClass } from "../data/document-fields.ts";
import { DiceTerm, OperatorTerm, parseTerms, terms, type RollTerm } from "./terms.ts";

function renderDice({ formula, total, faces, results }: DiceTerm): HTMLElement {
  const dice = results.map(({ result, discarded }) =>
    h("li", { class: classes("roll die", `d${faces}`, discarded && "discarded") }, String(result)),
  );
  const sum = [h("span", { class: "part-formula" }, formula), h("span", { class: "part-total" }, String(total))];
  return h(
    "div",
    { class: "tooltip-part" },
    h("div", { class: "part-header" }, ...sum),
    h("ol", { class: "dice-rolls" }, ...dice),
  );
}

export class Roll {
  static create(formula: string, data?: Data, options?: Data): Roll {
    return new CONFIG.Dice.rolls[0](formula, data, options);
  }

  static replaceFormulaData(formula: string, data: Data, { missing }: Data = {}): string {
    return formula.replace(/@([a-z.0-9_-]+)/gi, (all, path) =>
      String(getProperty(data, path) ?? missing ?? all).trim(),
    );
  }

  /** A subclass is found by its name among `CONFIG.Dice.rolls`. Only its options and terms come back. */
  static fromData(data: Data): Roll {
    const type: typeof Roll | undefined = CONFIG.Dice.rolls.find(({ name }: typeof Roll) => name === data.class);
    if (!type) throw new Error(`Unable to recreate ${data.class} instance from provided data`);
    const roll = new type(data.formula, {}, data.options);
    roll.terms = data.terms.map((term: Data) => new (terms as Data)[term.class](term));
    return Object.assign(roll, { _evaluated: data.evaluated ?? true, _total: data.total });
  }

  static fromJSON(json: string): Roll {
    return this.fromData(JSON.parse(json));
  }

  terms: RollTerm[];
  _evaluated = false;
  _total: number | undefined = undefined;

  constructor(
    formula = "",
    readonly data: Data = {},
    readonly options: Data = {},
  ) {
    if (typeof formula !== "string") throw new Error("A Roll's formula must be a string.");
    this.terms = parseTerms(Roll.replaceFormulaData(formula, data, { missing: "0" }).trim());
  }

  get formula(): string {
    return this.terms
      .map((term) => term.formula)
      .join("")
      .trim();
  }
  get dice(): DiceTerm[] {
    return this.terms.filter((term) => term instanceof DiceTerm);
  }
  /** Cached: later edits to the results do not reach it. */
  get total(): number | undefined {
    return this._total;
  }

  async evaluate(options: Data = {}): Promise<this> {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    for (const term of this.terms) if (!term._evaluated) term._evaluate(options);
    this._total = this.terms.reduce((sum, term, index) => {
      if (term instanceof OperatorTerm) return sum;
      return this.terms[index - 1]?.total === "-" ? sum - Number(term.total) : sum + Number(term.total);
    }, 0);
    return this;
  }

  toJSON(): Data {
    const { options, formula, total } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms, total, evaluated: this._evaluated };
  }

  async render({ isPrivate = false } = {}): Promise<string> {
    const result = h(
      "div",
      { class: "dice-result" },
      h("div", { class: "dice-formula" }, isPrivate ? "???" : this.formula),
      !isPrivate && h("div", { class: "dice-tooltip" }, ...this.dice.map(renderDice)),
      h("div", { class: "dice-total" }, isPrivate ? "?" : String(this.total)),
    );
    return h("div", { class: "dice-roll", "data-action": "expandRoll" }, result).outerHTML;
  }

  async toMessage(data: Data = {}, options: Data = {}): Promise<Loose> {
    if (!this._evaluated) await this.evaluate();
    const ChatMessage = documentClass("ChatMessage");
    const message = { content: String(this.total), ...data, rolls: [this] };
    if (v14) ChatMessage.applyMode(message, options.messageMode);
    else ChatMessage.applyRollMode(message, options.rollMode ?? "roll");
    return options.create === false ? new ChatMessage(message).toObject() : ChatMessage.create(message);
  }
}

strictInstances(Roll, "Roll#");
