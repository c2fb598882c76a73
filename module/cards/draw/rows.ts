/** One row of a card for each thing that it did, or is about to do, to each target. */
import { arePossible, targetsOfRoll } from "../../../src/cards/rolls.ts";
import { applyChange } from "../../../src/ledger/change.ts";
import { attackTotalOf } from "../../../src/ledger/defense.ts";
import { changeOf, resolutionOf } from "../../../src/ledger/hit.ts";
import { isIdle, movedBy, type Result, rulingOf } from "../../../src/ledger/replay.ts";
import { connects } from "../../../src/rules/attack.ts";
import type { Life } from "../../../src/rules/dying.ts";
import { readNumbered } from "../../../src/rules/squads.ts";
import { isCounted, STATUSES } from "../../../src/rules/statuses.ts";
import { entriesOf } from "../../../src/rules/tables.ts";
import { signed } from "../../../src/schema/language.ts";
import type { CardTarget } from "../../../src/schema/values.ts";
import type { Card } from "../../data/card.ts";
import { stacksImage } from "../../ledger/icons.ts";
import { ledgerOf } from "../../ledger/read.ts";
import { circumstancesOf } from "../../ledger/write.ts";
import { d20View, lifeLabel, obstacleLines } from "../../utils/describe.ts";
import { coverLabel } from "../../utils/describe-cover.ts";
import { t } from "../../utils/i18n.ts";
import { findActor, findToken, mayObserve } from "../../utils/lookup.ts";
import { iconPath } from "../../utils/system.ts";
import { hitOn, standingOf, takesHold } from "../apply.ts";
import { mayUndo } from "../corrections.ts";
import { defensesAgainst } from "../defense.ts";
import { allResults, checkAskedOf, earlierCheck, isDismissed, resultsOn, waitingSteps } from "../results.ts";
import { gainedLabel, knownCover } from "./known.ts";
import { rollView, stepsView } from "./steps.ts";

export const isUnseen = (target: Pick<CardTarget, "actor" | "token" | "hidden">) =>
  !game.user.isGM && !findActor(target.actor)?.isOwner && (findToken(target.token)?.hidden ?? target.hidden);

/** A token may be in disguise, so its actor's portrait is only for one that has no token. */
export const pictureOf = ({ token, actor }: CardTarget) =>
  token ? findToken(token)?.texture.src : findActor(actor)?.img;

export const correctorOf = (userId: string | null) => userId && (game.users.get(userId)?.name ?? t("Card.someone"));

/** Previews the steps that have not been applied, against the target's current state. */
function previewsOf(card: Card, target: CardTarget): Result[] {
  const actor = findActor(target.actor);
  if (!actor || isDismissed(card) || !arePossible(card.rolls, card.targets)) return [];
  const { state } = ledgerOf(actor);
  const check = earlierCheck(card, target);
  return waitingSteps(card, target.actor).map(({ id, index, roll, change: changeFor }) => {
    const listed = targetsOfRoll(card.targets, index).find((each) => each.actor === target.actor);
    const hit = roll ? hitOn(card, roll, listed ?? target, actor, { check }) : null;
    const change = hit ? changeOf(hit) : (takesHold(card.check, check) && changeFor?.(standingOf(actor))) || {};
    const met = { id, ...circumstancesOf(actor) };
    const moved = movedBy(state, applyChange(state, change, met), met.max);
    return {
      id,
      change,
      card: null,
      hit,
      check: index === 0 ? check : undefined,
      corrections: {},
      correctedBy: null,
      moved,
    };
  });
}

function chipsOf(card: Card, { change, moved }: Result, target: CardTarget, showsBoxes: boolean) {
  const { ends } = card;
  const gains = change.turnEnd || change.clear ? moved.stacks : change.stacks;
  const stacks = STATUSES.flatMap((status) => {
    const count = gains?.[status];
    const name = t(`Status.${status}`);
    if (!count) return [];
    const onOrOff = count > 0 ? name : t("Card.ended", { status: name });
    return {
      text: isCounted(status) ? t("Stacks", { status: name, count: signed(count) }) : onOrOff,
      img: stacksImage(status, 0),
    };
  });
  const necrotic =
    showsBoxes && change.necrotic && moved.necrotic ? [{ text: t("Card.necrotic", { count: moved.necrotic }) }] : [];
  if (ends && change.ends?.length)
    return [{ text: t("Card.ended", { status: t(`Status.${ends}`) }), img: iconPath(`statuses/${ends}`) }];
  const effects = (change.effects ?? []).map((effect) => ({
    text: gainedLabel(card, effect, target),
    img: effect.img,
  }));
  return [...necrotic, ...stacks, ...effects];
}

/** A GM's ruling buttons, such as Miss and Half. Each is a toggle. */
function rulingsOf({ hit, corrections: { verdict, scale, ignoresArmor } }: Result) {
  if (!hit) return [];
  const { attack } = hit.roll;
  const pressed = {
    ...(attack?.roll && { hit: verdict === "hit" }),
    ...(attack && !hit.defense.isObject && { miss: verdict === "miss", defended: verdict === "defended" }),
    half: scale === 0.5,
    double: scale === 2,
    ...(attack && { ignoreArmor: ignoresArmor === true }),
  };
  return entriesOf(pressed).map(([id, on]) => ({ id, on, label: t(`Ruling.${id}`) }));
}

/** A turn's card is about one creature, so its rows are named for what happened. */
function headOf(card: Card, { hit, change }: Result, target: CardTarget) {
  if (card.kind.layout !== "byStep") return { name: target.name, img: pictureOf(target) };
  const status = hit?.roll.status;
  if (hit?.roll.healing) return { name: t("Card.regeneration") };
  if (status) return { name: t(`Status.${status}`), img: stacksImage(status, 0) };
  return { name: t(change.turnEnd ? "Card.turnEnd" : change.damage === undefined ? "Card.putOut" : "Card.damage") };
}

/** On a card with several attackers, who made this attack. */
function attackerOf({ hit }: Result) {
  const by = hit?.roll.by;
  if (!by) return null;
  const isHidden = by.hidden && !game.user.isGM;
  const { number } = readNumbered(by.name);
  return isHidden
    ? { isHidden, name: t("Card.unseen"), brief: "?" }
    : { name: by.name, brief: number ? `#${number}` : by.name };
}

function lifeView(life: Life, { isObject }: CardTarget) {
  const text = lifeLabel(life, isObject);
  return { state: life.state, text, brief: isObject ? text : t(`Life.Brief.${life.state}`, { turns: life.turns }) };
}

/** A target's success against a harmful item is the failure of whoever used it, so it is not called "Passed". */
function checkOutcome({ source, check }: Card, passed: boolean) {
  if (source && !check?.helps) return passed ? "resisted" : "unresisted";
  return passed ? "passed" : "failed";
}

function rowOf(card: Card, result: Result, target: CardTarget, applied: boolean) {
  const { id, hit, change, check, corrections, correctedBy } = result;
  const attacker = attackerOf(result);
  const cover = hit?.target.cover ?? "none";
  const { undone = false, defended } = corrections;
  const actor = findActor(target.actor);
  const resolution = hit && resolutionOf(hit, rulingOf(corrections));
  const rolled = Boolean(hit?.roll.attack?.roll);
  const owned = actor?.isOwner ?? game.user.isGM;
  const dealt = resolution ? connects(resolution.outcome) : change.damage !== undefined;
  const { life } = result.moved;
  // What an unapplied card would do to a target's boxes would reveal the target's health, and a rest its maximum.
  const showsBoxes = mayObserve(actor) || (applied && !change.clear);
  const showsLife = life && (applied || showsBoxes);
  // A wreck counts for nothing, so the statuses that came with the wrecking hit are not shown.
  const isWrecked = showsLife && target.isObject && life.state === "down";
  const heals = Boolean(change.heal || change.restLength || hit?.roll.healing);
  return {
    ...headOf(card, result, target),
    attacker,
    roll: check
      ? { ...d20View(check.test, check.d20s), label: t("Checks.total") }
      : hit &&
        rollView(
          hit.roll,
          attacker?.isHidden ?? (card.source?.hidden === true && !game.user.isGM),
          resolution?.outcome,
        ),
    life: showsLife ? lifeView(life, target) : null,
    isObject: target.isObject,
    canStabilise: applied && !undone && life?.state === "dying" && actor?.system.life.state === "dying",
    note: change.restLength && !change.heal ? t("Card.restedEnough") : null,
    target: target.actor,
    id,
    outcome:
      resolution && (rolled || resolution.outcome !== "hit")
        ? resolution.outcome
        : check
          ? checkOutcome(card, check.passed)
          : null,
    evasion: rolled && mayObserve(actor) ? { total: resolution?.evasion } : null,
    cover: rolled && cover !== "none" ? coverLabel({ cover, behind: knownCover(hit?.target.behind) }) : null,
    obstacles: obstacleLines({ ...hit?.target, reasons: hit?.roll.attack?.roll?.reasons }),
    steps: hit && resolution && stepsView(hit, resolution, mayObserve(actor)),
    damage: dealt ? { amount: change.damage } : null,
    healing: heals && showsBoxes ? { amount: result.moved.hits ?? Math.max(0, result.moved.boxes) } : null,
    chips: isWrecked ? [] : chipsOf(card, result, target, showsBoxes),
    applied,
    undone,
    gone: !actor,
    corrector: correctorOf(correctedBy),
    canUndo: applied && owned && mayUndo(actor) && (undone || !isIdle(result)),
    rulings: game.user.isGM ? rulingsOf(result) : [],
    tried:
      defended &&
      t(defended.success ? "Card.defended" : "Card.notDefended", {
        name: defended.name,
        total: defended.total,
        who: target.name,
        attack: attackTotalOf(result) ?? 0,
      }),
    defenses: applied && actor && owned ? defensesAgainst(actor, id).map(({ id, name }) => ({ id, name })) : [],
  };
}

/** A status that dealt nothing because its creature was down, or the end of a turn that took nothing. */
const isBlank = (result: Result) => !result.hit && !result.check && isIdle(result) && !result.corrections.undone;

/** On the card of an item that only ends a condition, the step that would heal or give effects has nothing to show. */
const isBesideEnding = ({ ends, effects = [] }: Card, { hit, check }: Result) =>
  ends !== undefined && effects.length === 0 && hit !== null && !hit.roll.healing && !check;

/** Each creature on the card. For one that has been hit, the name and cover stored with the hit are used. */
export function targetsOn(card: Card): CardTarget[] {
  const targets = new Map(card.targets.map((target) => [target.actor, target]));
  for (const { target, hit } of allResults(card))
    if (hit) targets.set(target, { ...targets.get(target), ...hit.target });
  return [...targets.values()];
}

/** A creature that was deleted before the card reached it has only a name. */
export type Row = Pick<CardTarget, "name"> & Partial<ReturnType<typeof rowOf>> & { canRoll?: boolean };

const hasYetToRoll = (card: Card, target: CardTarget) =>
  checkAskedOf(card, target) && !earlierCheck(card, target) && waitingSteps(card, target.actor).length > 0;

/** Whether the roll mode in which a check was asked for, or rolled, keeps its result from this user. */
export function isKeptSecret(card: Card, target: CardTarget, results: readonly Result[]): boolean {
  const secrecy = (results[0]?.check ?? earlierCheck(card, target))?.secrecy;
  if (secrecy === undefined || game.user.isGM) return false;
  const askedInPrivate = card.message.isAuthor && card.check?.secrecy === "private";
  return secrecy === "blind" || !(askedInPrivate || findActor(target.actor)?.isOwner);
}

/** The results that a card shows this user on one creature. */
export function resultsSeen(card: Card, creature: string): Result[] {
  const target = targetsOn(card).find(({ actor }) => actor === creature);
  const results = resultsOn(card, creature);
  return target && !isUnseen(target) && !isKeptSecret(card, target, results) ? results : [];
}

export function rowsOf(card: Card): Row[] {
  return targetsOn(card)
    .filter((target) => !isUnseen(target))
    .flatMap((target): Row[] => {
      const results = resultsOn(card, target.actor);
      if (results.length === 0 && !findActor(target.actor))
        return [{ target: target.actor, name: target.name, isObject: target.isObject, gone: true }];
      const bare = { target: target.actor, name: target.name, isObject: target.isObject, img: pictureOf(target) };
      if (results.length === 0 && isDismissed(card)) return [bare];
      if (results.length === 0 && hasYetToRoll(card, target))
        return [{ ...bare, outcome: "awaited", canRoll: findActor(target.actor)?.isOwner }];
      if (isKeptSecret(card, target, results)) return [{ ...bare, outcome: "rolled", applied: results.length > 0 }];
      return [
        ...results
          .filter((result) => !isBlank(result) && !isBesideEnding(card, result))
          .map((result) => rowOf(card, result, target, true)),
        ...previewsOf(card, target)
          .filter((result) => !isBesideEnding(card, result))
          .map((result) => rowOf(card, result, target, false)),
      ];
    });
}
