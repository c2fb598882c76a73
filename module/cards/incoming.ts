/**
 * Decides which cards a GM's tab applies automatically: those created while the tab is open, and those left partly
 * applied. So editing a card, reloading or scrolling the log never applies a card again.
 */
import { giversOf } from "../../src/cards/kinds/transfer.ts";
import { isPlacingId } from "../../src/cards/placings.ts";
import type { Entry } from "../../src/ledger/entries.ts";
import { type Card, cardOf, findCard, isKind } from "../data/card.ts";
import { arrivalOf, findTransfer, noteTransfer, openTransfers } from "../data/transfers.ts";
import { diceSettled } from "../integrations/dice-so-nice.ts";
import { onEntries } from "../ledger/hooks.ts";
import { scheduleIcons } from "../ledger/icons.ts";
import { ledgerOf } from "../ledger/read.ts";
import { isStale } from "../sync/connection.ts";
import { schedule, type Task } from "../sync/tasks.ts";
import { listed, say, t } from "../utils/i18n.ts";
import { findActor } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { delay, renderTemplate, SYSTEM_ID } from "../utils/system.ts";
import { applyCard } from "./apply.ts";
import { dismiss } from "./corrections.ts";
import { scheduleRecount } from "./merchant.ts";
import { awaitsAnyGM, mustFinish, pendingReason } from "./pending.ts";
import { scheduleRemoval } from "./placing.ts";
import { allResults, isDismissed, isDue, isPartlyApplied, scheduleCardResults, setPending } from "./results.ts";

/** Time for another GM's tab to apply the cards that were posted just before this one opened. */
const GRACE_MS = 2000;

/** Whether this tab may apply a card. A player's tab applies only that player's transfers, among actors they own. */
export function mayApply(card: Card): boolean {
  if (game.user.isGM) return true;
  if (!isKind(card, "transfer") || !card.message.isAuthor) return false;
  // If a GM is online, the GM's tab applies transfers between creatures, so that they are made in order.
  return (
    card.targets.every(({ actor }) => findActor(actor)?.isOwner) && (card.targets.length === 1 || !game.users.activeGM)
  );
}

/**
 * Schedules applying a card. Targets added after posting are not covered by the hash that detects edits, so they are
 * included only if `which` is "all".
 */
function scheduleCard(id: string, first: Task["first"], which: "first" | "all" | "rest" | "placings" = "first"): void {
  const targetsOf = (card: Card) => (which === "placings" ? [] : which === "all" ? card.targets : card.firstTargets);
  const open = () => {
    const card = findCard(id);
    if (!card || !mayApply(card) || isDismissed(card)) return null;
    return (awaitsAnyGM(card) || mustFinish(card)) && isDue(card, targetsOf(card)) ? card : null;
  };
  const run = async () => {
    const card = open();
    if (card) await applyCard(card, "none", targetsOf(card));
  };
  // A transfer and a placing each take several writes, so one that gets no answer would leave them half made.
  const retries = findTransfer(id) !== null || Boolean(findCard(id)?.placings.length);
  schedule(`apply-${id}-${which}`, { isNeeded: () => open() !== null, run, first, retries });
}

/** Whether the author's tab applies a card at once. A GM's tab then acts only if the card is still unapplied later. */
export function isAppliedByAuthor(card: Card): boolean {
  const { kind, message, targets } = card;
  const { author } = message;
  const ownsAll = () => targets.every(({ actor }) => author && findActor(actor)?.testUserPermission(author, "OWNER"));
  if (isKind(card, "transfer")) return targets.length === 1 && ownsAll();
  return kind.appliedBy === "gm" ? author?.isGM === true : kind.appliedBy === "owner" && ownsAll();
}

/** Call on any write that a transfer makes. If the transfer is unfinished a few seconds later, this tab finishes it. */
export function finishSoon(cardId: string | undefined): void {
  const card = findTransfer(cardId);
  noteTransfer(card?.message);
  if (card) scheduleCard(card.id, "other", "rest");
}

export function watchTransfers(): void {
  for (const message of game.messages) noteTransfer(message);
  for (const hook of ["createChatMessage", "updateChatMessage", "deleteChatMessage"] as const) {
    Hooks.on(hook, (message: ChatMessage.Implementation) => {
      const card = cardOf(message);
      if (!isKind(card, "transfer")) return;
      noteTransfer(message);
      // A giver's sheet marks the items that the transfer has reserved.
      for (const giver of giversOf(card.request)) findActor(giver)?.render();
    });
  }
  Hooks.on("createItem", (item) => finishSoon(arrivalOf(item)?.card));
  Hooks.on("updateItem", scheduleRecount);
  if (!game.user.isGM) for (const { id } of openTransfers()) scheduleCard(id, game.users.activeGM ? "other" : "self");
}

/** An owner undoes or redoes a placing in the placer's ledger, and a GM's tab then removes or makes its tokens. */
function followPlacings(placer: Actor.Implementation, entries: readonly Entry[]): void {
  for (const entry of entries) {
    if (entry.type !== "correction" || !isPlacingId(entry.id)) continue;
    // A tab that missed an undo or a redo would reverse another tab's work, and the two would take turns for ever.
    if (isStale() && "onMap" in entry.set) continue;
    const card = findCard(ledgerOf(placer).results.get(entry.id)?.card?.id ?? "");
    if (!card) continue;
    scheduleRemoval(card.id);
    const isByGM = game.users.get(entry.user ?? "")?.isGM && entry.set.undone === false;
    scheduleCard(card.id, isByGM ? "other" : "lead", "placings");
  }
}

export function watchCards(): void {
  onEntries(followPlacings);
  Hooks.on("createChatMessage", (message) => {
    const card = cardOf(message);
    if (!card) return;
    attempt(async () => {
      await diceSettled(message);
      scheduleCard(card.id, isAppliedByAuthor(card) ? "other" : "lead");
      if (card.sharedId && !isStale()) scheduleCardResults(card.id, "lead");
    });
  });
  Hooks.on("updateChatMessage", (message, changed, _options, userId) => {
    const card = cardOf(message);
    if (!card) return;
    if (!isStale()) scheduleCardResults(card.id, "lead");
    if (!foundry.utils.hasProperty(changed, "system.added")) return;
    const isFirst = card.firstTargets.length === 0 && allResults(card).length === 0;
    const byGM = game.users.get(userId)?.isGM;
    if (byGM || isFirst) scheduleCard(card.id, byGM ? "other" : "lead", "all");
  });
}

/**
 * Whether some target has no stored result, or the card places tokens, which may have been undone or redone since. It
 * does not parse the card, since a world may have thousands.
 */
function mayBeUnfinished(message: ChatMessage.Implementation): boolean {
  if (!message.is("card")) return false;
  if (message.getFlag(SYSTEM_ID, "places")) return true;
  const { request, added, results } = message.system;
  if (request.kind === "transfer") return false;
  const targets: unknown[] = [...(Array.isArray(request.targets) ? request.targets : []), ...added];
  return targets.some((target) => !results.some((result) => result.target === Reflect.get(Object(target), "actor")));
}

async function ask(cards: readonly Card[]): Promise<void> {
  const rows = cards.map(({ kind, message, targets, title }) => ({
    who: kind.layout === "byStep" ? listed([...new Set(targets.map(({ name }) => name))]) : message.alias,
    title: say(title),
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
    if (isDue(card)) attempt(() => (choice === "apply" ? applyCard(card, "all") : dismiss(card)));
  }
}

const isUnattended = (card: Card) => isDue(card) && !isDismissed(card) && !card.message.system.pending;

/** What a GM's tab does about the cards that were posted before it opened. */
export async function reviewCards(): Promise<void> {
  // A transfer is validated as it is applied, so applying it late is safe and the GM need not be asked.
  for (const { id } of openTransfers()) scheduleCard(id, "lead");
  const unfinished = game.messages.filter(mayBeUnfinished).flatMap((message) => cardOf(message) ?? []);
  for (const card of unfinished) {
    for (const actor of card.targets.flatMap((target) => findActor(target.actor) ?? [])) scheduleIcons(actor, "lead");
    scheduleCardResults(card.id, "lead");
    scheduleRemoval(card.id);
  }
  if (!unfinished.some(isUnattended)) return;
  await delay(GRACE_MS);
  const unattended = unfinished.flatMap(({ id }) => findCard(id) ?? []).filter(isUnattended);
  for (const { id } of unattended.filter(isPartlyApplied)) scheduleCard(id, "self");
  const waiting = unattended.filter((card) => !isPartlyApplied(card));
  for (const card of waiting) attempt(() => setPending(card, pendingReason(card, "all") ?? "absent"));
  if (waiting.length > 0) await ask(waiting);
}
