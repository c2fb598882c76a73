/** Builds the data for copying an item onto an actor. */
import { SYSTEM_ID } from "../../utils/system.ts";
import type { Sales } from "../merchants.ts";
import type { Arrival } from "../transfers.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Item: {
      "armor-grade": {
        arrival?: Arrival | null;
        sales?: Sales;
        /** For uses that take several rounds to come back: the combat round in which the first was spent. */
        spentIn?: number;
        /** The ids of the last firings of its trigger for which it has paid. */
        paidFor?: string[];
        /** The character level at which the builder or a level-up granted this item. */
        gainedAt?: number | null;
        /** On the first item that the builder or a level-up grants: the actor update that must follow. */
        gain?: object;
        /** The UUID of the world's or the compendium's item that this was copied from. */
        sourceId?: string;
        /** On a power that a fitted mod has granted: the UUID by which the mod names it. */
        fromMod?: string;
      };
    };
  }
}

/** The `sort` of a new item at the end of a creature's lists. */
export const lastPlace = (actor: Actor.Implementation) => Math.max(0, ...actor.items.map(({ sort }) => sort)) + 100_000;

/** An item's data, to make a copy from. */
export const sourceOf = (item: Item.Implementation) => (item.pack ? game.items.fromCompendium(item) : item.toObject());

interface Own {
  id?: string;
  /** Its quantity. A feature has none, and ignores it. */
  count?: number;
  /** Whether it is split off a stack of consumables. Only one of a stack is partly used, and that one stays behind. */
  unused?: boolean;
  arrival?: Arrival;
  /** Its place among several that are made together. */
  index?: number;
}

/** A copy keeps only `sourceId` of the system's flags, since the others hold for the item's last carrier alone. */
export function newItemData(
  source: object,
  actor: Actor.Implementation,
  { id, count, unused, arrival, index = 0 }: Own,
): Item.CreateData {
  const system = {
    ...(count !== undefined && foundry.utils.hasProperty(source, "system.quantity") && { quantity: count }),
    ...(unused && Reflect.get(source, "type") === "consumable" && { uses: { spent: 0 } }),
  };
  const own = { _id: id ?? null, folder: null, sort: lastPlace(actor) + index, system };
  const data = foundry.utils.mergeObject(source, own, { inplace: false }) as Item.CreateData;
  const { sourceId } = data.flags?.[SYSTEM_ID] ?? {};
  return {
    ...data,
    flags: { ...data.flags, [SYSTEM_ID]: { ...(sourceId && { sourceId }), ...(arrival && { arrival }) } },
  };
}
