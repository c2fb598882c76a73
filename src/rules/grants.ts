/** What comes with a feature, however the feature arrives. */
import type { ArmorClass } from "./armor.ts";

/** A feature or a power. Two with one identifier are the same thing, whatever they are called. */
export interface Grantable {
  identifier: string;
  /** The UUIDs of the features and powers that come with it. */
  grants: readonly string[];
  armorProficiencies: Iterable<ArmorClass>;
}

/** What a creature has already. */
export interface Known {
  identifiers: readonly string[];
  armorProficiencies: readonly ArmorClass[];
}

/** Text in the form of an identifier: "Hard to Kill" is `hard-to-kill`. */
export const asIdentifier = (text: string) => text.trim().toLowerCase().replace(/\s+/g, "-");

/**
 * What is new to a creature that gains these features: the features themselves, all that they grant at any depth, and
 * the armor proficiencies of them all. A grant that `find` cannot find is left out.
 */
export function grantsOf<Entry extends Grantable>(
  features: readonly Entry[],
  find: (uuid: string) => Entry | undefined,
  known: Known = { identifiers: [], armorProficiencies: [] },
): { entries: Entry[]; armorProficiencies: ArmorClass[] } {
  const found = new Map<string, Entry>();
  const add = (entry: Entry | undefined) => {
    if (entry && !found.has(entry.identifier)) found.set(entry.identifier, entry);
  };
  features.forEach(add);
  // A Map's iterator also visits the entries that are added during the loop.
  for (const { grants } of found.values()) grants.map(find).forEach(add);
  const all = [...found.values()];
  const armor = new Set(all.flatMap(({ armorProficiencies }) => [...armorProficiencies]));
  return {
    entries: all.filter(({ identifier }) => !known.identifiers.includes(identifier)),
    armorProficiencies: [...armor].filter((armorClass) => !known.armorProficiencies.includes(armorClass)),
  };
}
