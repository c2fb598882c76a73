/** What a GM's tab does about all that happened before it joined. */
import { type Card, cardOf } from "../data/card.ts";
import { t } from "../utils/i18n.ts";
import { everyCreature, findActor } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { delay, renderTemplate } from "../utils/system.ts";
import { catchUp } from "./channel.ts";
import { isWaiting, receiptsOn } from "./copies.ts";
import { accept, knowsOf, submit } from "./desk.ts";
import { keepCard, keepCreature } from "./upkeep.ts";

/** Time for other GM tabs to hand over the cards that they were about to land. */
const HANDOVER_MS = 1000;

const landingId = (cardId: string) => `land-${cardId}`;

export const landByItself = (cardId: string) =>
  accept({ id: landingId(cardId), user: game.user, order: { kind: "land", card: cardId, approval: "none" } });

const allCards = () => game.messages.contents.flatMap((message) => cardOf(message) ?? []);

const isUnattended = (card: Card) =>
  !card.message.system.hold && !knowsOf(landingId(card.id)) && card.marks.some(({ actor }) => isWaiting(card, actor));

function isBegun(card: Card): boolean {
  const targets = card.request.targets.flatMap(({ actor }) => findActor(actor) ?? []);
  return (
    targets.some((actor) => receiptsOn(card.id, actor).length > 0) && targets.some(({ uuid }) => isWaiting(card, uuid))
  );
}

async function ask(cards: readonly Card[]): Promise<void> {
  const rows = cards.map(({ message, request }) => ({ who: message.alias, title: request.title }));
  const choice = await foundry.applications.api.DialogV2.wait({
    classes: ["armor-grade"],
    window: { title: "ARMOR_GRADE.Waiting.title" },
    content: await renderTemplate("dialogs/waiting", { rows }),
    buttons: [
      { action: "apply", label: t("Waiting.apply"), icon: "fa-solid fa-check", default: true },
      { action: "dismiss", label: t("Waiting.dismiss"), icon: "fa-solid fa-xmark" },
    ],
  });
  // Closing the dialog leaves each card waiting, with its own buttons.
  if (!choice) return;
  for (const { id: card } of cards) {
    attempt(() =>
      submit(choice === "apply" ? { kind: "land", card, approval: "all" } : { kind: "hold", card, hold: "dismissed" }),
    );
  }
}

export async function survey(): Promise<void> {
  for (const actor of everyCreature()) keepCreature(actor.uuid);
  for (const { id } of allCards()) keepCard(id);
  if (!allCards().some(isUnattended)) return;

  await delay(HANDOVER_MS);
  await catchUp();
  const unattended = allCards().filter(isUnattended);
  // A hit that some of its targets already have is finished. Nothing else lands unasked.
  for (const { id } of unattended.filter(isBegun)) landByItself(id);
  const waiting = unattended.filter((card) => !isBegun(card));
  for (const { id } of waiting) attempt(() => submit({ kind: "hold", card: id, hold: "absent" }));
  if (waiting.length > 0) await ask(waiting);
}
