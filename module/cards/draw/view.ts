/** A card as this viewer may see it. The template only loops and prints. */
import { rollAgainst } from "../../../src/cards/request.ts";
import { formatFormula } from "../../../src/rules/dice.ts";
import type { CardRoll } from "../../../src/schema/values.ts";
import type { Card } from "../../data/card.ts";
import { checkLabel, damageTags, tag, type Tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import { findActor, findDocument } from "../../utils/lookup.ts";
import { allResults, creaturesOn, dueTargets, isDismissed, isEdited, waitingTargets } from "../results.ts";
import { groupsOf, volleysOf } from "./groups.ts";
import { correctorOf, isUnseen, pictureOf, rowsOf, targetsOn } from "./rows.ts";
import { diceView, rollView } from "./steps.ts";

/** How long a new card says that it is being applied, before it says that it waits for a GM. */
const APPLYING_MS = 9000;

const justPosted = new Set<string>();

/** Call for each new card. `overdue` is called when a GM's tab should have applied it. */
export function expectApplied(cardId: string, overdue: () => void): void {
  justPosted.add(cardId);
  setTimeout(() => (justPosted.delete(cardId), overdue()), APPLYING_MS);
}

function tagsOf({ attack, healing }: CardRoll, ammunition?: string | null): Tag[] {
  if (healing) return [tag(t("Card.hits", { amount: formatFormula(healing) }), "healing")];
  return [...(attack ? damageTags(attack) : []), ...(ammunition ? [tag(ammunition, "plain")] : [])];
}

/** Why the card has not been applied, if it has not. A player is not told of doubts about a card, only that it waits. */
function waitingView(card: Card) {
  if ((isDismissed(card) ? waitingTargets : dueTargets)(card).every(isUnseen)) return null;
  const { failure } = card.message.system;
  const pending = isDismissed(card) ? "dismissed" : card.message.system.pending;
  const applying =
    !pending &&
    justPosted.has(card.id) &&
    (game.users.activeGM !== null || card.request.action !== null) &&
    !(card.request.turn && !card.message.author?.isGM);
  const told = pending && (game.user.isGM || pending === "failed" || pending === "dismissed");
  return {
    applying,
    failed: pending === "failed",
    text: applying ? t("Card.applying") : t(told ? `Pending.${pending}` : "Card.waiting", { cause: failure }),
    canApply: game.user.isGM && pending !== "dice",
    canDismiss: game.user.isGM && pending !== "dismissed",
  };
}

/** A card rolled to oneself is hidden from the GM too, who is told only whom it is for, and can still undo it. */
export function privateView(card: Card) {
  const targets = targetsOn(card);
  const rows = allResults(card).map(({ target, id, corrections, correctedBy }) => ({
    target,
    id,
    name: targets.find(({ actor }) => actor === target)?.name,
    applied: true,
    canUndo: true,
    undone: corrections.undone,
    corrector: correctorOf(correctedBy),
  }));
  const waiting = [...new Map(waitingTargets(card).map((target) => [target.actor, target])).values()].map(
    ({ actor, name }) => ({ target: actor, name }),
  );
  return { title: t("Card.private"), rows: [...rows, ...waiting], waiting: waitingView(card) };
}

export function cardView(card: Card) {
  const { request, message } = card;
  const { source, turn } = request;
  const roll = turn ? undefined : request.rolls[0];
  const unseen = source?.hidden === true && !game.user.isGM;
  const rows = rowsOf(card);
  const subject = turn ? request.targets.find((target) => !isUnseen(target)) : undefined;
  const burns =
    subject &&
    request.rolls.some(({ status }) => status === "burning") &&
    findActor(subject.actor)?.system.stacks.burning;
  const untargeted = creaturesOn(card).length === 0;
  const seen = card.targets.filter((target) => !isUnseen(target));
  const { check, count } = request;
  const isVolley = roll?.by !== undefined;
  const isCrowded = !turn && (rows.length > 1 || isVolley || check !== undefined);
  const awaited = rows.filter(({ outcome }) => outcome === "awaited");
  // With several targets each line has its own attack roll.
  const only = roll && !isCrowded ? (seen[0] ? rollAgainst(roll, seen[0]) : roll) : null;
  const attackRoll = only && rollView(only, unseen);
  return {
    title: unseen ? t("Card.unseenAttack") : (subject?.name ?? request.title),
    subtitle: subject ? request.title : "",
    img: unseen ? null : (request.img ?? (subject && pictureOf(subject))),
    itemGone: source && game.user.isGM && !findDocument(source.item),
    tags: roll ? tagsOf(roll, unseen ? null : source?.ammunition) : [],
    roll: attackRoll,
    notes:
      rows.length > 0
        ? []
        : [...(attackRoll?.reasons ?? []), ...(request.placed && seen.length === 0 ? [t("Card.nobodyCaught")] : [])],
    // Where no row shows the dice, the card does.
    dice:
      roll && (rows.length === awaited.length || roll.healing) && !isVolley
        ? roll.results.damage.filter(({ length }) => length > 0).map((results) => diceView(results))
        : [],
    rows: isCrowded ? [] : rows,
    groups: isVolley ? volleysOf(rows) : isCrowded ? groupsOf(rows) : [],
    rollsForRest: game.user.isGM && awaited.some(({ canRoll }) => canRoll),
    byline: [
      check && checkLabel(check),
      count && !unseen && t(count.nth > 0 ? "Card.nthAttack" : "Card.attacks", count),
    ].filter(Boolean),
    edited: isEdited(card),
    waiting: waitingView(card),
    putOut: burns ? subject.actor : null,
    addTargets:
      roll && !isVolley && (game.user.isGM || (message.isAuthor && untargeted && !request.placed))
        ? t(untargeted ? "Card.applyToChosen" : "Card.addTargets")
        : null,
    untargeted: untargeted && !request.placed,
  };
}
