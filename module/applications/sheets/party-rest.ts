import { RESTS } from "../../../src/rules/health.ts";
import { isOneOf } from "../../../src/rules/tables.ts";
import { listed, t } from "../../utils/i18n.ts";
import { Refusal } from "../../utils/notices.ts";
import { rest } from "../../damage/rest.ts";
import { SYSTEM_ID } from "../../utils/system.ts";

/** The players' characters; or, in a world where players own none, every character. */
function party(): Actor.Implementation[] {
  const characters = game.actors.filter(({ type }) => type === "character");
  const played = characters.filter(({ hasPlayerOwner }) => hasPlayerOwner);
  return played.length > 0 ? played : characters;
}

export async function restParty(): Promise<void> {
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
