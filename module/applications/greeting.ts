import { STARTER_CHARACTERS, STARTER_ENEMIES } from "../../src/packs/starters.ts";
import { t } from "../utils/i18n.ts";
import { notify } from "../utils/notices.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";

async function bringInStarters(): Promise<void> {
  const uuids = [
    ...STARTER_CHARACTERS.map((id) => `Compendium.${SYSTEM_ID}.characters.Actor.${id}`),
    ...STARTER_ENEMIES.map((id) => `Compendium.${SYSTEM_ID}.enemies.Actor.${id}`),
  ];
  const starters: unknown[] = await Promise.all(uuids.map((uuid) => fromUuid(uuid)));
  const missing = starters
    .filter((actor) => actor instanceof Actor.implementation)
    .filter(({ id }) => !game.actors.has(id ?? ""));
  const sources = missing.map((actor) => game.actors.fromCompendium(actor, { keepId: true }));
  await Actor.implementation.createDocuments(sources, { keepId: true });
  notify("info", t("Greeting.done", { count: sources.length }));
}

/** A new world greets its GM, once. */
export async function greet(): Promise<void> {
  if (!game.user.isGM || game.settings.get(SYSTEM_ID, "greeted")) return;
  await game.settings.set(SYSTEM_ID, "greeted", true);
  const choice = await foundry.applications.api.DialogV2.wait({
    classes: [SYSTEM_ID],
    window: { title: "ARMOR_GRADE.Greeting.title" },
    position: { width: 480 },
    content: await renderTemplate("dialogs/greeting", {}),
    buttons: [
      { action: "import", label: t("Greeting.import"), icon: "fa-solid fa-users", default: true },
      { action: "skip", label: t("Greeting.skip") },
    ],
  });
  if (choice === "import") await bringInStarters();
}
