import { isDefeated } from "../../src/rules/dying.ts";
import { actingIn, kindOf } from "../combat/squads.ts";
import { isCreature } from "../utils/lookup.ts";
import { update } from "../utils/update.ts";

type Fighter = Combatant.Implementation;

export class CreatureCombatant<SubType extends Combatant.SubType = Combatant.SubType> extends Combatant<SubType> {
  /** Being down follows from health, so that healing and undo need not write to the tracker. */
  override get isDefeated(): boolean {
    const { actor } = this;
    return super.isDefeated || Boolean(actor && isCreature(actor) && isDefeated(actor.system.life));
  }
}

/** Keeps each squad together: one initiative, one place in the order, and one turn. */
export class SquadCombat<SubType extends Combat.SubType = Combat.SubType> extends Combat<SubType> {
  /** Core calls this with no `this`. */
  protected override _sortCombatants(one: Fighter, other: Fighter): number {
    if (one.initiative !== other.initiative) return super._sortCombatants(one, other);
    const [first, second] = [one, other].map(({ token, id }) => kindOf(token) ?? id ?? "");
    if (first !== second) return first! < second! ? -1 : 1;
    return (
      (one.name ?? "").localeCompare(other.name ?? "", "en", { numeric: true }) || super._sortCombatants(one, other)
    );
  }

  /** One of a kind rolls for all that have yet to roll, and for those that shared its last result. Reinforcements join their squad. */
  override async rollInitiative(ids: string | string[], options?: Combat.InitiativeOptions): Promise<this> {
    const asked = [ids]
      .flat()
      .flatMap((id) => this.combatants.get(id) ?? [])
      .filter(({ isOwner }) => isOwner);
    const leaders = new Map<Fighter, Fighter>();
    for (const combatant of asked.toSorted((one, other) => Number(one.hidden) - Number(other.hidden))) {
      if (leaders.has(combatant)) continue;
      const kind = kindOf(combatant.token);
      const alike = this.turns.filter((other) => other === combatant || (kind && kindOf(other.token) === kind));
      const settled =
        combatant.initiative === null && alike.find((other) => other.initiative !== null && !asked.includes(other));
      for (const other of alike)
        if (other.initiative === combatant.initiative) leaders.set(other, settled || combatant);
    }
    const current = this.combatant;
    const rolling = asked.filter((combatant) => leaders.get(combatant) === combatant).flatMap(({ id }) => id ?? []);
    if (rolling.length > 0) await super.rollInitiative(rolling, options);
    const copies = [...leaders].flatMap(([{ id, initiative }, leader]) =>
      initiative === leader.initiative ? [] : [{ _id: id, initiative: leader.initiative }],
    );
    if (copies.length === 0) return this;
    await this.updateEmbeddedDocuments("Combatant", copies, { turnEvents: false } as object);
    const turn = this.started && current ? this.turns.indexOf(current) : -1;
    if (game.user.isGM && turn >= 0 && turn !== this.turn) await update(this, { turn }, { turnEvents: false });
    return this;
  }

  override async nextTurn(): Promise<this> {
    const squad = actingIn(this);
    if (squad.length < 2) return super.nextTurn();
    const last = this.turns.indexOf(squad.at(-1)!);
    const turn = this.turns.findIndex(
      (each, index) => index > last && !(this.settings.skipDefeated && each.isDefeated),
    );
    return turn < 0 ? this.nextRound() : this.stepTo(turn, 1);
  }

  override async previousTurn(): Promise<this> {
    const [first] = actingIn(this);
    if (!first || first === this.combatant) return super.previousTurn();
    const turn = this.turns.indexOf(first) - 1;
    return turn < 0 ? this.previousRound() : this.stepTo(turn, -1);
  }

  private async stepTo(turn: number, direction: 1 | -1): Promise<this> {
    const [changes, options] = [{ round: this.round, turn }, { direction }];
    Hooks.callAll("combatTurn", this, changes, options as never);
    await update(this, changes, options);
    return this;
  }
}
