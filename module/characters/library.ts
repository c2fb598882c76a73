/**
 * The items that a user can choose from: every compendium's that they can see, and the world's that they can observe.
 */
import { asIdentifier, type Grantable, grantsOf, type Known } from "../../src/rules/grants.ts";
import type { FeatureData } from "../../src/schema/documents.ts";
import { sameJson } from "../../src/schema/hash.ts";
import { sourceOf } from "../data/items/copies.ts";
import { SYSTEM_ID } from "../utils/system.ts";

export type Feature = Item.OfType<"feature">;
type AnyItem = Item.Implementation;

const featuresIn = (items: readonly AnyItem[]) => items.flatMap((item) => (item.is("feature") ? [item] : []));

const observedItems = () => game.items.filter((item) => item.testUserPermission(game.user, "OBSERVER"));

export class Library {
  readonly #packed: AnyItem[];
  /** The identifiers of the compendia's features, each under itself and under the feature's name in this language. */
  readonly #identifiers: Map<string, string>;
  #sorted: { worldItems: string[][]; items: AnyItem[] } | undefined;

  private constructor(packed: AnyItem[]) {
    const features = featuresIn(packed);
    this.#packed = packed;
    this.#identifiers = new Map([
      ...features.map(({ name, system }) => [asIdentifier(name), system.effectiveIdentifier] as const),
      ...features.map(({ system }) => [system.effectiveIdentifier, system.effectiveIdentifier] as const),
    ]);
  }

  static async open(): Promise<Library> {
    const packs = game.packs.filter(({ documentName, visible }) => documentName === "Item" && visible);
    const packed: unknown[] = (await Promise.all(packs.map((pack) => pack.getDocuments()))).flat();
    return new Library(packed.filter((item) => item instanceof Item.implementation));
  }

  /** By name: the compendia's items as they were loaded, and the world's as they are now. */
  get items(): readonly AnyItem[] {
    const observed = observedItems();
    const worldItems = observed.map(({ uuid, name }) => [uuid, name]);
    if (!this.#sorted || !sameJson(this.#sorted.worldItems, worldItems)) {
      const items = [...observed, ...this.#packed].sort((one, other) => one.name.localeCompare(other.name));
      this.#sorted = { worldItems, items };
    }
    return this.#sorted.items;
  }

  /** This also finds a world item that the user cannot observe, since a feature may grant one. */
  find(uuid: string): AnyItem | undefined {
    return this.#packed.find((item) => item.uuid === uuid) ?? game.items.find((item) => item.uuid === uuid);
  }

  /** As `find`, but a feature in the world takes the place of a compendium's with the same identifier. */
  findPreferringWorld(uuid: string): AnyItem | undefined {
    const item = this.find(uuid);
    return (item?.is("feature") ? this.#replacementFor(item) : undefined) ?? item;
  }

  #replacementFor(feature: Feature): Feature | undefined {
    if (!feature.pack) return undefined;
    const identifier = this.identifierOf(feature);
    return featuresIn(observedItems()).find((own) => this.identifierOf(own) === identifier);
  }

  features(kind: FeatureData["kind"]): Feature[] {
    return featuresIn(this.items).filter((feature) => feature.system.kind === kind && !this.#replacementFor(feature));
  }

  /** Format 2 stored names where there are now identifiers, and a name may be a compendium's in translation. */
  #resolve(identifierOrName: string): string {
    const identifier = asIdentifier(identifierOrName);
    return this.#identifiers.get(identifier) ?? identifier;
  }

  /** What every copy of a feature or a power has in common. A power has no identifier field, so its UUID serves. */
  identifierOf(item: AnyItem): string {
    if (item.is("feature")) return this.#resolve((this.#originalOfRenamed(item) ?? item).system.effectiveIdentifier);
    if (!item.actor) return item.uuid;
    const sourceId = item.getFlag(SYSTEM_ID, "sourceId") ?? item._stats.compendiumSource;
    return sourceId ?? (this.#namesakeOf(item) ?? item).uuid;
  }

  #namesakeOf({ type, name }: AnyItem): AnyItem | undefined {
    return [...game.items, ...this.#packed].find((other) => other.type === type && other.name === name);
  }

  /** A creature's feature from format 2 has no identifier. If it was also renamed, only its source tells what it is. */
  #originalOfRenamed(feature: Feature): Feature | undefined {
    if (!feature.actor || feature.system.identifier || this.#namesakeOf(feature)) return undefined;
    const original = this.find(feature._stats.compendiumSource ?? "");
    return original?.is("feature") ? original : undefined;
  }

  /** The identifier of the archetype that a talent is limited to. Blank if it is open to all. */
  archetypeFor(talent: Feature): string {
    return talent.system.archetype && this.#resolve(talent.system.archetype);
  }

  /** What a creature has already, counting these of its items. */
  knownTo(actor: Actor.Implementation, items: readonly AnyItem[] = actor.items.contents): Known {
    return {
      identifiers: items.map((item) => this.identifierOf(item)),
      armorProficiencies: [...actor._source.system.armorProficiencies],
    };
  }

  /** These features and all that they grant, less what is known already. */
  grantsOf(features: readonly Feature[], known?: Known) {
    const entryOf = (item: AnyItem): Grantable & { item: AnyItem } => ({
      item,
      identifier: this.identifierOf(item),
      grants: item.is("feature") ? item.system.grants : [],
      armorProficiencies: item.is("feature") ? item.system.armorProficiencies : [],
    });
    const find = (uuid: string) => {
      const item = this.findPreferringWorld(uuid);
      return item && entryOf(item);
    };
    const { entries, armorProficiencies } = grantsOf(features.map(entryOf), find, known);
    return { items: entries.map(({ item }) => item), armorProficiencies };
  }

  /** The data of a creature's copy of an item. `gainedAt` is the level that gives it, if a level does. */
  copyOf(item: AnyItem, gainedAt: number | null, own: object): Item.CreateData {
    const identifier = this.identifierOf(item);
    const identity = item.is("feature")
      ? { system: { identifier } }
      : { flags: { [SYSTEM_ID]: item.system.ware ? {} : { sourceId: identifier } } };
    const parts = [{ folder: null, flags: { [SYSTEM_ID]: { gainedAt } } }, identity, own];
    const merge = (data: object, part: object): object => foundry.utils.mergeObject(data, part);
    return parts.reduce(merge, sourceOf(item)) as Item.CreateData;
  }
}
