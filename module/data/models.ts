import { STATUSES } from "../../src/rules/statuses.ts";
import type { FittedModData, ItemData, OnHitData } from "../../src/shapes.ts";
import { ArmorModel } from "./armor.ts";
import { CardModel } from "./card.ts";
import { CharacterModel, NpcModel } from "./creature.ts";
import { FittedModModel, OnHitModel } from "./effects.ts";
import { AmmunitionModel, FeatureModel, GearModel, ModModel } from "./simple-items.ts";
import { ConsumableModel, WeaponModel } from "./weapon.ts";

type ModelsOf<Shapes> = { [Type in keyof Shapes]: abstract new (...args: never) => Shapes[Type] };

const ACTORS = { character: CharacterModel, npc: NpcModel };

const ITEMS = {
  weapon: WeaponModel,
  armor: ArmorModel,
  mod: ModModel,
  ammunition: AmmunitionModel,
  consumable: ConsumableModel,
  feature: FeatureModel,
  gear: GearModel,
} satisfies ModelsOf<ItemData>;

const EFFECTS = { mod: FittedModModel, onHit: OnHitModel } satisfies ModelsOf<{ mod: FittedModData; onHit: OnHitData }>;

declare module "fvtt-types/configuration" {
  interface DataModelConfig {
    Actor: typeof ACTORS;
    Item: typeof ITEMS;
    ActiveEffect: typeof EFFECTS;
    ChatMessage: { card: typeof CardModel };
  }
}

export function registerModels(): void {
  Object.assign(CONFIG.Actor.dataModels, ACTORS);
  Object.assign(CONFIG.Item.dataModels, ITEMS);
  Object.assign(CONFIG.ActiveEffect.dataModels, EFFECTS);
  CONFIG.ChatMessage.dataModels.card = CardModel;
  const tracked = { bar: ["health"], value: STATUSES.map((status) => `stacks.${status}`) };
  Object.assign(CONFIG.Actor, { trackableAttributes: { character: tracked, npc: tracked } });
}
