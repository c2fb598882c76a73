/**
 * Works out whom the compendium's enemies suit. To play them all takes twice as long as the rest of the build, so the
 * last results are kept in `suits.json`, and only an enemy that has changed since is played again.
 */
import { readFileSync } from "node:fs";
import { fingerprintOf, holdsFor, type Measured } from "../src/forecast/measured.ts";
import { fighterOfSource } from "../src/forecast/sources.ts";
import { measure, PARTY_LEVELS, READY_PARTY } from "../src/forecast/suits.ts";
import type { ActorSource, ObjectSource } from "../src/packs/documents.ts";
import { fighterNamed } from "../src/packs/fighters.ts";
import { ACTOR_PACKS } from "../src/packs/index.ts";
import { STANDARD_RULES } from "../src/rules/house-rules.ts";
import { hash, sameJson } from "../src/schema/hash.ts";

export const SAVED_SUITS = new URL("suits.json", import.meta.url);

interface Results {
  /** Stands for the ready characters and the standard rules. If they change, every enemy is played again. */
  against: string;
  enemies: Record<string, Measured>;
}

const PARTIES = PARTY_LEVELS.map((level) => READY_PARTY.map((name) => fighterNamed(`${name}, level ${level}`)!));

export function measureNow(source: ActorSource): Measured {
  const work = measure(fighterOfSource(source), source.system.boss, PARTIES);
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

export const savedSuits = (): Results => JSON.parse(readFileSync(SAVED_SUITS, "utf8"));

function isOf({ fingerprint, stock }: Measured, source: ActorSource): boolean {
  return sameJson({ fingerprint, stock }, fingerprintOf(fighterOfSource(source), source.system.boss));
}

export function measureEnemies(saved?: Results): Results {
  const against = hash([STANDARD_RULES, PARTIES.flat().map((fighter) => fingerprintOf(fighter, false))]);
  const enemies = ACTOR_PACKS.enemies.documents.map((source) => {
    const known = saved?.against === against && saved.enemies[source.name];
    return [source.name, known && isOf(known, source) ? known : measureNow(source)];
  });
  return { against, enemies: Object.fromEntries(enemies) };
}

type Flagged = (ActorSource | ObjectSource) & { flags?: { "armor-grade"?: object } };

/** The actor with its `suits` flag, if it is one of these enemies or the adventure's copy of one. */
export function withSuits<Source extends ActorSource | ObjectSource>(source: Source, { enemies }: Results): Source {
  const actor: Flagged = source;
  const suits = enemies[actor.name];
  if (actor.type !== "npc" || !suits || !holdsFor(suits, fighterOfSource(actor), actor.system.boss)) return source;
  return { ...source, flags: { ...actor.flags, "armor-grade": { ...actor.flags?.["armor-grade"], suits } } };
}
