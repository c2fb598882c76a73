import { lastPlace } from "../data/items/copies.ts";
import { give } from "../inventory/give.ts";
import { saved } from "../inventory/handling.ts";
import { answered } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { Refusal } from "../utils/notices.ts";
import { update } from "../utils/update.ts";
import { type Feature, Library } from "./library.ts";

export async function addItems(
  actor: Actor.Implementation,
  items: Item.CreateData[],
  options: { keepId?: boolean } = {},
): Promise<void> {
  const made = await answered(() => actor.createEmbeddedDocuments("Item", items, options), { resend: false });
  if (made?.length !== items.length) throw new Refusal("vetoed");
}

/** Gives a creature a dropped feature, with the features, powers and armor proficiencies that it grants. */
export async function giveFeature(feature: Feature, actor: Actor.Implementation): Promise<Item.Implementation | null> {
  if (feature.actor?.uuid === actor.uuid) return feature;
  const { grants, armorProficiencies } = feature.system;
  // Loading the compendia is the slow step, so it comes before the first write.
  const library = grants.length + armorProficiencies.size > 0 ? await Library.open() : null;
  const held = await give(feature, actor);
  if (!held || !library) return held;
  await inQueue("items", [actor], async () => {
    const known = library.knownTo(actor);
    const granted = library.grantsOf([feature], known);
    const items = granted.items
      .filter((item) => item !== feature)
      .map((item, index) => library.copyOf(item, null, { sort: lastPlace(actor) + index }));
    const system = { armorProficiencies: [...known.armorProficiencies, ...granted.armorProficiencies] };
    await allOf([
      items.length > 0 && addItems(actor, items),
      granted.armorProficiencies.length > 0 && saved(update(actor, { system }, { diff: false })),
    ]);
  });
  return held;
}
