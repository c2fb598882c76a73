/** Reads a creature's rank (rule 14). `module/characters/ranks.ts` changes it. */
import { compareHeld, isDisguised, type TokenName } from "../../src/rules/ranks.ts";
import { SYSTEM_ID } from "../utils/system.ts";

type Creature = Actor.Implementation;
type Token = TokenDocument.Implementation;

export type Rank = Item.OfType<"feature">;

export const isRank = (item: Item.Implementation) => item.is("feature") && item.system.kind === "rank";

export const takesRank = (actor: Creature) => actor.type === "npc" && !actor.system.boss;

/** False for an item that an unlinked token inherits from its actor. */
export const isOwnItem = ({ actor, id }: Item.Implementation) =>
  !actor?.token || Boolean(actor.token._source.delta?.items?.some(({ _id }) => _id === id));

const heldOf = (rank: Rank) => ({ id: rank.id ?? "", isOwn: isOwnItem(rank), sort: rank.sort });

/** Every rank among a creature's items, with the one that would count first. */
export const ranksHeldBy = (actor: Creature): Rank[] =>
  actor.items.contents
    .flatMap((item) => (item.is("feature") && isRank(item) ? [item] : []))
    .sort((one, other) => compareHeld(heldOf(one), heldOf(other)));

/** The one rank that counts. The effects of any other are suppressed, as are those of a boss's. */
export const rankOf = (actor: Creature | null): Rank | null =>
  (actor && takesRank(actor) && ranksHeldBy(actor)[0]) || null;

/** What all copies of a rank have in common. Blank for no rank. */
export const rankKey = (rank: Rank | null) => rank?.system.effectiveIdentifier ?? "";

export const tokenNameOf = (token: Token): TokenName => ({
  name: token.name,
  added: token.getFlag(SYSTEM_ID, "rankInName") ?? "",
});

/** Whether a token's name keeps its rank from those who may not observe it. */
export const hidesRank = (token: Token) => isDisguised(tokenNameOf(token), token.baseActor?.name ?? "");
