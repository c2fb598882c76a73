import { RESTS } from "../../../src/rules/health.ts";
import { isOneOf } from "../../../src/rules/tables.ts";
import { rest } from "../../damage/rest.ts";
import { ITEM_TYPES } from "../../data/models.ts";
import { addDirectoryButton } from "../../utils/buttons.ts";
import { listed, t } from "../../utils/i18n.ts";
import { party } from "../../utils/lookup.ts";
import { attempt, Refusal } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { CharacterSheet, NpcSheet } from "./creature-sheet.ts";
import { EffectSheet } from "./effect-sheet.ts";
import { GearSheet } from "./item-sheet.ts";

async function restParty(): Promise<void> {
  const names = party().map(({ name }) => name);
  if (names.length === 0) throw new Refusal("noParty");
  const length: unknown = await foundry.applications.api.DialogV2.wait({
    classes: [SYSTEM_ID],
    position: { width: 400 },
    window: { title: t("Sheet.restParty") },
    content: foundry.utils.escapeHTML(t("Sheet.restQuestion", { names: listed(names) })),
    buttons: RESTS.map((action) => ({ action, label: t(`Recovery.${action}`) })),
  });
  if (isOneOf(RESTS, length)) await rest(party(), length);
}

export function registerSheets(): void {
  const { DocumentSheetConfig } = foundry.applications.apps;
  const usual = { makeDefault: true, label: "ARMOR_GRADE.Sheet.label" };
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, CharacterSheet, { ...usual, types: ["character"] });
  DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, NpcSheet, { ...usual, types: ["npc"] });
  DocumentSheetConfig.registerSheet(Item, SYSTEM_ID, GearSheet, { ...usual, types: [...ITEM_TYPES] });
  DocumentSheetConfig.registerSheet(ActiveEffect, SYSTEM_ID, EffectSheet, { ...usual, types: ["base", "onHit"] });
  // A token's sheet can outlive it, and would then fail at every edit.
  Hooks.on("deleteToken", ({ actorLink, actor }) => {
    const documents = actor && !actorLink ? [actor, ...actor.items, ...actor.allApplicableEffects()] : [];
    for (const app of documents.flatMap(({ apps }) => Object.values(apps))) attempt(() => app.close());
  });
  const button = { label: "Sheet.restParty", icon: "fa-solid fa-campground", run: restParty, gmOnly: true };
  addDirectoryButton("renderActorDirectory", button);
}
