/** The manoeuvres that every new character has. */
import { MANOEUVRES_UUID } from "../../src/packs/starters.ts";
import { hash } from "../../src/schema/hash.ts";
import { lastPlace } from "../data/items/copies.ts";
import { unlessGone } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { Refusal } from "../utils/notices.ts";
import { addItems } from "./features.ts";
import { type Feature, Library } from "./library.ts";

type Creature = Actor.Implementation;

/** An item with a trigger is not used by choice, so it is no manoeuvre. */
export const isManoeuvre = (item: Item.Implementation): boolean =>
  item.is("weapon", "consumable") && item.system.manoeuvre && !item.system.trigger;

/** Whether this is the feature that grants the usual manoeuvres. */
export const grantsManoeuvres = (item: Item.Implementation): boolean =>
  item.is("feature") && item.system.effectiveIdentifier === "manoeuvres";

export const lacksManoeuvres = ({ items }: Creature) => !items.some(grantsManoeuvres);

/** The feature that grants them. A world's copy comes before the compendium's. */
export function manoeuvresIn(library: Library): Feature | undefined {
  const feature = library.findPreferringWorld(MANOEUVRES_UUID);
  return feature?.is("feature") ? feature : undefined;
}

/**
 * The data of that feature and of what it grants, less what the creature has already. The ids are fixed, so two tabs
 * cannot make two copies.
 */
export function lackedManoeuvres(actor: Creature, library: Library): Item.CreateData[] {
  const feature = manoeuvresIn(library);
  const { items } = library.grantsOf(feature ? [feature] : [], library.knownTo(actor));
  return items.flatMap((item, index) => {
    const _id = hash(["manoeuvre", library.identifierOf(item)]);
    return actor.items.has(_id) ? [] : library.copyOf(item, null, { _id, sort: lastPlace(actor) + index });
  });
}

export async function completeManoeuvres(actor: Creature): Promise<void> {
  const library = await Library.open();
  const lacked = () => lackedManoeuvres(actor, library);
  // If another tab has given them meanwhile, our write fails. That is harmless.
  await inQueue("items", [actor], () =>
    unlessGone(
      () => lacked().length > 0,
      () => addItems(actor, lacked(), { keepId: true }),
    ),
  );
}

/**
 * An unlinked token's go to its base actor, so that its whole squad has them. The token gets its own only if it still
 * lacks them, as when this user does not own that actor.
 */
export async function giveManoeuvres(actor: Creature): Promise<void> {
  const base = actor.token?.baseActor;
  if (base?.isOwner) await completeManoeuvres(base);
  if (lacksManoeuvres(actor)) await completeManoeuvres(actor);
  if (lacksManoeuvres(actor)) throw new Refusal("noManoeuvres");
}
