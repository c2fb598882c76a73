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
import { gainedAt, unfinishedGain, writeGain } from "./gains.ts";
import type { Feature, Library } from "./library.ts";

type Character = Actor.Implementation;
type Gear = Item.Implementation;

/** The builder has made this character, or is finishing it, or was skipped. */
const isBuilt = (actor: Character) => Boolean(actor.getFlag(SYSTEM_ID, "built") || unfinishedGain(actor));

/** Whether this user is offered the builder. In format 2 a build that was cut short left items, which do not count. */
export function isNew(actor: Character): boolean {
  if (actor.type !== "character" || !actor.isOwner || actor.pack) return false;
  return !isBuilt(actor) && actor.items.size === gainedAt(actor, 1).length;
}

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
    const suggestedOrigin = this.library.findPreferringWorld(origin);
    this.archetype = archetype;
    this.origin = origins.find((each) => each === suggestedOrigin) ?? this.origin ?? origins[0];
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

  /** The archetype and the origin, with all that they grant. */
  get granted() {
    return this.library.grantsOf([this.archetype, this.origin].filter((feature) => feature !== undefined));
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

  /** The character's items and fields, but for money. The first suit is worn, with each mod that fits it. */
  #data() {
    const kit = new Map(this.kit);
    const granted = this.granted;
    const suitId = foundry.utils.randomID();
    const suit = [...kit.keys()].find((item) => item.is("armor"));
    const fitted = suit?.system.fitted.map(({ slot, element }) => ({ slot, element })) ?? [];
    const mods: Record<string, object> = {};
    for (const [mod, quantity] of kit) {
      if (!suit || !mod.is("mod") || misfitOf(mod.system, fitted, suit.system.suit.slots)) continue;
      mods[foundry.utils.randomID()] = asFitted(mod, fitted.push(mod.system));
      kit.set(mod, quantity - 1);
    }
    const carried = [...kit]
      .filter(([, quantity]) => quantity > 0)
      .map(([item, quantity]): [Gear, object] => [item, { quantity, ...(item === suit && { mods }) }]);
    const learnt = granted.items.map((item): [Gear, object] => [item, {}]);
    // The archetype comes first, since `writeGain` replaces the first item's id and the suit must keep its own.
    const all = [...learnt.slice(0, 1), ...carried, ...learnt.slice(1)];
    const copyOf = ([item, system]: [Gear, object], index: number) =>
      this.library.copyOf(item, 1, {
        _id: item === suit ? suitId : foundry.utils.randomID(),
        sort: 100_000 * (index + 1),
        system,
      });
    return {
      items: all.map(copyOf),
      system: {
        abilities: this.abilities,
        skills: [...this.skills],
        armorProficiencies: granted.armorProficiencies,
        health: { max: startingHealth(this.abilities.con) },
        worn: suit ? suitId : "",
      },
    };
  }

  /** The character that the plan would make, unsaved. */
  preview(actor: Character): Character {
    return new Actor.implementation({
      name: actor.name,
      type: "character",
      ...this.#data(),
    } as Actor.CreateData);
  }

  build(actor: Character): Promise<void> {
    return inQueue("items", [actor], async () => {
      requireEditable(actor, "notYours", actor.name);
      if (isBuilt(actor)) throw new Refusal("builtMeanwhile", { name: actor.name });
      if (!isNew(actor)) throw new Refusal("builtAlready", { name: actor.name });
      if (this.faults.length > 0) throw new Refusal("unfinished", { faults: this.faults.join(" ") });
      const { items, system } = this.#data();
      const changes = { level: 1, system, flags: BUILT.flags[SYSTEM_ID], money: this.money };
      if (!(await writeGain(actor, items, changes))) throw new Refusal("builtMeanwhile", { name: actor.name });
    });
  }
}
