export class CreatureCombatant<SubType extends Combatant.SubType = Combatant.SubType> extends Combatant<SubType> {
  /** Being down follows from health, so that healing and undo need not write to the tracker. */
  override get isDefeated(): boolean {
    return super.isDefeated || this.actor?.system.down === true;
  }
}
