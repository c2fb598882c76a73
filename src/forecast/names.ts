/** What a name in an encounter means: a creature, with or without a rank, or an archetype at a level. */
import { TOP_LEVEL } from "../rules/advancement.ts";
import { EncounterError } from "./limits.ts";

/** Each finds something by its whole name, which is given in lower case. */
export interface Lookups<Creature, Rank, Archetype> {
  creature(name: string): Creature | undefined;
  rank(name: string): Rank | undefined;
  archetype(name: string): Archetype | undefined;
}

export type Meaning<Creature, Rank, Archetype> =
  { creature: Creature; rank?: Rank } | { archetype: Archetype; level: number };

const LEVELLED = /^(.*?),? level (-?[\d.]+)$/i;

/** The names and counts that a text could mean. `8x Scavengers` is one creature of that name, or 8 of `Scavengers` or `Scavenger`. */
export function readingsOf(text: string): [name: string, count: number][] {
  const plain = text.trim().replace(/\s+/g, " ");
  const [, count, name = ""] = /^(\d+) ?[x×]? (.+)$/.exec(plain) ?? [];
  const singular = name.replace(/s(,? level \S+)?$/i, "$1");
  const counted = count ? [name, singular].map((each): [string, number] => [each, Number(count)]) : [];
  return [[plain, 1], ...counted];
}

/** A creature's name in a forecast while it has a rank. */
export const rankedName = (rank: string, name: string) => `${rank} ${name}`;

export function requireRankable(creature: { name: string; isCharacter: boolean; boss: boolean }): void {
  const { name, isCharacter, boss } = creature;
  if (isCharacter || boss) throw new EncounterError(isCharacter ? "rankedCharacter" : "rankedBoss", { name });
}

function unranked<Creature, Archetype>(name: string, find: Lookups<Creature, unknown, Archetype>) {
  const creature = find.creature(name.toLowerCase());
  if (creature !== undefined) return { creature };
  const [, stem = name, stated] = LEVELLED.exec(name) ?? [];
  const archetype = find.archetype(stem.toLowerCase());
  if (archetype === undefined) {
    if (find.creature(stem.toLowerCase()) !== undefined) throw new EncounterError("noArchetype", { name: stem });
    return undefined;
  }
  const level = Number(stated ?? 1);
  if (!Number.isInteger(level) || level < 1 || level > TOP_LEVEL)
    throw new EncounterError("level", { name: stem, level: stated ?? "", most: TOP_LEVEL });
  return { archetype, level };
}

/**
 * Reads a name that has no count: `Raider`, `Veteran Raider`, `Medic` or `Outrider, level 7`. A creature's own name comes
 * before any other meaning. The caller passes a creature that is given a rank to `requireRankable`.
 */
export function meaningOf<Creature, Rank, Archetype>(
  name: string,
  find: Lookups<Creature, Rank, Archetype>,
): Meaning<Creature, Rank, Archetype> | undefined {
  const whole = unranked(name, find);
  if (whole) return whole;
  for (const { index } of name.matchAll(/ /g)) {
    const rank = find.rank(name.slice(0, index).toLowerCase());
    const rest = name.slice(index + 1);
    const named = rank === undefined ? undefined : unranked(rest, find);
    if (!named) continue;
    if (named.creature === undefined) throw new EncounterError("rankedCharacter", { name: rest });
    return { creature: named.creature, rank };
  }
  return undefined;
}
