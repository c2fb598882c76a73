/** The Actor and Item compendia, as plain data. The rules journal is made from docs/rules.md, in journal.ts. */
import { AMMUNITION } from "./content/ammunition.ts";
import { HIDES, SUITS } from "./content/armor.ts";
import { BOSS_POWERS } from "./content/boss-powers.ts";
import { BOSSES, MINIONS } from "./content/bosses.ts";
import { CHARACTERS } from "./content/characters.ts";
import { CREATURES, RABBLE, SOLDIERS } from "./content/enemies.ts";
import { DEFENSES, GIFTS, ORIGINS, TRAITS } from "./content/features.ts";
import { EQUIPMENT, GRENADES, MEDICINE } from "./content/gear.ts";
import { MAGIC } from "./content/magic.ts";
import { DRILL, MANOEUVRES } from "./content/manoeuvres.ts";
import { MELEE, NATURAL } from "./content/melee.ts";
import { MOD_POWERS, UTILITY_MODS, WARDS } from "./content/mods.ts";
import { COVER, DEPLOYED, HAZARDS } from "./content/objects.ts";
import { POWERS, TRIGGERED } from "./content/powers.ts";
import { FIREARMS, HEAVY, PROJECTORS } from "./content/ranged.ts";
import { RANKS } from "./content/ranks.ts";
import { TALENT_POWERS, TALENTS } from "./content/talents/index.ts";
import { actorOf, type CreatureDraft } from "./creature-builders.ts";
import type { FolderSource, Pack } from "./documents.ts";
import { idOf } from "./ids.ts";
import { ARCHETYPE_ITEMS, itemOf } from "./items.ts";
import { type ObjectDraft, objectOf } from "./object-builders.ts";

/** A pack's folders by their stable keys, each with its name and its entries. */
type Shelves<Draft> = Record<string, [name: string, entries: Record<string, Draft>]>;

function packOf<Draft, Source>(
  type: FolderSource["type"],
  sourceOf: (key: string, draft: Draft) => Source,
  shelves: Shelves<NoInfer<Draft>>,
): Pack<Source> {
  const pack: Pack<Source> = { folders: [], documents: [] };
  for (const [shelf, [name, entries]] of Object.entries(shelves)) {
    const folder = idOf(`folder.${shelf}`);
    pack.folders.push({ _id: folder, name, type, folder: null, sorting: "a", sort: pack.folders.length });
    pack.documents.push(...Object.entries(entries).map(([key, draft]) => ({ ...sourceOf(key, draft), folder })));
  }
  return pack;
}

const placeableOf = (key: string, draft: ObjectDraft | CreatureDraft) =>
  "form" in draft ? objectOf(key, draft) : actorOf(key, draft);

export const ACTOR_PACKS = {
  characters: { folders: [], documents: Object.entries(CHARACTERS).map(([key, draft]) => actorOf(key, draft)) },
  enemies: packOf("Actor", actorOf, {
    rabble: ["Rabble", RABBLE],
    soldiers: ["Soldiers", SOLDIERS],
    creatures: ["Beasts and Machines", CREATURES],
    bosses: ["Bosses", BOSSES],
    minions: ["Minions of Bosses", MINIONS],
  }),
  objects: packOf("Actor", placeableOf, {
    cover: ["Cover", COVER],
    hazards: ["Fuel and Clouds", HAZARDS],
    deployed: ["Turrets", DEPLOYED],
  }),
};

export const ITEM_PACKS = {
  armor: packOf("Item", itemOf, {
    suits: ["Suits", SUITS],
    wards: ["Elemental Mods", WARDS],
    utility: ["Utility Mods", UTILITY_MODS],
    hides: ["Hides and Hulls", HIDES],
  }),
  weapons: packOf("Item", itemOf, {
    melee: ["Melee Weapons", MELEE],
    firearms: ["Guns and Bows", FIREARMS],
    heavy: ["Heavy Weapons", HEAVY],
    projectors: ["Elemental Weapons", PROJECTORS],
    magic: ["Magic Weapons", MAGIC],
    powers: ["Powers", POWERS],
    talentPowers: ["Powers of Talents", TALENT_POWERS],
    modPowers: ["Powers of Mods", MOD_POWERS],
    manoeuvres: ["Manoeuvres", MANOEUVRES],
    triggered: ["Triggered Powers", TRIGGERED],
    bossPowers: ["Weapons and Powers of Bosses", BOSS_POWERS],
    natural: ["Natural Weapons", NATURAL],
    ammunition: ["Ammunition", AMMUNITION],
  }),
  gear: packOf("Item", itemOf, {
    grenades: ["Grenades", GRENADES],
    medicine: ["Medicine", MEDICINE],
    equipment: ["Equipment", EQUIPMENT],
  }),
  features: packOf("Item", itemOf, {
    archetypes: ["Archetypes", { ...ARCHETYPE_ITEMS, ...GIFTS, ...DRILL }],
    defenses: ["Active Defenses", DEFENSES],
    talents: ["Talents", TALENTS],
    origins: ["Origins", ORIGINS],
    traits: ["Traits of Enemies", TRAITS],
    ranks: ["Ranks", RANKS],
  }),
};

export const ALL_ACTORS = Object.values(ACTOR_PACKS).flatMap((pack) => [...pack.documents]);
export const ALL_CREATURES = ALL_ACTORS.filter((actor) => actor.type !== "object");
export const ALL_ITEMS = Object.values(ITEM_PACKS).flatMap((pack) => pack.documents);
