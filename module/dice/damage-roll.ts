import type { Part } from "../../src/rules/weapon.ts";

/** One part's dice. Its options carry the part's type, delivery and AP; dice are struck on the card, not here. */
export class DamageRoll extends Roll {
  static of(formula: string, { type, delivery }: Part, ap: number): DamageRoll {
    const roll = new DamageRoll(formula);
    Object.assign(roll.options, { type, delivery, ap });
    return roll;
  }
}

export function registerRolls(): void {
  CONFIG.Dice.rolls.push(DamageRoll);
}
