import { isShared, isStored } from "../../utils/lookup.ts";
import { baseActorOf } from "./fighters.ts";

type Creature = Actor.Implementation;

/**
 * The party or the enemies, grouped by base actor. A token's creature counts once; an actor, as often as it is added.
 */
export class Side {
  #members: Creature[] = [];

  get members(): Creature[] {
    return this.#members.filter(isStored);
  }

  get baseActors(): Creature[] {
    return [...new Set(this.members.map(baseActorOf))];
  }

  /** The members, with those of one base actor next to each other. */
  get roster(): Creature[] {
    return this.baseActors.flatMap((base) => this.membersOf(base));
  }

  /** The members that have no token yet. */
  get unplaced(): Creature[] {
    const isPlaced = (actor: Creature) =>
      actor.isToken || (!actor.pack && !isShared(actor) && actor.getActiveTokens().length > 0);
    return this.roster.filter((actor) => !isPlaced(actor));
  }

  membersOf(base: Creature): Creature[] {
    return this.members.filter((member) => baseActorOf(member) === base);
  }

  set(members: readonly Creature[]): void {
    this.#members = [...new Set(members)];
  }

  add(actor: Creature): void {
    if (!actor.isToken || !this.#members.includes(actor)) this.#members.push(actor);
  }

  /** Removes the member of this base actor that was added last. */
  remove(base: Creature): void {
    const index = this.#members.findLastIndex((member) => baseActorOf(member) === base);
    if (index >= 0) this.#members.splice(index, 1);
  }
}
