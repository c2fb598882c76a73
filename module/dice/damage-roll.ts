/** One part's dice. Its options carry the part's type, delivery and AP; dice are struck on the card, not here. */
export class DamageRoll extends Roll {}

export function registerRolls(): void {
  CONFIG.Dice.rolls.push(DamageRoll);
}
