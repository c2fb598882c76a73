/** The manoeuvres that every new character has. */
import { MANOEUVRES_UUID } from "../../src/packs/starters.ts";
import { lastPlace } from "../data/items/copies.ts";
import { inQueue } from "../sync/queue.ts";
import { addItems } from "./features.ts";
import { type Feature, Library } from "./library.ts";

type Character = Actor.Implementation;

/** The feature that grants them. A world's copy comes before the compendium's. */
export function manoeuvresIn(library: Library): Feature | undefined {
  const feature = library.findPreferringWorld(MANOEUVRES_UUID);
  return feature?.is("feature") ? feature : undefined;
}

/** The data of that feature and of what it grants, less what the character has already. */
export function lackedManoeuvres(actor: Character, library: Library): Item.CreateData[] {
  const feature = manoeuvresIn(library);
  const { items } = library.grantsOf(feature ? [feature] : [], library.knownTo(actor));
  return items.map((item, index) =>
    library.copyOf(item, null, { _id: foundry.utils.randomID(), sort: lastPlace(actor) + index }),
  );
}

export async function completeManoeuvres(actor: Character): Promise<void> {
  const library = await Library.open();
  await inQueue("items", [actor], async () => {
    const items = lackedManoeuvres(actor, library);
    if (items.length > 0) await addItems(actor, items);
  });
}
