import { CreatureActor } from "./actor.ts";
import { CreatureCombatant } from "./combatant.ts";
import { GameEffect } from "./effect.ts";
import { GearItem } from "./item.ts";
import { CardMessage } from "./message.ts";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface DocumentClassConfig {
    Actor: typeof CreatureActor;
    Item: typeof GearItem;
    ActiveEffect: typeof GameEffect;
    ChatMessage: typeof CardMessage;
    Combatant: typeof CreatureCombatant;
  }
  interface ConfiguredActor<SubType extends Actor.SubType> {
    document: CreatureActor<SubType>;
  }
  interface ConfiguredItem<SubType extends Item.SubType> {
    document: GearItem<SubType>;
  }
  interface ConfiguredActiveEffect<SubType extends ActiveEffect.SubType> {
    document: GameEffect<SubType>;
  }
  interface ConfiguredChatMessage<SubType extends ChatMessage.SubType> {
    document: CardMessage<SubType>;
  }
  interface SystemConfig {
    Actor: { discriminate: "all"; base: "ignore"; moduleSubtype: "ignore" };
    Item: { discriminate: "all"; base: "ignore"; moduleSubtype: "ignore" };
  }
}

export function registerDocuments(): void {
  CONFIG.Actor.documentClass = CreatureActor;
  CONFIG.Item.documentClass = GearItem;
  CONFIG.ActiveEffect.documentClass = GameEffect;
  CONFIG.ChatMessage.documentClass = CardMessage;
  CONFIG.Combatant.documentClass = CreatureCombatant;
  CONFIG.Combat.initiative.formula = "1d20 + @abilities.dex";
}
