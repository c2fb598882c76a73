/** A card shows copies of its receipts. The creatures' ledgers hold the truth, and the copies follow them. */
import { type Hold, receiptId, type Result } from "../../src/card/request.ts";
import { sameJson } from "../../src/hash.ts";
import { findReceipt, predates } from "../../src/ledger/ledger.ts";
import { TICKS } from "../../src/rules/statuses.ts";
import { type Card, findCard } from "../data/card.ts";
import { findActor } from "../utils/lookup.ts";
import { bookOf, write } from "./books.ts";
import { drawIcons, iconsAreOff } from "../effects/icons.ts";
import { allOf } from "../utils/queue.ts";

/** The creatures in whose ledgers this tab has seen each card, which an edit of the card cannot hide. */
const struck = new Map<string, Set<string>>();

export const noteStruck = (cardId: string, target: string) =>
  struck.set(cardId, (struck.get(cardId) ?? new Set<string>()).add(target));

export const forgetCard = (cardId: string) => struck.delete(cardId);

export const referenceTo = ({ id, posted, seal }: Card) => ({ id, posted, seal });

export function targetsOf({ id, marks, results }: Card): string[] {
  const named = [...marks.map(({ actor }) => actor), ...results.map(({ target }) => target)];
  return [...new Set([...named, ...(struck.get(id) ?? [])])];
}

export function lanesOfCard(cardId: string): string[] {
  const card = findCard(cardId);
  return [cardId, ...(card ? targetsOf(card) : [])];
}

export const receiptsOn = (cardId: string, actor: Actor.Implementation) =>
  bookOf(actor).ledger.receipts.filter(({ card }) => card?.id === cardId);

/** A copy outlives its receipt when the creature is deleted, or the receipt has passed into the baseline. */
function resultsFor(card: Card, target: string): Result[] {
  const actor = findActor(target);
  const copies = card.results.filter((result) => result.target === target);
  if (!actor) return copies;
  const receipts = receiptsOn(card.id, actor);
  const past = predates(card.posted, bookOf(actor).ledger) ? copies : [];
  const kept = past.filter((copy) => !receipts.some(({ id }) => id === copy.receipt.id));
  return [...kept, ...receipts.map((receipt) => ({ target, receipt }))];
}

const trueResults = (card: Card) => targetsOf(card).flatMap((target) => resultsFor(card, target));

export const isEdited = (card: Card) => trueResults(card).some(({ receipt }) => receipt.card?.seal !== card.seal);

/** Two keepers may each post a card for one turn. The one whose receipts did not land is spare. */
function isSpare(card: Card): boolean {
  const { turn, targets, blows } = card.request;
  const actor = turn && card.message.author?.isGM && targets[0] && findActor(targets[0].actor);
  if (!actor || receiptsOn(card.id, actor).length > 0) return false;
  const steps = blows.length > 0 ? TICKS.map(({ status }) => status) : ["decay"];
  return steps.some((step) => findReceipt(bookOf(actor).ledger, receiptId(card.id, card.request, step)));
}

/** Whether the card has yet to land on this creature. */
export function isWaiting(card: Card, target: string): boolean {
  if (card.request.blows.length === 0 || !findActor(target) || isSpare(card)) return false;
  return !resultsFor(card, target).some(({ receipt }) => receipt.report);
}

export interface Standing {
  hold?: Hold | "";
  failure?: string;
}

function truthOf(card: Card, standing: Standing) {
  const { hold = card.message.system.hold, failure = card.message.system.failure } = standing;
  const waiting = card.marks.map(({ actor }) => actor).filter((target) => isWaiting(card, target));
  const lost = card.results.some(({ target }) => waiting.includes(target));
  const isUndrawn = () => card.marks.flatMap(({ actor }) => findActor(actor) ?? []).some(iconsAreOff);
  const stays = waiting.length > 0 || (hold === "failed" && isUndrawn());
  const now: Hold | "" = stays ? hold || (lost ? "lost" : "") : "";
  return { results: trueResults(card), hold: now, failure: now === "failed" ? failure : "" };
}

export function isOutOfDate(cardId: string, standing: Standing = {}): boolean {
  const card = findCard(cardId);
  if (!card) return false;
  const { hold, failure } = card.message.system;
  return isSpare(card) || !sameJson(truthOf(card, standing), { results: card.results, hold, failure });
}

export async function copyResults(cardId: string, standing: Standing = {}): Promise<void> {
  const card = findCard(cardId);
  if (!card || !isOutOfDate(cardId, standing)) return;
  await write(
    () => game.messages.has(cardId),
    () =>
      isSpare(card) ? card.message.delete() : card.message.update({ system: truthOf(card, standing) }, { diff: false }),
  );
}

/** After a change to these creatures: their icons and the card, together. */
export async function settle(cardId: string, targets: readonly string[], standing?: Standing): Promise<void> {
  const actors = targets.flatMap((target) => findActor(target) ?? []);
  for (const actor of actors) if (receiptsOn(cardId, actor).length > 0) noteStruck(cardId, actor.uuid);
  await allOf([copyResults(cardId, standing), ...actors.map(drawIcons)]);
}
