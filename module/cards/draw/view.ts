/** A card as this viewer may see it. The template only loops and prints. */
import type { PendingReason, Viewer } from "../../../src/cards/kind.ts";
import { checkLine } from "../../../src/cards/parts.ts";
import { rollAgainst } from "../../../src/cards/rolls.ts";
import { formatFormula } from "../../../src/rules/dice.ts";
import type { CardRoll } from "../../../src/schema/values.ts";
import { knownName } from "../../canvas/names.ts";
import type { Card } from "../../data/card.ts";
import { d20View, damageTags, tag, type Tag } from "../../utils/describe.ts";
import { say, t } from "../../utils/i18n.ts";
import { findActor, findDocument, mayObserve } from "../../utils/lookup.ts";
import { mayDismiss } from "../corrections.ts";
import { isAppliedByAuthor } from "../incoming.ts";
import { mustFinish, pendingText } from "../pending.ts";
import {
  allResults,
  creaturesOn,
  dueTargets,
  isCalledOff,
  isDismissed,
  isEdited,
  waitingPlacings,
  waitingTargets,
} from "../results.ts";
import { groupsOf, volleysOf } from "./groups.ts";
import { onSelfView } from "./on-self.ts";
import { isPlacerUnseen, placingsView } from "./placings.ts";
import { correctorOf, isUnseen, rowsOf, targetsOn } from "./rows.ts";
import { diceView, rollView } from "./steps.ts";
import { triggersView } from "./triggers.ts";
import { turnView } from "./turn.ts";
import { fireView } from "./fire.ts";

/** How long a new card says that it is being applied, before it says that it waits for a GM. */
const APPLYING_MS = 9000;

const justPosted = new Set<string>();

/** Call for each new card. `overdue` is called when a GM's tab should have applied it. */
export function expectApplied(cardId: string, overdue: () => void): void {
  justPosted.add(cardId);
  setTimeout(() => {
    justPosted.delete(cardId);
    overdue();
  }, APPLYING_MS);
}

function tagsOf({ attack, healing }: CardRoll, showsKeen: boolean, ammunition?: string | null): Tag[] {
  if (healing) return [tag(t("Card.hits", { amount: formatFormula(healing) }), "healing")];
  return [
    ...(attack ? damageTags(showsKeen ? attack : { ...attack, roll: null }) : []),
    ...(ammunition ? [tag(ammunition, "plain")] : []),
  ];
}

/** The reasons for waiting that a player is shown. For any other, such as suspect dice, they see only "waiting". */
const TOLD: readonly PendingReason[] = ["stale", "failed", "refused", "dismissed"];

/** Why the card has not been applied, if it has not. */
function waitingView(card: Card) {
  const { message, kind } = card;
  const dismissed = isDismissed(card);
  const targets = (dismissed ? waitingTargets : dueTargets)(card);
  if (targets.every(isUnseen) && waitingPlacings(card).every(isPlacerUnseen)) return null;
  const pending = dismissed && message.system.reason !== "refused" ? "dismissed" : message.system.reason;
  const hasApplier = isAppliedByAuthor(card) || (kind.appliedBy !== "gm" && game.users.activeGM !== null);
  const applying = !pending && justPosted.has(card.id) && hasApplier;
  const isTold = pending && (game.user.isGM || TOLD.includes(pending));
  return {
    applying,
    failed: pending === "failed",
    text: isTold ? pendingText(card, pending) : t(applying ? "Card.applying" : "Card.waiting"),
    canApply: game.user.isGM && pending !== "dice" && !isCalledOff(card),
    canDismiss: mayDismiss(card) && !dismissed && !mustFinish(card) && (game.user.isGM || !applying),
    dismiss: t(game.user.isGM ? "Card.dismiss" : "Card.takeBack"),
  };
}

/** What a GM sees of another user's self roll: only its targets, with the buttons to apply or undo it. */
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
  return {
    template: "targets",
    title: t("Card.private"),
    rows: [...rows, ...waiting],
    placings: placingsView(card),
    waiting: waitingView(card),
  };
}

const viewer = (): Viewer => ({
  isGM: game.user.isGM,
  nameOf: knownName,
  say,
  showCheck: (test, d20s) => ({ ...d20View(test, d20s), label: t("Checks.total") }),
});

/** The dice of a card, and a row or a line for each target that they reach. */
function targetsView(card: Card, isUserUnseen: boolean) {
  const { source, adding, message } = card;
  const [roll] = card.rolls;
  const rows = rowsOf(card);
  const isByTarget = card.kind.layout === "byTarget" || card.rolls.some(({ by }) => by);
  const isCrowded = isByTarget || rows.length > 1 || card.check !== undefined;
  const seen = card.targets.filter((target) => !isUnseen(target));
  const awaited = rows.filter(({ outcome }) => outcome === "awaited");
  // With several targets each line has its own attack roll.
  const only = roll && !isCrowded ? (seen[0] ? rollAgainst(roll, seen[0]) : roll) : null;
  const attackRoll = only && rollView(only, isUserUnseen, rows[0]?.outcome);
  const hasNobody = creaturesOn(card).length === 0;
  const needsTargets = hasNobody && adding?.first === true;
  const missedAll = adding?.first === false && seen.length === 0;
  // Where no row shows the dice, the card does.
  const isBlind = card.check?.secrecy === "blind" && !game.user.isGM;
  const showsDice =
    roll && !isByTarget && !isBlind && (rows.length === awaited.length || isDismissed(card) || roll.healing);
  // That an NPC is Keen is its secret, until a 19 shows it.
  const showsKeen =
    roll?.attack?.roll?.byCharacter === true ||
    mayObserve(findActor(source?.actor ?? "")) ||
    rows.some((row) => row.outcome === "critical" && row.roll?.natural === 19);
  return {
    itemGone: source && game.user.isGM && !findDocument(source.item),
    tags: roll ? tagsOf(roll, showsKeen, isUserUnseen ? null : source?.ammunition) : [],
    roll: attackRoll,
    notes: rows.length > 0 ? [] : [...(attackRoll?.reasons ?? []), ...(missedAll ? [t("Card.nobodyCaught")] : [])],
    dice: showsDice ? roll.results.damage.filter(({ length }) => length > 0).map((results) => diceView(results)) : [],
    rows: isCrowded ? [] : rows,
    groups: isByTarget ? volleysOf(rows) : isCrowded ? groupsOf(rows) : [],
    rollsForRest: game.user.isGM && awaited.some(({ canRoll }) => canRoll),
    addTargets:
      adding && (game.user.isGM || (message.isAuthor && needsTargets))
        ? t(hasNobody ? "Card.applyToChosen" : "Card.addTargets")
        : null,
    untargeted: needsTargets,
  };
}

function layoutView(card: Card, isUserUnseen: boolean) {
  const { layout } = card.kind;
  if (layout === "byStep") return turnView(card);
  if (layout === "inOneLine") return onSelfView(card);
  return layout !== "none" && targetsView(card, isUserUnseen);
}

export function cardView(card: Card) {
  const { kind, request, source, check, message } = card;
  // A player knows the difficulty of their own item, but not that of a link which they clicked.
  const asks = check ? [checkLine(check, game.user.isGM || (source !== undefined && message.isAuthor))] : [];
  const isUserUnseen = source?.hidden === true && !game.user.isGM;
  const heading = isUserUnseen
    ? { title: t("Card.unseenAttack"), byline: asks.map(say) }
    : { title: say(card.title), img: card.img, byline: [...(card.byline ?? []), ...asks].map(say) };
  return {
    kind: request.kind,
    template: kind.template,
    ...heading,
    ...layoutView(card, isUserUnseen),
    ...(request.kind === "fire" && fireView(card)),
    ...kind.view?.(request, viewer()),
    ...triggersView(card),
    placings: placingsView(card),
    edited: isEdited(card),
    waiting: waitingView(card),
  };
}
