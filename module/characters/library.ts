/** The items that a user can choose from: every compendium's that they can see, and the world's that they can observe. */
import type { FeatureData } from "../../src/schema/documents.ts";
import { sourceOf } from "../inventory/give.ts";
import { SYSTEM_ID } from "../utils/system.ts";

export type Feature = Item.OfType<"feature">;

export class Library {
  readonly #packed: Item.Implementation[];

  private constructor(packed: Item.Implementation[]) {
    this.#packed = packed;
  }

  static async open(): Promise<Library> {
    const packs = game.packs.filter(({ documentName, visible }) => documentName === "Item" && visible);
    const packed: unknown[] = (await Promise.all(packs.map((pack) => pack.getDocuments()))).flat();
    return new Library(packed.filter((item) => item instanceof Item.implementation));
  }

  /** The compendia's as they were loaded, and the world's as they now are. */
  get items(): Item.Implementation[] {
    const own = game.items.filter((item) => item.testUserPermission(game.user, "OBSERVER"));
    return [...own, ...this.#packed].sort((one, other) => one.name.localeCompare(other.name));
  }

  /** What an archetype names need not be on show itself. */
  find(uuid: string): Item.Implementation | undefined {
    return this.#packed.find((item) => item.uuid === uuid) ?? game.items.find((item) => item.uuid === uuid);
  }

  /** A GM's copy in the world takes the place of the compendium's of the same name. */
  features(kind: FeatureData["kind"]): Feature[] {
    const all = this.items.flatMap((item) => (item.is("feature") && item.system.kind === kind ? [item] : []));
    return all.filter((feature) => !feature.pack || !all.some((other) => !other.pack && other.name === feature.name));
  }

  /** These features with all that they grant, each name once. */
  withGrants(features: readonly Feature[]): Item.Implementation[] {
    const found = new Set<Item.Implementation>(features);
    for (const item of found)
      for (const uuid of item.is("feature") ? item.system.grants : []) found.add(this.find(uuid) ?? item);
    return [...found].filter((item, index, all) => all.findIndex(({ name }) => name === item.name) === index);
  }
}

export const armorFrom = (items: readonly Item.Implementation[]) =>
  items.flatMap((item) => (item.is("feature") ? [...item.system.armorProficiencies] : []));

/** An item's data for a character who gains it at this level. */
export const gained = (item: Item.Implementation, level: number, own: object) =>
  foundry.utils.mergeObject(sourceOf(item), {
    folder: null,
    flags: { [SYSTEM_ID]: { gainedAt: level } },
    ...own,
  }) as Item.CreateData;
