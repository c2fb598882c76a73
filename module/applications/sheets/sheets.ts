import { addDirectoryButton } from "../buttons.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { CharacterSheet, NpcSheet } from "./creature-sheet.ts";
import { EffectSheet } from "./effect-sheet.ts";
import { GearSheet } from "./item-sheet.ts";
import { restParty } from "./party-rest.ts";

export function registerSheets(): void {
  const { DocumentSheetConfig } = foundry.applications.apps;
  const usual = { makeDefault: true, label: "ARMOR_GRADE.Sheet.label" };
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, CharacterSheet, { ...usual, types: ["character"] });
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, NpcSheet, { ...usual, types: ["npc"] });
  DocumentSheetConfig.registerSheet(Item, SYSTEM_ID, GearSheet, usual);
  DocumentSheetConfig.registerSheet(ActiveEffect, SYSTEM_ID, EffectSheet, usual);
  const button = { label: "Sheet.restParty", icon: "fa-solid fa-campground", run: restParty, gmOnly: true };
  addDirectoryButton("renderActorDirectory", button);
}
