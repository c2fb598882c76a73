/** The manoeuvres that every new character has. */
import { MANOEUVRES_UUID } from "../../src/packs/starters.ts";
import type { Feature, Library } from "./library.ts";

/** The feature that grants them. A world's copy comes before the compendium's. */
export function manoeuvresIn(library: Library): Feature | undefined {
  const feature = library.findPreferringWorld(MANOEUVRES_UUID);
  return feature?.is("feature") ? feature : undefined;
}
