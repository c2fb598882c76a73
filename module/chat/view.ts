/** A card as this viewer may see it. The template only loops and prints. */
import type { Blow } from "../../src/card/request.ts";
import { attackTotal } from "../../src/rules/attack.ts";
import { naturalOf } from "../../src/rules/d20.ts";
import { formatFormula } from "../../src/rules/dice.ts";
import type { Card } from "../data/card.ts";
import { damageTags, type Tag } from "../utils/describe.ts";
import { signed, t } from "../utils/i18n.ts";
import { findActor, findDocument } from "../utils/lookup.ts";
import { correctorOf, hasLanded, isUnseen, pictureOf, rowsOf } from "./rows.ts";
import { diceView } from "./steps.ts";

function rollView({ attack, faces }: Blow) {
  if (!attack?.roll || faces.attack.length === 0) return null;
  const natural = naturalOf(attack.roll.mode, faces.attack);
  return {
    total: attackTotal(attack.roll, faces.attack),
    critical: natural === 20,
    fumble: natural === 1,
    d20s: faces.attack.map((face, index) => ({ face, discarded: index !== faces.attack.indexOf(natural) })),
    bonus: signed(attack.roll.bonus),
    mode: attack.roll.mode === "normal" ? "" : t(`Mode.${attack.roll.mode}`),
  };
}

function tagsOf({ attack, healing }: Blow, ammunition?: string | null): Tag[] {
  if (healing) return [{ text: t("Card.hits", { amount: formatFormula(healing) }), tone: "healing" }];
  return [...(attack ? damageTags(attack) : []), ...(ammunition ? [{ text: ammunition, tone: "plain" }] : [])];
}

/** Why the card has not landed, if it has not. A player is not told of doubts about a card, only that it waits. */
function waitingView(card: Card) {
  const { hold, failure } = card.message.system;
  const { blows } = card.request;
  const waiting =
    blows.length > 0 && card.marks.some((mark) => !hasLanded(card, mark) && findActor(mark.actor) && !isUnseen(mark));
  if (!waiting && hold !== "failed") return null;
  const landing = !hold && game.users.activeGM !== null;
  const told = game.user.isGM || hold === "failed" || hold === "dismissed";
  return {
    landing,
    failed: hold === "failed",
    text: landing ? t("Card.landing") : t(hold && told ? `Hold.${hold}` : "Card.waiting", { cause: failure }),
    canApply: game.user.isGM && hold !== "dice",
    canDismiss: game.user.isGM && hold !== "dismissed",
  };
}

/** A card rolled to oneself is hidden from the GM too, who is told only whom it is for, and can still overrule it. */
export function veiledView(card: Card) {
  const rows = card.results.map(({ target, receipt: { id, report, undone, correctedBy } }) => ({
    target,
    receipt: id,
    name: report?.mark.name,
    landed: true,
    canUndo: true,
    undone,
    corrector: correctorOf(correctedBy),
  }));
  return { title: t("Card.veiled"), rows, waiting: waitingView(card) };
}

export function cardView(card: Card) {
  const { request, results, message } = card;
  const { source, turn } = request;
  const blow = turn ? undefined : request.blows[0];
  const unseen = source?.hidden === true && !game.user.isGM;
  const rows = rowsOf(card);
  const bearer = turn ? request.targets.find((mark) => !isUnseen(mark)) : undefined;
  const burns = bearer && request.blows.some(({ status }) => status === "burning");
  const putOut = results.some(({ receipt }) => !receipt.undone && (receipt.change.stacks?.burning ?? 0) < 0);
  const untargeted = card.marks.length === 0 && results.length === 0;
  return {
    title: unseen ? t("Card.unseenAttack") : (bearer?.name ?? request.title),
    subtitle: bearer ? request.title : "",
    img: unseen ? null : (request.img ?? (bearer && pictureOf(bearer))),
    itemGone: source && game.user.isGM && !findDocument(source.item),
    tags: blow ? tagsOf(blow, unseen ? null : source?.ammunition) : [],
    roll: blow && rollView(blow),
    // Where no row shows the dice, the card does.
    dice:
      blow && (rows.length === 0 || blow.healing)
        ? blow.faces.damage.filter(({ length }) => length > 0).map((faces) => diceView(faces))
        : [],
    rows,
    edited: results.some(({ receipt }) => receipt.card?.seal !== card.seal),
    waiting: waitingView(card),
    putOut: burns && !putOut ? bearer.actor : null,
    addTargets:
      blow && (game.user.isGM || (message.isAuthor && untargeted))
        ? t(untargeted ? "Card.applyToChosen" : "Card.addTargets")
        : null,
    untargeted,
  };
}
