import { ARMOR_CLASSES } from "../rules/armor.ts";
import { PLAIN_CREATURE, TYPE_SETS, type TypeSet } from "../rules/creature.ts";
import type { STANDARD_SKILLS } from "../rules/skills.ts";
import { stacksOf } from "../rules/statuses.ts";
import { keysOf, tableOf } from "../rules/tables.ts";
import type { CreatureData } from "../schema/documents.ts";
import { namedChange } from "../schema/effect-changes.ts";
import { fittedMod } from "../schema/fitted-mod.ts";
import { type Art, iconOf, type Tint } from "./art.ts";
import type { Modifiers } from "./content/archetypes.ts";
import { PROTOTYPE_ONLY, TOKEN } from "./defaults.ts";
import type { ActorSource, ItemSource } from "./documents.ts";
import { idOf } from "./ids.ts";
import { paragraph } from "./item-builders.ts";
import { abilitiesOf, ARCHETYPE_ITEMS, type ItemKey, itemOf, ITEMS, uuidOf } from "./items.ts";

type Stated =
  | "boss"
  | "merchant"
  | "proficiency"
  | "attacks"
  | "speed"
  | "toughness"
  | "level"
  | "money"
  | "flammability"
  | "armorProficiencies";

export interface CreatureSpec extends Partial<Pick<CreatureData, Stated | TypeSet>> {
  glyph: string;
  tint?: Tint;
  health: number;
  abilities: Modifiers;
  skills?: (keyof typeof STANDARD_SKILLS)[];
  /** The worn suit, then the mods fitted to it. */
  wears?: [suit: ItemKey, ...mods: ItemKey[]];
  /** The items that it has one of. */
  has: ItemKey[];
  /** Ammunition and consumables, with their quantities. */
  stock?: Partial<Record<ItemKey, number>>;
  /** The token's width in squares. */
  size?: number;
  looks: string;
  notes: string;
}

/** A creature without its id and its portrait, which `actorOf` makes from its key. */
export interface CreatureDraft extends CreatureSpec {
  name: string;
  type: ActorSource["type"];
  art: Art;
  /** The key of its archetype's item. */
  archetype?: string;
}

export const enemy = (name: string, spec: CreatureSpec): CreatureDraft => ({
  ...spec,
  name,
  type: "npc",
  art: { glyph: spec.glyph, tint: spec.tint ?? "npc" },
});

/** From CONST.TOKEN_DISPOSITIONS and CONST.TOKEN_DISPLAY_MODES. */
const DISPOSITION = { friendly: 1, hostile: -1 };
const SHOWN = { hover: 30, owner: 40, always: 50 };

function suitOf(owner: string, [key, ...mods]: [ItemKey, ...ItemKey[]]): ItemSource {
  const suit = itemOf(key, ITEMS[key], owner);
  if (suit.type !== "armor") throw new Error(`${owner} wears ${key}, which is not a suit.`);
  const fitted = mods.map((modKey, order) => {
    const mod = itemOf(modKey, ITEMS[modKey]);
    if (mod.type !== "mod") throw new Error(`The suit of ${owner} holds ${modKey}, which is not a mod.`);
    const effects = mod.effects.map((effect) => ({ ...effect, changes: effect.changes.map(namedChange) }));
    return [idOf(`${owner}.${key}.${modKey}`), fittedMod({ ...mod, effects }, order)];
  });
  return { ...suit, system: { ...suit.system, mods: Object.fromEntries(fitted) } };
}

/** A power names the compendium entry that it is a copy of, so that no feature grants it a second time. */
function ownedOf(owner: string, key: ItemKey): ItemSource {
  const item = itemOf(key, ITEMS[key], owner);
  const isPower = item.type === "weapon" && item.system.kind === "power";
  return isPower ? { ...item, flags: { "armor-grade": { sourceId: uuidOf(key) } } } : item;
}

function stockOf(owner: string, key: ItemKey, quantity: number | undefined): ItemSource {
  const item = itemOf(key, ITEMS[key], owner);
  return Object.assign(item, { system: { ...item.system, quantity } });
}

function systemOf(draft: CreatureDraft, worn: string): CreatureData {
  return {
    abilities: abilitiesOf(draft.abilities),
    proficiency: draft.proficiency ?? 2,
    speed: draft.speed ?? 30,
    toughness: draft.toughness ?? 0,
    level: draft.level ?? 1,
    money: draft.money ?? 0,
    health: { value: draft.health, max: draft.health, necrotic: 0, mended: 0 },
    stacks: stacksOf(),
    flammability: draft.flammability ?? "resistant",
    attacks: draft.attacks ?? 1,
    boss: draft.boss ?? false,
    ally: false,
    merchant: draft.merchant ?? { sells: false, markup: 0 },
    leastFlammability: [],
    advantage: [],
    disadvantage: [],
    extraDamage: [],
    armorProficiencies: draft.armorProficiencies ?? ARMOR_CLASSES,
    skills: draft.skills ?? [],
    worn,
    bonuses: PLAIN_CREATURE.bonuses,
    ...tableOf(TYPE_SETS, (set) => draft[set] ?? []),
    conditionImmunities: [],
    appearance: paragraph(draft.looks),
    notes: paragraph(draft.notes),
  };
}

/** What a creature's prototype token and its placed tokens both have. */
export function tokenOf(key: string, { name, type, size = 1 }: CreatureDraft) {
  const played = type === "character";
  return {
    ...TOKEN,
    name,
    actorLink: played,
    disposition: played ? DISPOSITION.friendly : DISPOSITION.hostile,
    displayName: SHOWN.hover,
    displayBars: played ? SHOWN.always : SHOWN.owner,
    bar1: { attribute: "health" },
    texture: { ...TOKEN.texture, src: iconOf("creatures", key) },
    width: size,
    height: size,
    lockRotation: true,
    sight: { ...TOKEN.sight, enabled: played },
  };
}

export function actorOf(key: string, draft: CreatureDraft): ActorSource {
  const { name, type, archetype, wears, has, stock = {} } = draft;
  const img = iconOf("creatures", key);
  const suit = wears && suitOf(key, wears);
  const owned = has.map((item) => ownedOf(key, item));
  const stocked = keysOf(stock).map((item) => stockOf(key, item, stock[item]));
  return {
    _id: idOf(key),
    name,
    type,
    img,
    folder: null,
    system: systemOf(draft, suit?._id ?? ""),
    items: [
      ...(suit ? [suit] : []),
      ...(archetype
        ? [...stocked, itemOf(archetype, ARCHETYPE_ITEMS[archetype]!, key), ...owned]
        : [...owned, ...stocked]),
    ],
    effects: [],
    prototypeToken: { ...tokenOf(key, draft), ...PROTOTYPE_ONLY },
  };
}
