/** One creature of a forecast. It can be tried with another rank, which changes nothing in the world. */
import { rankedName } from "../../../src/forecast/names.ts";
import { type Rank, rankKey, rankOf, takesRank } from "../../data/ranks.ts";
import { t } from "../../utils/i18n.ts";

type Creature = Actor.Implementation;

export interface Member {
  actor: Creature;
  /** The rank that it is tried with, or null for none. If this is left out, it has its actor's. */
  rank?: Rank | null;
}

/** The actor that an unlinked token was made from, or else the creature itself. */
export const baseActorOf = (actor: Creature): Creature => actor.token?.baseActor ?? actor;

/** Whether it is the character that an archetype suggests, which is stored nowhere. */
export const isReady = ({ actor }: Member) => !actor.id;

export const rankIn = ({ actor, rank }: Member) => (rank === undefined || !takesRank(actor) ? rankOf(actor) : rank);

/** Whether it is tried with a rank other than its actor's. */
export const isReranked = (member: Member) => rankKey(rankIn(member)) !== rankKey(rankOf(member.actor));

export function fighterNameOf(member: Member): string {
  const { name } = baseActorOf(member.actor);
  const rank = rankIn(member);
  return rank ? rankedName(rank.name, name) : name;
}

export const readyName = (name: string, level: number) => t("Forecast.atLevel", { name, level });

export const rowNameOf = (member: Member) =>
  isReady(member) ? readyName(member.actor.name, member.actor.system.level) : fighterNameOf(member);

/** The same for the members of one row: those of one base actor and one rank. */
export const rowKeyOf = (member: Member) =>
  isReady(member) ? member.actor.name : `${baseActorOf(member.actor).uuid} ${rankKey(rankIn(member))}`.trim();

/** Another like this one, which is not on the map. */
export function anotherLike(member: Member): Member {
  const another = { actor: baseActorOf(member.actor), rank: rankIn(member) };
  return isReranked(another) ? another : { actor: another.actor };
}
