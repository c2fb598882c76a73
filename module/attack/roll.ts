/** Rolls with Foundry's own `Roll`, so that modules such as Dice So Nice see the dice. */
import { diceOf } from "../../src/card/request.ts";
import type { Attack } from "../../src/rules/attack.ts";
import type { D20Test } from "../../src/rules/d20.ts";
import { formatFormula } from "../../src/rules/dice.ts";
import { carries } from "../../src/rules/elements.ts";
import type { Part } from "../../src/rules/weapon.ts";
import { AttackSchema, type CardRoll, type CardTarget } from "../../src/schemas.ts";
import { checked } from "../utils/notices.ts";

/** One part's dice. Its options carry the part's type, delivery and AP. Dice are struck out on the card, not here. */
class DamageRoll extends Roll {
  static of(formula: string, { type, delivery }: Part, ap: number): DamageRoll {
    const roll = new DamageRoll(formula);
    Object.assign(roll.options, { type, delivery, ap });
    return roll;
  }
}

export function registerRolls(): void {
  CONFIG.Dice.rolls.push(DamageRoll);
}

const D20 = { normal: "1d20", advantage: "2d20kh", disadvantage: "2d20kl" } as const;

export function d20Roll({ mode, bonus }: D20Test): Roll {
  return new Roll(bonus ? `${D20[mode]} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : D20[mode]);
}

/** Every die's result, in order, discarded ones too. */
export const resultsOf = (roll: Roll) => roll.dice.flatMap((die) => die.results.map(({ result }) => result));

/** What is to be rolled. */
export type Unrolled = Omit<CardRoll, "results">;

export interface Rolled {
  /** For the card's request. */
  roll: CardRoll;
  /** For the message's `rolls`. */
  rolls: Roll[];
}

/** Damage is rolled even on a miss, so that a GM can make it a hit. */
export async function rollDice(plan: Unrolled, allowInteractive: boolean): Promise<Rolled> {
  const { attack, healing } = plan;
  if (attack) checked(AttackSchema, attack);
  const d20 = attack?.roll && (await d20Roll(attack.roll).evaluate({ allowInteractive }));
  const d20s = d20 ? resultsOf(d20) : [];
  const rolls: Roll[] = d20 ? [d20] : [];
  const damage: number[][] = [];
  for (const [index, dice] of diceOf(plan, d20s).entries()) {
    const part = attack?.parts[index];
    const formula = formatFormula({ dice, flat: part?.flat ?? healing?.flat ?? 0 });
    const roll = dice.length > 0 && (part ? DamageRoll.of(formula, part, attack.ap) : new Roll(formula));
    if (roll) rolls.push(await roll.evaluate({ allowInteractive }));
    damage.push(roll ? resultsOf(roll) : []);
  }
  return { roll: { ...plan, results: { attack: d20s, damage } }, rolls };
}

/** Each target has its own ignition roll. A hidden target's stays out of the message's rolls, which all can see. */
export async function rollIgnition(
  attack: Attack | null | undefined,
  targets: readonly CardTarget[],
  allowInteractive: boolean,
) {
  if (!attack?.elemental || !carries(attack.parts, "fire")) return { targets: [...targets], rolls: [] };
  const rollFor = async (isHidden: boolean) => {
    const group = targets.filter(({ hidden }) => hidden === isHidden);
    const options = { allowInteractive: allowInteractive && !isHidden };
    const roll = group.length > 0 && (await new Roll(`${group.length}d10`).evaluate(options));
    const results = roll ? resultsOf(roll) : [];
    return { roll, group: group.map((target, index): CardTarget => ({ ...target, ignition: results[index] ?? null })) };
  };
  const [seen, unseen] = [await rollFor(false), await rollFor(true)];
  return { targets: [...seen.group, ...unseen.group], rolls: seen.roll ? [seen.roll] : [] };
}
