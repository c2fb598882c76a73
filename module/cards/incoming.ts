/**
 * Which cards a GM's tab applies unasked: one that it heard being posted, and one that is partly applied. So no edit,
 * reload or scroll of the log applies a card again.
 */
import { type Card, cardOf, findCard } from "../data/card.ts";
import { diceSettled } from "../integrations/dice-so-nice.ts";
import { scheduleIcons } from "../ledger/icons.ts";
import { isStale } from "../sync/connection.ts";
import { schedule, type Task } from "../sync/tasks.ts";
import { t } from "../utils/i18n.ts";
import { findActor } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { delay, renderTemplate, SYSTEM_ID } from "../utils/system.ts";
import { applyCard } from "./apply.ts";
import { dismiss } from "./corrections.ts";
import { pendingReason } from "./pending.ts";
import { allResults, dueTargets, isDismissed, scheduleCardResults, setPending, waitingSteps } from "./results.ts";

/** Time for another GM's tab to apply the cards that were posted just before this one opened. */
const GRACE_MS = 2000;

/** The hash of a request does not cover the targets that were added later, so those are meant only by `all`. */
function scheduleCard(id: string, first: Task["first"], which: "request" | "all" = "request"): void {
  const targetsOf = (card: Card) => (which === "all" ? card.targets : card.request.targets);
  const open = () => {
    const card = findCard(id);
    const isOpen = card && ["", "absent"].includes(card.message.system.pending) && !isDismissed(card);
    return isOpen && dueTargets(card).some((target) => targetsOf(card).includes(target)) ? card : null;
  };
  const run = async () => {
    const card = open();
    if (card) await applyCard(card, "none", targetsOf(card));
  };
  schedule(`apply-${id}-${which}`, { isNeeded: () => open() !== null, run, first });
}

/** A turn's card is applied by the GM who posts it, and a rest's by its owner. */
function isAppliedByAuthor({ request, message, targets }: Card): boolean {
  const { author } = message;
  if (request.turn) return author?.isGM ?? false;
  return (
    request.action !== null &&
    !request.check &&
    targets.every(({ actor }) => author && findActor(actor)?.testUserPermission(author, "OWNER"))
  );
}

export function watchCards(): void {
  Hooks.on("createChatMessage", (message) => {
    const card = cardOf(message);
    if (!card) return;
    attempt(async () => {
      await diceSettled(message);
      scheduleCard(card.id, isAppliedByAuthor(card) ? "other" : "lead");
      if (card.request.turn && !isStale()) scheduleCardResults(card.id, "lead");
    });
  });
  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    const card = cardOf(message);
    if (!card) return;
    if (!isStale()) scheduleCardResults(card.id, "lead");
    if (!foundry.utils.hasProperty(changed, "system.added")) return;
    const isFirst = card.request.targets.length === 0 && allResults(card).length === 0;
    const byGM = game.users.get(userId)?.isGM;
    if (byGM || isFirst) scheduleCard(card.id, byGM ? "other" : "lead", "all");
  });
}

/** Reads no more of a card than it must, since a world may have thousands. */
function mayBeUnfinished(message: ChatMessage.Implementation): boolean {
  if (!message.is("card")) return false;
  const { request, added, results } = message.system;
  const targets: unknown[] = [...(Array.isArray(request.targets) ? request.targets : []), ...added];
  return targets.some((target) => !results.some((result) => result.target === Reflect.get(Object(target), "actor")));
}

async function ask(cards: readonly Card[]): Promise<void> {
  const rows = cards.map(({ message, request }) => ({
    who: request.turn ? request.targets[0]?.name : message.alias,
    title: request.title,
  }));
  const choice = await foundry.applications.api.DialogV2.wait({
    classes: [SYSTEM_ID],
    window: { title: "ARMOR_GRADE.Waiting.title" },
    content: await renderTemplate("dialogs/waiting", { rows }),
    buttons: [
      { action: "apply", label: t("Waiting.apply"), icon: "fa-solid fa-check", default: true },
      { action: "dismiss", label: t("Waiting.dismiss"), icon: "fa-solid fa-xmark" },
    ],
  });
  // Closing the dialog leaves each card waiting, with its own buttons.
  if (!choice) return;
  for (const card of cards.flatMap(({ id }) => findCard(id) ?? [])) {
    if (dueTargets(card).length > 0) attempt(() => (choice === "apply" ? applyCard(card, "all") : dismiss(card)));
  }
}

const isUnattended = (card: Card) => !card.message.system.pending && dueTargets(card).length > 0 && !isDismissed(card);

/** What a GM's tab does about the cards that were posted before it opened. */
export async function reviewCards(): Promise<void> {
  const unfinished = game.messages.filter(mayBeUnfinished).flatMap((message) => cardOf(message) ?? []);
  for (const card of unfinished) {
    for (const actor of card.targets.flatMap((target) => findActor(target.actor) ?? [])) scheduleIcons(actor, "lead");
    scheduleCardResults(card.id, "lead");
  }
  if (!unfinished.some(isUnattended)) return;
  await delay(GRACE_MS);
  const unattended = unfinished.flatMap(({ id }) => findCard(id) ?? []).filter(isUnattended);
  const isBegun = (card: Card) => {
    const waits = card.request.targets.flatMap(({ actor }) =>
      findActor(actor) ? [waitingSteps(card, actor).length > 0] : [],
    );
    return waits.includes(true) && waits.includes(false);
  };
  for (const { id } of unattended.filter(isBegun)) scheduleCard(id, "self");
  const waiting = unattended.filter((card) => !isBegun(card));
  for (const card of waiting) attempt(() => setPending(card, pendingReason(card, "all") ?? "absent"));
  if (waiting.length > 0) await ask(waiting);
}
