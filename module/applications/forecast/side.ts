import { isShared, isStored } from "../../utils/lookup.ts";
import { kindOf } from "./fighters.ts";

type Creature = Actor.Implementation;

/** The party or the enemies, with those of one kind together. A token's creature counts once; an actor, as often as it is added. */
export class Side {
  #members: Creature[] = [];

  get members(): Creature[] {
    return this.#members.filter(isStored);
  }

  get kinds(): Creature[] {
    return [...new Set(this.members.map(kindOf))];
  }

  /** In the order of their kinds. */
  get roster(): Creature[] {
    return this.kinds.flatMap((kind) => this.membersOf(kind));
  }

  /** Those that no token stands for yet. */
  get unplaced(): Creature[] {
    const isPlaced = (actor: Creature) =>
      actor.isToken || (!actor.pack && !isShared(actor) && actor.getActiveTokens().length > 0);
    return this.roster.filter((actor) => !isPlaced(actor));
  }

  membersOf(kind: Creature): Creature[] {
    return this.members.filter((member) => kindOf(member) === kind);
  }

  set(members: readonly Creature[]): void {
    this.#members = [...new Set(members)];
  }

  add(actor: Creature): void {
    if (!actor.isToken || !this.#members.includes(actor)) this.#members.push(actor);
  }

  /** Takes away the last of this kind that was added. */
  remove(kind: Creature): void {
    const index = this.#members.findLastIndex((member) => kindOf(member) === kind);
    if (index >= 0) this.#members.splice(index, 1);
  }
}
