/** What one creature's attacks can be expected to do to another, from the exact odds. */
import type { Area } from "../rules/area.ts";
import { type Formula, parseFormula } from "../rules/dice.ts";
import { elementalGains } from "../rules/elements.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { sum } from "../rules/tables.ts";
import type { DerivedValues, Option } from "./derived-values.ts";
import type { Supply } from "./fighter.ts";

/** How many enemies an area catches, as there is no map: one more for each 5 ft of blast or 15 ft of cone, and two in a line. */
export function catchOf(area: Area | null): number {
  if (!area) return 1;
  return area.shape === "line" ? 2 : 1 + Math.floor(area.size / (area.shape === "blast" ? 5 : 15));
}

export const averageOf = ({ dice, flat }: Formula) =>
  sum(dice.map(({ count, faces }) => (count * (faces + 1)) / 2)) + flat;

/** The worth of grenades, limited powers and special rounds is scaled by this, so they are used only when clearly better. */
const SCARCE = 0.85;

export const weightOf = ({ left, recharge }: Supply, isSpecial = false) =>
  isSpecial || (left < Infinity && !recharge) ? SCARCE : 1;

/** The number of turns that Burning is assumed to last. */
export const BURNS_FOR = 2;

export const meanTickOf = (status: "burning" | "corroding", { tick }: HouseRules) =>
  averageOf(parseFormula(tick[status] ?? ""));

/** The mean damage that is not wasted, indexed by the target's health. It includes later Burning and Corroding. */
type Prospect = Float64Array;

function prospectOf(attacker: DerivedValues, option: Option, target: DerivedValues, rules: HouseRules): Prospect {
  const { parts } = attacker.attackWith(option);
  const odds = attacker.oddsAgainst(option, target);
  const { stacks } = target.creature;
  const { corroding = 0 } = elementalGains(parts, target.defense, { wounded: false, ignited: false });
  const later =
    (stacks.burning || !odds.burning ? 0 : odds.burning * BURNS_FOR * meanTickOf("burning", rules)) +
    (corroding && (odds.hit * corroding * meanTickOf("corroding", rules)) / (1 + stacks.corroding));
  // Damage beyond the target's remaining health is wasted.
  const worth = new Float64Array(Math.min(target.max, odds.distribution.length + Math.ceil(later)) + 1);
  let useful = 0;
  let atLeast = 1;
  for (let health = 1; health < worth.length; health++) {
    atLeast -= odds.distribution[health - 1] ?? 0;
    useful = health < odds.distribution.length ? useful + atLeast : odds.mean;
    worth[health] = option.weight * Math.min(health * odds.hit, useful + later);
  }
  return worth;
}

export const worthAt = (prospect: Prospect, health: number) => prospect[Math.min(health, prospect.length - 1)]!;

/** One attacker against one target, each as it now stands. Odds are worked out when they are first needed. */
export class Matchup {
  readonly #attacker: DerivedValues;
  readonly #target: DerivedValues;
  readonly #rules: HouseRules;
  readonly #prospects: Prospect[] = [];
  /** The last answer of `harmWith`, and what it was asked. */
  #harm = 0;
  #options: readonly Option[] | undefined;
  #count = 0;

  constructor(attacker: DerivedValues, target: DerivedValues, rules: HouseRules) {
    this.#attacker = attacker;
    this.#target = target;
    this.#rules = rules;
  }

  prospectOf(option: Option): Prospect {
    return (this.#prospects[option.index] ??= prospectOf(this.#attacker, option, this.#target, this.#rules));
  }

  /** The mean damage of a whole action with the best of these options, if the target is unhurt and one of so many. */
  harmWith(options: readonly Option[], count: number): number {
    const { actions } = this.#attacker;
    if (actions === 0 || (options === this.#options && count === this.#count)) return this.#harm;
    this.#harm = 0;
    this.#options = options;
    this.#count = count;
    for (const option of options) {
      const hits = option.area ? Math.min(option.catches, count) : actions;
      this.#harm = Math.max(this.#harm, hits * worthAt(this.prospectOf(option), this.#target.max));
    }
    return this.#harm;
  }
}
