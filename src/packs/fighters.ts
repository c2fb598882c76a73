/** The compendia's creatures as the forecast's fighters. */
import type { Fighter } from "../forecast/fighter.ts";
import { fighterOfSource } from "../forecast/sources.ts";
import { character } from "./character-builder.ts";
import type { ArchetypeSpec } from "./content/archetypes.ts";
import { actorOf } from "./creature-builders.ts";
import type { ActorSource } from "./documents.ts";
import { ALL_CREATURES } from "./index.ts";

/** The character that an archetype suggests at a level, with its suggested talents and gear. */
export const readyCharacter = (key: string, spec: ArchetypeSpec, level: number): ActorSource =>
  actorOf(key, character(key, spec, { looks: "", notes: "" }, level));

const FIGHTERS = new Map(ALL_CREATURES.map((source) => [source.name.toLowerCase(), fighterOfSource(source)]));

/** A creature of the compendia, by its name in any letter case. */
export const fighterNamed = (name: unknown): Fighter | undefined =>
  typeof name === "string" ? FIGHTERS.get(name.toLowerCase()) : undefined;
