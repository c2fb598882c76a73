/** The documents that a creature's items name by UUID. They are loaded first, since making a fighter cannot wait. */
import { findPlaceable } from "../../attack/placing.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { isFresh, worldCopyOf } from "../../data/world-actors.ts";
import { isCreature } from "../../utils/lookup.ts";
import { SYSTEM_ID } from "../../utils/system.ts";

type Creature = Actor.Implementation;

export const sourceIdOf = (item: Item.Implementation) =>
  item.getFlag(SYSTEM_ID, "fromMod") ?? item.getFlag(SYSTEM_ID, "sourceId");

/** The powers that its mods grant and that it does not hold, as when it is in a compendium or is not stored at all. */
const lackingPowers = ({ items, system }: Creature) =>
  [...new Set(system.armor?.system.powers)].filter((uuid) => !items.some((item) => sourceIdOf(item) === uuid));

export class References {
  readonly #powers = new Map<string, Usable>();
  readonly #creatures = new Map<string, Creature>();

  /** A creature's items and its mods' powers. A power whose mod is not working is left out. */
  itemsOf(actor: Creature): Item.Implementation[] {
    const held = actor.items.filter((item) => !(item.is("weapon", "consumable") && item.system.isDormant));
    return [...held, ...lackingPowers(actor).flatMap((uuid) => this.#powers.get(uuid) ?? [])];
  }

  /** The creature that an item would place. An object is none, and nor is an actor that is gone. */
  creatureAt(uuid: string): Creature | undefined {
    return this.#creatures.get(uuid);
  }

  async #loadPowers(actor: Creature): Promise<void> {
    for (const uuid of lackingPowers(actor)) {
      const power: unknown = this.#powers.get(uuid) ?? (await fromUuid(uuid).catch(() => null));
      if (power instanceof Item.implementation && power.is("weapon", "consumable")) this.#powers.set(uuid, power);
    }
  }

  async load(actor: Creature): Promise<void> {
    await this.#loadPowers(actor);
    const places = this.itemsOf(actor).flatMap((item) => (item.is("weapon", "consumable") ? item.system.places : []));
    for (const { uuid } of places) {
      const named = uuid && !this.#creatures.has(uuid) && (await findPlaceable(uuid));
      if (!named || !isCreature(named)) continue;
      // As at the table, the world's copy stands in for a compendium's actor.
      const creature = (named.pack && worldCopyOf(uuid, named.name, isFresh)) || named;
      this.#creatures.set(uuid, creature);
      await this.#loadPowers(creature);
    }
  }
}
