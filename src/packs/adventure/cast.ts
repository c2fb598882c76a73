/** The adventure's creatures: the compendium's enemies, and a few of its own. */
import { BOSSES } from "../content/bosses.ts";
import { CREATURES, RABBLE, SOLDIERS } from "../content/enemies.ts";
import { actorOf, type CreatureDraft } from "../creature-builders.ts";
import type { ActorSource, ItemSource } from "../documents.ts";
import { paragraph } from "../item-builders.ts";
import { TRADER } from "./scenes.ts";

/** Each fights as the compendium's enemy of its key does. Their suits, as loot, would make a character untouchable. */
const GUARDS = {
  enforcer: { ...SOLDIERS.enforcer, name: "Pump Guard" },
  bulwark: { ...SOLDIERS.bulwark, name: "Pump Foreman" },
};

const OWN = { ...GUARDS, trader: TRADER };

export const DRAFTS: Record<string, CreatureDraft> = { ...RABBLE, ...SOLDIERS, ...CREATURES, ...BOSSES, ...OWN };

/** Whether a creature is in no compendium. */
export const isOwn = (key: string) => key in OWN;

/** A suit with no price is not loot. */
function boltedOn(item: ItemSource): ItemSource {
  if (item.type !== "armor") return item;
  const description = paragraph("Boiler plate, riveted shut around its wearer. It comes off only as scrap.");
  return { ...item, name: "Bolted-On Plate", system: { ...item.system, price: 0, description } };
}

export function castMemberOf(key: string): ActorSource {
  const actor = actorOf(key, DRAFTS[key]!);
  return key in GUARDS ? { ...actor, items: actor.items.map(boltedOn) } : actor;
}
