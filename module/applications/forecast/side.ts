import type { Rank } from "../../data/ranks.ts";
import { isShared, isStored, tokensOf } from "../../utils/lookup.ts";
import { isOutOfFight } from "./fighters.ts";
import { isReady, isReranked, type Member, rowKeyOf } from "./member.ts";

type Creature = Actor.Implementation;

const hasToken = (actor: Creature) =>
  actor.isToken || (!actor.pack && !isShared(actor) && tokensOf(actor).some(({ parent }) => parent === canvas.scene));

/**
 * The party or the enemies, grouped by base actor and rank. A token's creature counts once; an actor, as often as it is
 * added. A side never changes: each edit gives a new one.
 */
export class Side {
  /** All that were added. One that is defeated comes back among the members if that is undone. */
  readonly #chosen: readonly Member[];

  constructor(chosen: readonly Member[] = []) {
    this.#chosen = chosen;
  }

  static of(actors: readonly Creature[]): Side {
    return new Side(actors.map((actor) => ({ actor })));
  }

  get members(): Member[] {
    return this.#chosen.filter((member) => isReady(member) || (isStored(member.actor) && !isOutOfFight(member.actor)));
  }

  /** The members of each row, by its key. */
  get rows(): Map<string, [Member, ...Member[]]> {
    const rows = new Map<string, [Member, ...Member[]]>();
    for (const member of this.members) {
      const row = rows.get(rowKeyOf(member));
      if (row) row.push(member);
      else rows.set(rowKeyOf(member), [member]);
    }
    return rows;
  }

  /** The members, with those of one row next to each other. */
  get roster(): Member[] {
    return [...this.rows.values()].flat();
  }

  /** The members that have a token. A linked token stands for one of them, however often its actor was added. */
  get placed(): Member[] {
    const isFirst = ({ actor }: Member, index: number, roster: Member[]) =>
      roster.findIndex((other) => other.actor === actor) === index;
    return this.roster.filter(isFirst).filter(({ actor }) => hasToken(actor));
  }

  get unplaced(): Member[] {
    const { placed } = this;
    return this.roster.filter((member) => !placed.includes(member));
  }

  /** The members that have a token, and are tried with a rank that it does not have. */
  get reranked(): Member[] {
    return this.placed.filter(isReranked);
  }

  with(member: Member): Side {
    const isThere = member.actor.isToken && this.#chosen.some(({ actor }) => actor === member.actor);
    return isThere ? this : new Side([...this.#chosen, member]);
  }

  /** The side without the member of this row that was added last. */
  without(key: string): Side {
    const last = this.rows.get(key)?.at(-1);
    return new Side(this.#chosen.filter((member) => member !== last));
  }

  /** The side with this row tried at a rank. */
  ranked(key: string, rank: Rank | null): Side {
    const row: readonly Member[] = this.rows.get(key) ?? [];
    return this.map((member) => (row.includes(member) ? { actor: member.actor, rank } : member)).following;
  }

  /** The side with each member that is tried at its actor's own rank following that actor again. */
  get following(): Side {
    return this.map((member) => (isReranked(member) ? member : { actor: member.actor }));
  }

  map(edit: (member: Member) => Member): Side {
    return new Side(this.#chosen.map(edit));
  }
}
