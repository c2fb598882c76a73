/** Reads actors for a search, and runs one, without holding up the page. */
import { rankedName, readingsOf } from "../../../src/forecast/names.ts";
import { searchFights } from "../../../src/forecast/search/search.ts";
import type { Candidate, Foe, Found, Wishes } from "../../../src/forecast/search/wishes.ts";
import { knownFeatures } from "../../characters/rank-list.ts";
import { type Rank, rankOf, takesRank } from "../../data/ranks.ts";
import { inSlices } from "../../utils/live.ts";
import { FighterReader, namelessSignatureOf } from "./fighters.ts";
import type { Member } from "./member.ts";
import { asPlaced } from "./place.ts";
import { creaturesByName } from "./run.ts";

type Creature = Actor.Implementation;

/** Work stops once `isWanted` turns false. `onProgress` is told what share of it is done. */
export interface Watcher {
  isWanted(): boolean;
  onProgress?(done: number): void;
}

const UNWATCHED: Watcher = { isWanted: () => true };

export class Candidates {
  readonly #reader = new FighterReader();
  readonly #byName = creaturesByName();
  readonly #ranks: readonly Rank[];

  constructor(ranks: readonly Rank[]) {
    this.#ranks = ranks;
  }

  static async open(): Promise<Candidates> {
    return new Candidates(await knownFeatures("rank"));
  }

  /** What `armorGrade.forecast` reads as this member: its name, or its UUID if the name means another creature. */
  #nameOf({ actor, rank }: Member): string {
    const withRank = (name: string) => (rank ? rankedName(rank.name, name) : name);
    const meaningOf = (name: string) => this.#byName.get(readingsOf(name)[0]![0].toLowerCase())?.uuid;
    const isClear = meaningOf(actor.name) === actor.uuid && !(rank && meaningOf(withRank(actor.name)));
    return withRank(isClear ? actor.name : actor.uuid);
  }

  #foeOf(member: Member): Foe<Member> {
    const fighter = this.#reader.read(member);
    return { name: this.#nameOf(member), fighter, boss: member.actor.system.boss, handle: member };
  }

  /** A search looks at few of a large pool, so an enemy is read at each rank only when that is asked for. */
  #candidateOf(member: Member): Candidate<Member> {
    const { actor } = member;
    const ranks = takesRank(actor) && !member.rank && !rankOf(actor) ? this.#ranks : [];
    const read = () => ranks.map((rank) => this.#foeOf({ actor, rank }));
    let ranked: Foe<Member>[] | undefined;
    return {
      ...this.#foeOf(member),
      get ranked() {
        return (ranked ??= read());
      },
    };
  }

  async one(member: Member): Promise<Candidate<Member>> {
    await this.#reader.load(member.actor);
    return this.#candidateOf(member);
  }

  /**
   * The enemies that placing these actors would put on the map. Of those that would fight just alike, only the first is
   * given. There are none if the work is stopped.
   */
  async pool(actors: readonly Creature[], { isWanted, onProgress } = UNWATCHED): Promise<Candidate<Member>[]> {
    const placed = (await inSlices(mapped(actors, asPlaced), isWanted)) ?? [];
    for (const actor of placed) await this.#reader.load(actor);
    const unlike = new Map<string, Candidate<Member>>();
    const read = (actor: Creature) => {
      const candidate = this.#candidateOf({ actor });
      const signature = namelessSignatureOf(candidate.fighter);
      if (!unlike.has(signature)) unlike.set(signature, candidate);
    };
    const isRead = await inSlices(mapped(placed, read), isWanted, (count) => onProgress?.(count / placed.length));
    return isRead ? [...unlike.values()] : [];
  }
}

/** Like `map`, but each value is worked out only as it is taken. */
function* mapped<Value, Result>(values: readonly Value[], work: (value: Value) => Result): Generator<Result> {
  for (const value of values) yield work(value);
}

/** Resolves to null if the search is stopped. */
export async function search(wishes: Wishes<Member>, { isWanted, onProgress } = UNWATCHED) {
  let found: Found<Member> | undefined;
  let done = 0;
  function* steps() {
    const searching = searchFights(wishes);
    let step = searching.next();
    for (; !step.done; step = searching.next()) yield (done = step.value.done);
    found = step.value;
  }
  if (isWanted()) await inSlices(steps(), isWanted, () => onProgress?.(done));
  return (isWanted() && found) || null;
}
