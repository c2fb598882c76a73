import { STATUSES } from "../../src/rules/statuses.ts";
import type { FittedModData, ItemData, OnHitData } from "../../src/shapes.ts";
import { ArmorModel } from "./armor.ts";
import { CardModel } from "./card.ts";
import { CharacterModel, NpcModel } from "./creature.ts";
import { FittedModModel, OnHitModel } from "./effects.ts";
import { AmmunitionModel, FeatureModel, GearModel, ModModel } from "./simple-items.ts";
import { ConsumableModel, WeaponModel } from "./weapon.ts";

declare module "fvtt-types/configuration" {
  interface DataModelConfig {
    Actor: { character: typeof CharacterModel; npc: typeof NpcModel };
    Item: {
      weapon: typeof WeaponModel;
      armor: typeof ArmorModel;
      mod: typeof ModModel;
      ammunition: typeof AmmunitionModel;
      consumable: typeof ConsumableModel;
      feature: typeof FeatureModel;
      gear: typeof GearModel;
    };
    ActiveEffect: { mod: typeof FittedModModel; onHit: typeof OnHitModel };
    ChatMessage: { card: typeof CardModel };
  }
}

/** The compiler holds each model to the shape that compendia and spreadsheets are written in. */
type ModelsOf<Shapes> = { [Type in keyof Shapes]: abstract new (...args: never) => Shapes[Type] };

export function registerModels(): void {
  Object.assign(CONFIG.Actor.dataModels, { character: CharacterModel, npc: NpcModel });
  Object.assign(CONFIG.Item.dataModels, {
    weapon: WeaponModel,
    armor: ArmorModel,
    mod: ModModel,
    ammunition: AmmunitionModel,
    consumable: ConsumableModel,
    feature: FeatureModel,
    gear: GearModel,
  } satisfies ModelsOf<ItemData>);
  Object.assign(CONFIG.ActiveEffect.dataModels, {
    mod: FittedModModel,
    onHit: OnHitModel,
  } satisfies ModelsOf<{ mod: FittedModData; onHit: OnHitData }>);
  CONFIG.ChatMessage.dataModels.card = CardModel;
  const tracked = { bar: ["health"], value: STATUSES.map((status) => `stacks.${status}`) };
  Object.assign(CONFIG.Actor, { trackableAttributes: { character: tracked, npc: tracked } });
}
