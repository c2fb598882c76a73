/** What a new world is offered. Only ids, since the system's script bundles this file. */
import type { Verdict } from "../forecast/forecast.ts";
import { idOf, itemUuid } from "./ids.ts";

/** In the pack `characters`. */
export const STARTER_CHARACTERS = ["outrider", "vanguard", "sharpshooter", "mystic"].map(idOf);

/** In the pack `enemies`. */
export const STARTER_ENEMIES = ["scavenger", "raider", "dustHound", "enforcer"].map(idOf);

/** The feature that grants the six manoeuvres. */
export const MANOEUVRES_UUID = itemUuid("features", "manoeuvres");

/** In the pack `rules`. */
export const RULES_JOURNAL = idOf("rules");

/** In the pack `adventure`, with two of the documents that it brings. */
export const ADVENTURE = {
  id: idOf("adventure"),
  firstScene: idOf("adventure.scene.road"),
  journal: idOf("adventure.journal"),
};

/** A scene's fight as the adventure wrote it. The scene keeps this in a flag. */
export interface WrittenFight {
  verdict: Verdict;
  /** Each enemy, with its token's id and its place in pixels. */
  cast: { _id: string; actorId: string; x: number; y: number }[];
}
