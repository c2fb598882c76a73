import { iconOf } from "./art.ts";
import { AMMUNITION } from "./content/ammunition.ts";
import { HIDES, SUITS } from "./content/armor.ts";
import { DEFENSES, ORIGINS, TALENTS } from "./content/features.ts";
import { EQUIPMENT, GRENADES, MEDICINE } from "./content/gear.ts";
import { MELEE, NATURAL } from "./content/melee.ts";
import { UTILITY_MODS, WARDS } from "./content/mods.ts";
import { POWERS } from "./content/powers.ts";
import { FIREARMS, HEAVY, PROJECTORS } from "./content/ranged.ts";
import type { ItemSource } from "./documents.ts";
import { idOf } from "./ids.ts";
import type { ItemDraft } from "./item-builders.ts";

/** Every item, by its stable key. */
export const ITEMS = {
  ...SUITS,
  ...HIDES,
  ...WARDS,
  ...UTILITY_MODS,
  ...MELEE,
  ...NATURAL,
  ...FIREARMS,
  ...HEAVY,
  ...PROJECTORS,
  ...POWERS,
  ...AMMUNITION,
  ...GRENADES,
  ...MEDICINE,
  ...EQUIPMENT,
  ...DEFENSES,
  ...TALENTS,
  ...ORIGINS,
};
export type ItemKey = keyof typeof ITEMS;

/** A creature's copy of an item has an id of its own, from its owner's key. */
export function itemOf(key: string, { name, data, effects }: ItemDraft, owner?: string): ItemSource {
  const path = owner ? `${owner}.${key}` : key;
  const img = iconOf("items", key);
  return {
    _id: idOf(path),
    name,
    img,
    folder: null,
    ...data,
    effects: effects.map((effect, index) => ({ _id: idOf(`${path}.effect.${index}`), name, img, ...effect })),
  };
}
