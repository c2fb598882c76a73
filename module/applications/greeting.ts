import { ADVENTURE, STARTER_CHARACTERS, STARTER_ENEMIES } from "../../src/packs/starters.ts";
import { t } from "../utils/i18n.ts";
import { notify } from "../utils/notices.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";

async function bringInStarters(enemies: readonly string[]): Promise<void> {
  const uuids = [
    ...STARTER_CHARACTERS.map((id) => `Compendium.${SYSTEM_ID}.characters.Actor.${id}`),
    ...enemies.map((id) => `Compendium.${SYSTEM_ID}.enemies.Actor.${id}`),
  ];
  const starters: unknown[] = await Promise.all(uuids.map((uuid) => fromUuid(uuid)));
  const missing = starters
    .filter((actor) => actor instanceof Actor.implementation)
    .filter(({ id }) => !game.actors.has(id ?? ""));
  const sources = missing.map((actor) => game.actors.fromCompendium(actor, { keepId: true }));
  await Actor.implementation.createDocuments(sources, { keepId: true });
  notify("info", t("Greeting.done", { count: sources.length }));
}

/** Core asks before an import overwrites anything. */
async function bringInAdventure(): Promise<void> {
  const adventure: unknown = await game.packs.get(`${SYSTEM_ID}.adventure`)?.getDocument(ADVENTURE.id);
  if (adventure instanceof Adventure) await adventure.import();
  await bringInStarters([]);
  await game.scenes.get(ADVENTURE.firstScene)?.activate();
  await game.journal.get(ADVENTURE.journal)?.sheet?.render(true);
}

/** A new world greets its GM, once. */
export async function greet(): Promise<void> {
  if (!game.user.isGM || game.settings.get(SYSTEM_ID, "greeted")) return;
  await game.settings.set(SYSTEM_ID, "greeted", true);
  const choice = await foundry.applications.api.DialogV2.wait({
    classes: [SYSTEM_ID],
    window: { title: "ARMOR_GRADE.Greeting.title" },
    position: { width: 600 },
    content: await renderTemplate("dialogs/greeting", {}),
    buttons: [
      { action: "adventure", label: t("Greeting.adventure"), icon: "fa-solid fa-map" },
      { action: "import", label: t("Greeting.import"), icon: "fa-solid fa-users", default: true },
      { action: "skip", label: t("Greeting.skip") },
    ],
  });
  if (choice === "import") await bringInStarters(STARTER_ENEMIES);
  if (choice === "adventure") await bringInAdventure();
}
