import { keysOf } from "../rules/tables.ts";
import { iconOf } from "./art.ts";
import { AMMUNITION } from "./content/ammunition.ts";
import { ARCHETYPES, type ArchetypeSpec, type Modifiers } from "./content/archetypes.ts";
import { HIDES, SUITS } from "./content/armor.ts";
import { BOSS_POWERS } from "./content/boss-powers.ts";
import { DEFENSES, GIFTS, ORIGINS, TRAITS } from "./content/features.ts";
import { EQUIPMENT, GRENADES, MEDICINE } from "./content/gear.ts";
import { MAGIC } from "./content/magic.ts";
import { DRILL, MANOEUVRES } from "./content/manoeuvres.ts";
import { MELEE, NATURAL } from "./content/melee.ts";
import { MOD_POWERS, UTILITY_MODS, WARDS } from "./content/mods.ts";
import { POWERS, TRIGGERED } from "./content/powers.ts";
import { FIREARMS, HEAVY, PROJECTORS } from "./content/ranged.ts";
import { RANKS } from "./content/ranks.ts";
import { TALENT_POWERS, TALENTS } from "./content/talents/index.ts";
import { EFFECT } from "./defaults.ts";
import type { ItemSource } from "./documents.ts";
import { idOf, itemUuid } from "./ids.ts";
import { archetype, type ItemDraft } from "./item-builders.ts";

const BY_PACK = {
  armor: { ...SUITS, ...HIDES, ...WARDS, ...UTILITY_MODS },
  weapons: {
    ...MELEE,
    ...NATURAL,
    ...FIREARMS,
    ...HEAVY,
    ...PROJECTORS,
    ...POWERS,
    ...MAGIC,
    ...TALENT_POWERS,
    ...MOD_POWERS,
    ...MANOEUVRES,
    ...TRIGGERED,
    ...BOSS_POWERS,
    ...AMMUNITION,
  },
  gear: { ...GRENADES, ...MEDICINE, ...EQUIPMENT },
  features: { ...DEFENSES, ...TALENTS, ...GIFTS, ...DRILL, ...ORIGINS, ...TRAITS, ...RANKS },
};

/** Every item by its stable key. The archetypes are kept apart, since they refer to these. */
export const ITEMS = { ...BY_PACK.armor, ...BY_PACK.weapons, ...BY_PACK.gear, ...BY_PACK.features };
export type ItemKey = keyof typeof ITEMS;

export const uuidOf = (key: ItemKey) =>
  itemUuid(
    keysOf(BY_PACK).find((pack) => key in BY_PACK[pack])!,
    key,
  );

export const abilitiesOf = ([str, dex, con, int, wis, cha]: Modifiers) => ({ str, dex, con, int, wis, cha });

const archetypeOf = ({
  name,
  armor,
  features,
  origin,
  abilities,
  skills,
  kit,
  path,
  finds,
  ...described
}: ArchetypeSpec) =>
  archetype(name, {
    ...described,
    tint: "character",
    armorProficiencies: armor,
    grants: features.map(uuidOf),
    suggested: {
      abilities: abilitiesOf(abilities),
      skills,
      origin: uuidOf(origin),
      kit: keysOf(kit).map((key) => ({ uuid: uuidOf(key), quantity: kit[key] ?? 1 })),
      talents: path.map(uuidOf),
      finds: Object.entries(finds).flatMap(([level, found]) =>
        keysOf(found).map((key) => ({ uuid: uuidOf(key), quantity: found[key] ?? 1, level: Number(level) })),
      ),
    },
  });

/** The ready character has the key `vanguard`, so the archetype's item needs another. */
export const archetypeKey = (key: string) => `${key}Archetype`;

export const ARCHETYPE_ITEMS = Object.fromEntries(
  Object.entries(ARCHETYPES).map(([key, spec]) => [archetypeKey(key), archetypeOf(spec)]),
);

/** `hardToKill` is `hard-to-kill`. Worlds store these, and those of format 2 find them from the English names. */
const identifierOf = (key: string) =>
  key.replace(/Archetype$/, "").replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** A creature's copy of an item has an id of its own, from its owner's key. */
export function itemOf(key: string, { name, data, effects }: ItemDraft, owner?: string): ItemSource {
  const path = owner ? `${owner}.${key}` : key;
  const img = iconOf("items", key);
  return {
    _id: idOf(path),
    name,
    img,
    folder: null,
    ...(data.type === "feature" ? { ...data, system: { ...data.system, identifier: identifierOf(key) } } : data),
    effects: effects.map((effect, index) => ({
      ...EFFECT,
      _id: idOf(`${path}.effect.${index}`),
      name,
      img,
      ...effect,
    })),
  };
}
