/** A new character as the builder has it so far, and the data that it makes. */
import { faultsOf, startingHealth } from "../../src/rules/advancement.ts";
import { type Ability, PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { misfitOf } from "../../src/rules/mods.ts";
import { sum } from "../../src/rules/tables.ts";
import { asMoney, priceOf } from "../../src/rules/trade.ts";
import { hash } from "../../src/schema/hash.ts";
import { requireEditable } from "../inventory/handling.ts";
import { asFitted } from "../inventory/mods.ts";
import { obstacleTo } from "../inventory/prices.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { Refusal } from "../utils/notices.ts";
import { houseRules, skills } from "../utils/settings.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { gainedAt, writeGains } from "./gains.ts";
import { armorFrom, type Feature, gained, type Library } from "./library.ts";

type Character = Actor.Implementation;
type Gear = Item.Implementation;

/** It has not been built or waved through, and has no items but those of a build that was cut short. */
export const isNew = (actor: Character) =>
  actor.type === "character" &&
  actor.isOwner &&
  !actor.pack &&
  !foundry.utils.getProperty(actor._source, `flags.${SYSTEM_ID}.built`) &&
  actor.items.size === gainedAt(actor, 1).length;

export const BUILT = { flags: { [SYSTEM_ID]: { built: true } } };

export class Plan {
  archetype: Feature | undefined;
  origin: Feature | undefined;
  abilities: Record<Ability, number> = { ...PLAIN_CREATURE.abilities };
  skills = new Set<string>();
  kit = new Map<Gear, number>();
  readonly library: Library;

  constructor(library: Library) {
    this.library = library;
  }

  /** Chooses an archetype, and all that it suggests. */
  follow(archetype: Feature): void {
    const { abilities, skills: trained, origin, kit } = archetype.system.suggested;
    const origins = this.library.features("origin");
    this.archetype = archetype;
    this.origin = origins.find(({ name }) => name === this.library.find(origin)?.name) ?? this.origin ?? origins[0];
    this.abilities = { ...abilities };
    this.skills = new Set(
      skills()
        .map(({ id }) => id)
        .filter((id) => trained.has(id)),
    );
    this.kit = new Map(
      kit.flatMap(({ uuid, quantity }) => {
        const item = this.library.find(uuid);
        return item && item.system.ware ? [[item, quantity]] : [];
      }),
    );
  }

  /** Of what is too rare to be on sale, a kit may hold what the archetype suggests. A weapon or a suit is there once. */
  mostOf(item: Gear): number {
    const suggested = this.archetype?.system.suggested.kit.find(({ uuid }) => uuid === item.uuid)?.quantity ?? 0;
    return obstacleTo(item) ? suggested : item.system.isStackable ? Infinity : Math.max(1, suggested);
  }

  costOf(item: Gear): number {
    const ware = item.system.ware;
    return ware ? priceOf(ware, this.kit.get(item) ?? 0) : 0;
  }

  get money(): number {
    return asMoney(houseRules().budget - sum([...this.kit.keys()].map((item) => this.costOf(item))));
  }

  get features(): Gear[] {
    return this.library.withGrants([this.archetype, this.origin].filter((feature) => feature !== undefined));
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

  /** The first suit is worn, with each mod that fits it. */
  dataFor(actor: Character) {
    const [kit, idOf] = [new Map(this.kit), (item: Gear) => hash([actor.uuid, item.uuid])];
    const suit = [...kit.keys()].find((item) => item.is("armor"));
    const fitted = suit?.system.fitted.map(({ slot, element }) => ({ slot, element })) ?? [];
    const mods: Record<string, object> = {};
    for (const [mod, quantity] of kit) {
      if (!suit || !mod.is("mod") || misfitOf(mod.system, fitted, suit.system.suit.slots)) continue;
      mods[idOf(mod)] = asFitted(mod, fitted.push(mod.system));
      kit.set(mod, quantity - 1);
    }
    const carried = [...kit]
      .filter(([, quantity]) => quantity > 0)
      .map(([item, quantity]): [Gear, object] => [item, { quantity, ...(item === suit && { mods }) }]);
    const all = [...carried, ...this.features.map((item): [Gear, object] => [item, {}])];
    return {
      items: all.map(([item, system], index) =>
        gained(item, 1, { _id: idOf(item), sort: 100_000 * (index + 1), system }),
      ),
      system: {
        abilities: this.abilities,
        skills: [...this.skills],
        armorProficiencies: [...new Set(armorFrom(this.features))],
        health: { max: startingHealth(this.abilities.con) },
        money: asMoney(actor._source.system.money + Math.max(0, this.money)),
        worn: suit ? idOf(suit) : "",
      },
    };
  }

  /** The character that it would make, unsaved. */
  preview(actor: Character): Character {
    return new Actor.implementation({
      name: actor.name,
      type: "character",
      ...this.dataFor(actor),
    } as Actor.CreateData);
  }

  build(actor: Character): Promise<void> {
    return inQueue("items", [actor], async () => {
      requireEditable(actor, "notYours", actor.name);
      if (!isNew(actor)) throw new Refusal("builtAlready", { name: actor.name });
      if (this.faults.length > 0) throw new Refusal("unfinished", { faults: this.faults.join(" ") });
      const { items, system } = this.dataFor(actor);
      await writeGains(actor, 1, items, { system, ...BUILT });
    });
  }
}
