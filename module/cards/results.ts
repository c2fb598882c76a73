/**
 * What a card has done so far. Results are read from the targets' ledgers, or from the card's own copy once a ledger
 * has dropped them.
 */
import type { PendingReason } from "../../src/cards/kind.ts";
import { awaitsRedo, type CardPlacing, isPlacingId } from "../../src/cards/placings.ts";
import { type CardResult, CardResultSchema, storedResult } from "../../src/cards/results.ts";
import { targetsOfRoll } from "../../src/cards/rolls.ts";
import { isRecorded, type Ledger, type Result } from "../../src/ledger/replay.ts";
import { sameJson } from "../../src/schema/hash.ts";
import type { Sentence } from "../../src/schema/language.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { type Card, type CardStep, findCard, isKind, recentCards } from "../data/card.ts";
import { changeIdOf, isOpen } from "../data/transfers.ts";
import { iconsDrawn } from "../ledger/icons.ts";
import { changesFrom, creaturesOf, ledgerOf } from "../ledger/read.ts";
import { ownOptions } from "../ledger/write.ts";
import { answered, isStale, unlessGone } from "../sync/connection.ts";
import { schedule, type Task } from "../sync/tasks.ts";
import { findActor } from "../utils/lookup.ts";
import { checked } from "../utils/notices.ts";
import { update } from "../utils/update.ts";
import { tokensPlacedBy } from "./placing-tokens.ts";

/** The UUIDs of the actors that have a result of this card whose id passes the test, in their ledger or on the card. */
const holdersOf = ({ id, results }: Card, test: (id: string) => boolean) => [
  ...results.filter((result) => test(result.id)).map(({ target }) => target),
  ...creaturesOf(id).filter((uuid) => changesFrom(id, uuid).some(test)),
];

/** The UUIDs of the card's targets, and of those that it has reached, should they have been edited off it. */
export const creaturesOn = (card: Card): string[] => [
  ...new Set([...card.targets.map(({ actor }) => actor), ...holdersOf(card, (id) => !isPlacingId(id))]),
];

/** The UUIDs of the actors that place something by this card. */
export const placersOn = (card: Card): string[] => [
  ...new Set([...card.placings.map(({ by }) => by), ...holdersOf(card, isPlacingId)]),
];

/** Whether a card adds anything to a ledger by way of its steps or its placings. */
export const hasResults = ({ steps, placings }: Card) => steps.length + placings.length > 0;

export function ledgerFor(uuid: string): Ledger | null {
  const actor = findActor(uuid);
  return actor && ledgerOf(actor);
}

/** A card's steps for one creature. A target that is listed for some steps only has just those. */
export function stepsFor(card: Card, target: string): CardStep[] {
  const listings = card.targets.filter(({ actor }) => actor === target);
  return card.steps.filter(({ index }) => listings.length === 0 || targetsOfRoll(listings, index).length > 0);
}

/** What a card did to a creature, and what the creature placed by it. */
export function everyResultOn(card: Card, target: string): CardResult[] {
  if (!hasResults(card)) return [];
  const ledger = ledgerFor(target);
  const steps = [...stepsFor(card, target), ...card.placings.filter(({ by }) => by === target)];
  const isOwn = ({ id, card: from }: Result) => from?.id === card.id || steps.some((step) => step.id === id);
  const recorded = [...new Set([...steps.map(({ id }) => id), ...changesFrom(card.id, target)])]
    .flatMap((id) => ledger?.results.get(id) ?? [])
    .filter(isOwn)
    .sort((one, other) => one.entry.time - other.entry.time);
  const isPast = ({ id }: Result) => !ledger?.results.has(id) && !ledger?.dismissed.has(id);
  return [
    ...card.results.filter((result) => result.target === target && isPast(result)),
    ...recorded.map(({ entry: _entry, before: _before, ...result }) => ({ target, ...result })),
  ];
}

/** What a card did to a creature. */
export const resultsOn = (card: Card, target: string) =>
  everyResultOn(card, target).filter(({ id }) => !isPlacingId(id));

export const allResults = (card: Card) => creaturesOn(card).flatMap((target) => resultsOn(card, target));

export const placingResults = (card: Card) =>
  placersOn(card).flatMap((placer) => everyResultOn(card, placer).filter(({ id }) => isPlacingId(id)));

const isApplied = (card: Card, ledger: Ledger, target: string, id: string) =>
  !ledger.dismissed.has(id) &&
  (isRecorded(ledger, id) || card.results.some((result) => result.target === target && result.id === id));

/** The steps that have not been applied to this creature, dismissed ones included. */
export function waitingSteps(card: Card, target: string): CardStep[] {
  const ledger = ledgerFor(target);
  if (!ledger) return [];
  return stepsFor(card, target).filter(({ id }) => !isApplied(card, ledger, target, id));
}

/** The placings whose tokens have yet to be made, or made again after a redo. Dismissed ones are included. */
export function waitingPlacings(card: Card, among = card.placings): CardPlacing[] {
  return among.filter(({ id, by }) => {
    const ledger = ledgerFor(by);
    const result = ledger?.results.get(id);
    return result ? awaitsRedo(result) : ledger !== null && !isApplied(card, ledger, by, id);
  });
}

/** The targets that a card has yet to reach. A transfer reaches all of them at once, or none. */
export function waitingTargets(card: Card, among = card.targets): CardTarget[] {
  if (!isKind(card, "transfer")) return among.filter(({ actor }) => waitingSteps(card, actor).length > 0);
  return card.message.system.done ? [] : among;
}

/** The check that a card asks of one target. An object makes none, and meets the card as if it had failed. */
export const checkAskedOf = ({ check }: Card, { actor }: CardTarget) =>
  check && !findActor(actor)?.system.isObject ? check : undefined;

/** The check that a target rolled as the card was posted, or while it waited for a GM. */
export const earlierCheck = ({ steps, checks, targets }: Card, { actor }: CardTarget) =>
  checks?.[targets.findIndex((target) => target.actor === actor)] ?? ledgerFor(actor)?.checks.get(steps[0]?.id ?? "");

/** Nothing is applied to a player's creature until the player, or a GM, has rolled the check that the card asks for. */
const awaitsCheck = (card: Card, target: CardTarget) =>
  checkAskedOf(card, target) !== undefined &&
  findActor(target.actor)?.hasPlayerOwner === true &&
  !earlierCheck(card, target);

/** The targets that the card can be applied to: those still waiting, less those whose player has yet to roll. */
export const dueTargets = (card: Card, among = card.targets) =>
  waitingTargets(card, among).filter((target) => !awaitsCheck(card, target));

/** Whether applying the card would do anything now. */
export const isDue = (card: Card, among = card.targets) =>
  dueTargets(card, among).length + waitingPlacings(card).length > 0;

/** Whether this is a transfer that was refused or dismissed. That is final, since its gear may have gone elsewhere. */
export const isCalledOff = (card: Card) => isKind(card, "transfer") && !card.message.system.done && !isOpen(card);

/** Whether all that is left of the card was dismissed, or refused. */
export function isDismissed(card: Card): boolean {
  if (isKind(card, "transfer")) return isCalledOff(card);
  const isLeftOut = ({ actor }: CardTarget) =>
    waitingSteps(card, actor).every(({ id }) => ledgerFor(actor)?.dismissed.has(id));
  const leftOut = [
    ...waitingTargets(card).map(isLeftOut),
    ...waitingPlacings(card).map(({ id, by }) => ledgerFor(by)?.dismissed.has(id)),
  ];
  return leftOut.length > 0 && (card.message.system.pending === "dismissed" || leftOut.every(Boolean));
}

/** Whether a card has reached some of its targets and placings, and not others. */
export function isPartlyApplied(card: Card): boolean {
  const present = card.firstTargets.filter(({ actor }) => findActor(actor));
  const placings = card.placings.filter(({ by }) => findActor(by));
  const unplaced = waitingPlacings(card);
  const waiting = waitingTargets(card, present).length + unplaced.length;
  const hasBegun = unplaced.some((placing) => tokensPlacedBy(placing).length > 0);
  return hasBegun || (waiting > 0 && waiting < present.length + placings.length);
}

/** Whether the card has been edited since a ledger recorded its hash. */
export function isEdited(card: Card): boolean {
  const results = isKind(card, "transfer")
    ? creaturesOn(card).flatMap((creature) => ledgerFor(creature)?.results.get(changeIdOf(card.id)) ?? [])
    : [...allResults(card).filter(({ hit }) => hit), ...placingResults(card)];
  return results.some(({ card: from }) => from?.id === card.id && from.hash !== card.hash);
}

/**
 * Whether this card is a duplicate to delete. Two tabs may each post a card for one turn; the ledger names only one.
 */
function isSpare(card: Card): boolean {
  if (!card.sharedId) return false;
  const present = [
    ...card.targets.map(({ actor }) => ({ actor, changes: stepsFor(card, actor) })),
    ...card.placings.map((placing) => ({ actor: placing.by, changes: [placing] })),
  ].filter(({ actor }) => findActor(actor));
  const twins = () => recentCards().filter(({ id, sharedId }) => sharedId === card.sharedId && id !== card.id);
  const isTwinDismissed = () =>
    card.message.system.pending !== "dismissed" &&
    twins().some(({ message }) => message.system.pending === "dismissed");
  // A target may have been off the map while the card that counts was applied, and have come back since.
  const waitsOnTwin = (actor: string, id: string) =>
    twins().some(
      (twin) =>
        stepsFor(twin, actor).some((step) => step.id === id) &&
        allResults(twin).some((result) => result.card?.id === twin.id),
    );
  const isShownElsewhere = ({ actor, changes }: (typeof present)[number]) =>
    !everyResultOn(card, actor).some((result) => result.card?.id === card.id) &&
    changes.every(({ id }) => {
      const result = ledgerFor(actor)?.results.get(id);
      if (!result) return ledgerFor(actor)?.dismissed.has(id) ? isTwinDismissed() : waitsOnTwin(actor, id);
      return !result.card || game.messages.has(result.card.id) || !card.message.author?.isGM;
    });
  return present.length > 0 && present.every(isShownElsewhere);
}

/** Results are copied to a card after this pause, so that one write holds the results of all its targets. */
const RESULTS_MS = 1000;

/** The update that a card needs, if any. */
function resultsUpdate(card: Card) {
  const results = [...allResults(card), ...placingResults(card)].map((result) => checked(CardResultSchema, result));
  const isOver =
    card.message.system.pending !== "" &&
    waitingPlacings(card).length === 0 &&
    (card.message.system.pending === "dismissed" ? waitingTargets : dueTargets)(card).length === 0;
  if (!isOver && sameJson(results, card.results)) return null;
  return { results: results.map(storedResult), ...(isOver && { pending: "" as const }) };
}

/**
 * Copies a card's results from the ledgers onto the card, or deletes the card if it is a duplicate. This waits for the
 * status icons, so missing results tell the next GM's tab that work is unfinished.
 */
export function scheduleCardResults(cardId: string, first: Task["first"]): void {
  const current = () => {
    const card = findCard(cardId);
    // A format 1 card is left for its migration, which reads the results as they were stored.
    const isCurrent = card && hasResults(card) && !("blows" in card.message.system.request);
    return isCurrent && (isSpare(card) || resultsUpdate(card)) ? card : null;
  };
  async function run(): Promise<void> {
    await Promise.all(creaturesOf(cardId).map(iconsDrawn));
    const card = current();
    if (!card) return;
    const write = () =>
      isSpare(card)
        ? card.message.delete()
        : update(card.message, { system: { ...resultsUpdate(card) } }, { diff: false, ...ownOptions() });
    await unlessGone(
      () => game.messages.has(cardId),
      () => answered(write, { resend: false }),
    );
  }
  schedule(`results-${cardId}`, {
    isNeeded: () => current() !== null,
    run,
    first,
    after: RESULTS_MS,
    repeats: !isStale(),
  });
}

export async function setPending(card: Card, reason: PendingReason, cause?: Sentence): Promise<void> {
  const cancels = isKind(card, "transfer") && (reason === "refused" || reason === "dismissed");
  const system = { ...(cancels ? { cancelled: reason } : { pending: reason }), ...(cause && { cause }) };
  await unlessGone(
    () => game.messages.has(card.id),
    () => answered(() => card.message.update({ system })),
  );
}
