/** A new character as the builder has it so far, and the data that it makes. */
import { faultsOf, startingHealth } from "../../src/rules/advancement.ts";
import { type Ability, PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { misfitOf } from "../../src/rules/mods.ts";
import { sum } from "../../src/rules/tables.ts";
import { asMoney, priceOf } from "../../src/rules/trade.ts";
import { asFitted } from "../data/items/fitted.ts";
import { requireEditable } from "../inventory/handling.ts";
import { obstacleTo } from "../inventory/prices.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { Refusal } from "../utils/notices.ts";
import { houseRules, skills } from "../utils/settings.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { BUILT, isBuilt, mayBuild } from "./built.ts";
import { itemsOfGain, writeGain } from "./gains.ts";
import type { Feature, Library } from "./library.ts";
import { manoeuvresIn } from "./manoeuvres.ts";
import type { Chosen } from "./offers.ts";
import { planLevels } from "./planned-levels.ts";
import { hasSecondAttack, levelOf } from "./records.ts";

type Character = Actor.Implementation;
type Gear = Item.Implementation;

/** An item that the build copies, with the level that gives it and the fields in which the copy differs. */
interface Entry {
  item: Gear;
  level?: number;
  system?: object;
}

export class Plan {
  archetype: Feature | undefined;
  origin: Feature | undefined;
  abilities: Record<Ability, number> = { ...PLAIN_CREATURE.abilities };
  skills = new Set<string>();
  kit = new Map<Gear, number>();
  /** The choices of each level after the first. */
  chosen: Record<number, Chosen> = {};
  level: number;
  /** Whether the character is given the gear that its archetype has found by that level. Only a GM's is. */
  takesFinds = game.user.isGM;
  readonly actor: Character;
  readonly library: Library;

  constructor(actor: Character, library: Library) {
    this.actor = actor;
    this.library = library;
    this.level = levelOf(actor);
  }

  /** Chooses an archetype, and all that it suggests. */
  follow(archetype: Feature): void {
    const { abilities, skills: trained, origin, kit } = archetype.system.suggested;
    const origins = this.library.features("origin");
    const suggestedOrigin = this.library.findPreferringWorld(origin);
    this.archetype = archetype;
    this.chosen = {};
    this.origin = origins.find((each) => each === suggestedOrigin) ?? this.origin ?? origins[0];
    this.abilities = { ...abilities };
    this.skills = new Set(
      skills()
        .map(({ id }) => id)
        .filter((id) => trained.has(id)),
    );
    this.kit = this.#gearOf(kit);
  }

  /** Lines of a list of gear, with those of one item added up. An item that is gone is left out. */
  #gearOf(lines: readonly { uuid: string; quantity: number }[]): Map<Gear, number> {
    const gear = new Map<Gear, number>();
    for (const { uuid, quantity } of lines) {
      const item = this.library.find(uuid);
      if (item?.system.ware) gear.set(item, (gear.get(item) ?? 0) + quantity);
    }
    return gear;
  }

  /** What the archetype has found by the planned level, the earliest first. */
  get finds(): Map<Gear, number> {
    const found = this.archetype?.system.suggested.finds.filter(({ level }) => level <= this.level) ?? [];
    return this.#gearOf(found.toSorted((one, other) => one.level - other.level));
  }

  /** The most of an item that the kit may hold. Gear that is not on sale is limited to what the archetype suggests. */
  mostOf(item: Gear): number {
    const suggested = this.archetype?.system.suggested.kit.find(({ uuid }) => uuid === item.uuid)?.quantity ?? 0;
    if (obstacleTo(item)) return suggested;
    return item.system.isStackable ? Infinity : Math.max(1, suggested);
  }

  costOf(item: Gear): number {
    const ware = item.system.ware;
    return ware ? priceOf(ware, this.kit.get(item) ?? 0) : 0;
  }

  get money(): number {
    return asMoney(houseRules().budget - sum([...this.kit.keys()].map((item) => this.costOf(item))));
  }

  /** What the character was given before it was built. It keeps these. */
  get #kept(): Gear[] {
    const replaced = itemsOfGain(this.actor, 1);
    return this.actor.items.filter((item) => !replaced.includes(item));
  }

  /** The features and powers of the first level, each later level, and the fields after them all. */
  get gains() {
    const { actor, library, abilities } = this;
    const { identifiers } = library.knownTo(actor, this.#kept);
    const features = [this.archetype, this.origin, manoeuvresIn(library)].filter((feature) => feature !== undefined);
    const kept = this.#kept.flatMap((item) => (item.is("feature") ? [...item.system.armorProficiencies] : []));
    const { items, armorProficiencies: gained } = library.grantsOf(features, { identifiers, armorProficiencies: kept });
    const armorProficiencies = [...new Set([...kept, ...gained])];
    const { level, proficiency } = PLAIN_CREATURE;
    const { attacks } = actor._source.system;
    const health = { max: startingHealth(abilities.con) };
    const start = {
      fields: { level, proficiency, attacks, abilities, armorProficiencies, health, skills: [...this.skills] },
      identifiers: [...identifiers, ...items.map((item) => library.identifierOf(item))],
      hasSecondAttack: hasSecondAttack(actor, [...this.#kept, ...items]),
    };
    return { first: items, ...planLevels(start, this.level, this.chosen, library) };
  }

  /** Sentences that say what must change. */
  get faults(): string[] {
    const faults = faultsOf(
      { abilities: this.abilities, skills: this.skills.size, money: this.money },
      skills().length,
    );
    return [...(this.archetype ? [] : ["archetype" as const]), ...faults].map((fault) =>
      t(`Builder.Fault.${fault}`, { over: -this.money }),
    );
  }

  /** The character's items and fields, but for money. It wears the last suit found, or else the kit's first. */
  #data() {
    const kit = new Map(this.kit);
    const { first, levels, fields } = this.gains;
    const suitId = foundry.utils.randomID();
    const finds = this.takesFinds ? [...this.finds] : [];
    for (const [item, quantity] of finds) kit.set(item, (kit.get(item) ?? 0) + quantity);
    const suit = [...finds.map(([item]) => item).reverse(), ...kit.keys()].find((item) => item.is("armor"));
    const fitted = suit?.system.fitted.map(({ slot, element }) => ({ slot, element })) ?? [];
    const mods: Record<string, object> = {};
    for (const [mod, quantity] of kit) {
      if (!suit || !mod.is("mod") || misfitOf(mod.system, fitted, suit.system.suit.slots)) continue;
      mods[foundry.utils.randomID()] = asFitted(mod, fitted.push(mod.system));
      kit.set(mod, quantity - 1);
    }
    const carried = [...kit]
      .filter(([, quantity]) => quantity > 0)
      .map(([item, quantity]): Entry => ({ item, system: { quantity, ...(item === suit && { mods }) } }));
    const learnt = first.map((item): Entry => ({ item }));
    const later = levels.flatMap(({ level, items }) => items.map((item): Entry => ({ item, level })));
    // The archetype comes first, since `writeGain` replaces the first item's id and the suit must keep its own.
    const all = [...learnt.slice(0, 1), ...carried, ...learnt.slice(1), ...later];
    const copyOf = ({ item, level = 1, system = {} }: Entry, index: number) =>
      this.library.copyOf(item, level, {
        _id: item === suit ? suitId : foundry.utils.randomID(),
        sort: 100_000 * (index + 1),
        system,
      });
    return {
      items: all.map(copyOf),
      system: {
        ...fields,
        level: Math.max(fields.level, this.level),
        worn: suit ? suitId : this.actor.system.worn,
      },
      records: Object.fromEntries(levels.map(({ level, record }) => [level, record])),
    };
  }

  /** The character that the plan would make, unsaved. */
  preview(): Character {
    const { items, system } = this.#data();
    return new Actor.implementation({
      name: this.actor.name,
      type: "character",
      items: [...this.#kept.map((item) => item.toObject()), ...items],
      system: { ...system, money: this.money, health: { value: system.health.max, max: system.health.max } },
    } as Actor.CreateData);
  }

  build(): Promise<void> {
    const { actor } = this;
    return inQueue("items", [actor], async () => {
      requireEditable(actor, "notYours", actor.name);
      if (isBuilt(actor)) throw new Refusal("builtMeanwhile", { name: actor.name });
      if (!mayBuild(actor)) throw new Refusal("builtAlready", { name: actor.name });
      if (this.faults.length > 0) throw new Refusal("unfinished", { faults: this.faults.join(" ") });
      const { items, system, records } = this.#data();
      const changes = { level: 1, system, flags: { ...BUILT.flags[SYSTEM_ID], levels: records }, money: this.money };
      if (!(await writeGain(actor, items, changes))) throw new Refusal("builtMeanwhile", { name: actor.name });
    });
  }
}
