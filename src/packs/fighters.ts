/** The compendia's creatures as the forecast's fighters. */
import type { Fighter } from "../forecast/fighter.ts";
import { meaningOf, rankedName, requireRankable } from "../forecast/names.ts";
import { type Candidate, isUsualEnemy } from "../forecast/search/wishes.ts";
import { fighterOfSource } from "../forecast/sources.ts";
import { character } from "./character-builder.ts";
import { ARCHETYPES, type ArchetypeSpec } from "./content/archetypes.ts";
import { actorOf } from "./creature-builders.ts";
import type { ActorSource, ItemSource } from "./documents.ts";
import { ACTOR_PACKS, ALL_CREATURES, ALL_ITEMS } from "./index.ts";

/** The character that an archetype suggests at a level, with its suggested talents and gear. */
export const readyCharacter = (key: string, spec: ArchetypeSpec, level: number): ActorSource =>
  actorOf(key, character(key, spec, { looks: "", notes: "" }, level));

const isRank = (item: ItemSource) => item.type === "feature" && item.system.kind === "rank";

/** An NPC with this rank, in place of any that it had. */
function withRank(source: ActorSource, rank: ItemSource): ActorSource {
  const { name, type, system, items } = source;
  requireRankable({ name, isCharacter: type === "character", boss: system.boss });
  return { ...source, name: rankedName(rank.name, name), items: [...items.filter((item) => !isRank(item)), rank] };
}

const isCalled = (wanted: string, { name }: { name: string }) => name.toLowerCase() === wanted;

/** The source data of `Raider`, `Veteran Raider` or `Outrider, level 7`, in any letter case. */
export function sourceNamed(name: string): ActorSource | undefined {
  const meaning = meaningOf(name, {
    creature: (wanted) => ALL_CREATURES.find((source) => isCalled(wanted, source)),
    rank: (wanted) => ALL_ITEMS.find((item) => isRank(item) && isCalled(wanted, item)),
    archetype: (wanted) => Object.entries(ARCHETYPES).find(([, spec]) => isCalled(wanted, spec)),
  });
  if (!meaning) return undefined;
  if ("archetype" in meaning) return readyCharacter(...meaning.archetype, meaning.level);
  return meaning.rank ? withRank(meaning.creature, meaning.rank) : meaning.creature;
}

const FIGHTERS = new Map<string, Fighter>();

/** The fighter of `sourceNamed`. One name always gives the same object, so that its copies share the simulator's caches. */
export function fighterNamed(name: unknown): Fighter | undefined {
  if (typeof name !== "string") return undefined;
  const key = name.toLowerCase();
  const source = !FIGHTERS.has(key) && sourceNamed(name);
  if (source) FIGHTERS.set(key, fighterOfSource(source));
  return FIGHTERS.get(key);
}

const RANKS = ALL_ITEMS.flatMap((item) => (item.type === "feature" && isRank(item) ? item : [])).sort(
  (one, other) => one.system.level - other.system.level,
);

/** An enemy for a search, with its source data as its handle. A name that has a rank stands for that rank alone. */
export function candidateNamed(name: unknown): Candidate<ActorSource> | undefined {
  const source = typeof name === "string" && sourceNamed(name);
  if (!source) return undefined;
  const { type, system, items } = source;
  const foeOf = (handle: ActorSource, called = handle.name) => ({
    name: called,
    fighter: fighterNamed(called)!,
    boss: system.boss,
    handle,
  });
  if (type === "character") return { ...foeOf(source, name), ranked: [] };
  const ranks = system.boss || items.some(isRank) ? [] : RANKS;
  return { ...foeOf(source), ranked: ranks.map((rank) => foeOf(withRank(source, rank))) };
}

/** The enemies that a search draws on unless it is told otherwise. A world lists them in this order too. */
export const usualCandidates = () =>
  ACTOR_PACKS.enemies.documents
    .filter(isUsualEnemy)
    .flatMap(({ name }) => candidateNamed(name) ?? [])
    .sort((one, other) => one.name.localeCompare(other.name, "en"));
