/** Rule 14: which of a creature's ranks counts, and how a name shows it. */

/** A rank that a creature holds. It can hold two for a moment, as when two GMs rank it together. */
export interface HeldRank {
  id: string;
  /** False for a rank that an unlinked token inherits from its actor. */
  isOwn: boolean;
  /** A rank that is given later has a higher sort. */
  sort: number;
}

/** The rank that counts comes first: a token's own, and then the latest. Every client finds the same order. */
export const compareHeld = (one: HeldRank, other: HeldRank) =>
  Number(other.isOwn) - Number(one.isOwn) || other.sort - one.sort || (one.id < other.id ? -1 : 1);

const hasWords = (name: string, words: string) => ` ${name} `.includes(` ${words} `);

/** A token's name, and the name of the rank that the system has put in it. Blank if it has put none there. */
export interface TokenName {
  name: string;
  added: string;
}

/** Whether a token has a name of its own, in which neither its actor's name nor its rank's was left. */
export const isDisguised = ({ name, added }: TokenName, actorName: string) =>
  !hasWords(name, actorName) && !(added && hasWords(name, added));

/** The name of a token with this rank, or with none if `rank` is blank. Its number and a GM's edits stay. */
export function renamedFor(token: TokenName, actorName: string, rank: string): TokenName {
  const { name, added } = token;
  if (isDisguised(token, actorName)) return { name, added: "" };
  if (added === rank && hasWords(name, added)) return token;
  const plain = (added && ` ${name} `.replace(` ${added} `, " ").slice(1, -1)) || (added === name ? actorName : name);
  // A name that has the rank in it already does not get it twice.
  return !rank || hasWords(plain, rank) ? { name: plain, added: "" } : { name: `${rank} ${plain}`, added: rank };
}

const LEVELS_PER_STAR = 3;
const MOST_STARS = 5;

/** The stars on the rim of a token whose rank is for this level: one at level 4, two at 7 and three at 10. */
export const starsFor = (level: number) => Math.min(MOST_STARS, Math.max(1, Math.ceil((level - 1) / LEVELS_PER_STAR)));
