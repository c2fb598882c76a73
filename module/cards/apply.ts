/** Resolves a card against each target with the rules, and adds the outcome to the target's ledger. */
import { allowedEffects, type CardAction, rollAgainst } from "../../src/cards/request.ts";
import { applyChange, type Change, healthOf } from "../../src/ledger/change.ts";
import type { Corrections } from "../../src/ledger/entries.ts";
import { changeOf, type Hit, resolutionOf } from "../../src/ledger/hit.ts";
import { movedBy, rulingOf } from "../../src/ledger/replay.ts";
import { canAct } from "../../src/rules/conditions.ts";
import { copyOf, defenseOf } from "../../src/rules/creature.ts";
import { isDown, restHits } from "../../src/rules/health.ts";
import { passes } from "../../src/rules/rolls.ts";
import { isTicking } from "../../src/rules/turns.ts";
import type { CardRoll, CardTarget, RolledCheck } from "../../src/schema/values.ts";
import { type CheckOptions, testFor } from "../attack/check.ts";
import { moveUses, spentUses } from "../attack/pay.ts";
import { d20Roll, resultsOf } from "../attack/roll.ts";
import { type Card, referenceTo } from "../data/card.ts";
import { showDice } from "../integrations/dice-so-nice.ts";
import { iconsDrawn } from "../ledger/icons.ts";
import { ledgerOf } from "../ledger/read.ts";
import { addEntries, circumstancesOf, type Draft, requireWritable } from "../ledger/write.ts";
import { isUnanswered, unlessGone } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { findActor, identityOf, isFromPlayer, isStored } from "../utils/lookup.ts";
import { messageOf } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { type Approval, isTooOld, pendingReason } from "./pending.ts";
import { awaitsCheck, setPending, waitingSteps } from "./results.ts";

const RECOVERS = { short: ["round", "short"], long: ["round", "short", "long"] } as const;

export function actionChange(action: CardAction, actor: Actor.Implementation): Change {
  if (action === "turnEnd") return { turnEnd: houseRules().decay };
  if (action === "putOut") return { stacks: { burning: -1 } };
  if (action === "check") return {};
  if (action === "stabilise") return { stabilise: true };
  const length = action === "shortRest" ? "short" : "long";
  return {
    clear: true,
    rest: true,
    restLength: length,
    heal: restHits(length, actor.system.health.max, ledgerOf(actor).state.shortRests, houseRules().shortRests),
    uses: spentUses(actor, RECOVERS[length]),
  };
}

/** A roll against a target as it now stands, or with the stacks that the card's earlier rolls have left it. */
export function hitOn(
  { message, request }: Card,
  roll: CardRoll,
  target: CardTarget,
  actor: Actor.Implementation,
  stacks = actor.system.stacks,
): Hit {
  const effects = allowedEffects(request.effects, isFromPlayer(message, request));
  const { reasons: _reasons, d20s: _d20s, secondD20: _second, criticalDice: _critical, ...plain } = target;
  // Whether it was down is for the replay to say, since an earlier hit may yet be undone.
  const { isCharacter, conditions } = actor.system;
  const couldAct = canAct({ isCharacter, conditions, down: false }, houseRules());
  return {
    roll: rollAgainst(roll, target),
    effects,
    target: plain,
    defense: defenseOf({ ...copyOf(actor.system), stacks }, houseRules()),
    ...(!couldAct && { couldAct }),
    rules: { flatAlwaysCounts: houseRules().flatAlwaysCounts },
  };
}

/** A ruling that a GM gives on a row while it still waits. */
interface EarlyRuling {
  id: string;
  set: Corrections;
}

interface Application {
  /** A GM asked for it, so it overrides a dismissal. */
  byClick?: boolean;
  ruling?: EarlyRuling;
  /** For the check that the card asks for. */
  options?: CheckOptions;
}

function resolveSteps(
  card: Card,
  target: CardTarget,
  actor: Actor.Implementation,
  { byClick, ruling }: Application,
  check?: RolledCheck,
) {
  const met = circumstancesOf(actor);
  const { max } = met;
  const { dismissed, ...ledger } = ledgerOf(actor);
  let { state } = ledger;
  let float = 0;
  const drafts: Draft[] = [];
  const [changes, hits]: [Change[], Change[]] = [[], []];
  for (const { id, index, roll, action } of waitingSteps(card, target.actor)) {
    if (dismissed.has(id) && !byClick) continue;
    if (dismissed.has(id)) drafts.push({ type: "correction", id, set: { dismissed: false } });
    const entry = { type: "change", id, card: referenceTo(card), ...(check && { check }) } as const;
    const set = ruling?.id === id ? ruling.set : undefined;
    if (set) drafts.push({ type: "correction", id, set });
    if (action) {
      changes.push(actionChange(action, actor));
      drafts.push({ ...entry, change: changes.at(-1)! });
    } else if (
      roll.status
        ? !isTicking(roll.status, healthOf(state, max), state.stacks)
        : card.request.turn && isDown(healthOf(state, max))
    ) {
      drafts.push({ ...entry, change: {} });
    } else {
      const listed = card.targets.find((each) => each.roll === index && each.actor === target.actor);
      const success = check?.passed && (card.request.check?.success ?? "half");
      const hit = {
        ...hitOn(card, roll, listed ?? target, actor, roll.by && state.stacks),
        ...(success && { success }),
      };
      const change = changeOf(hit, rulingOf(set ?? {}));
      const isMiss = resolutionOf(hit, rulingOf(set ?? {}))?.steps === null;
      const vetoed = !isMiss && !Hooks.call("armorGrade.preHit", actor, structuredClone(change), card.message);
      drafts.push({ ...entry, hit, change: changeOf(hit), ...(vetoed && { vetoed }) });
      if (isMiss || vetoed) continue;
      const after = applyChange(state, change, { id, ...met });
      // Two Hits clear one N box, so healing floats the boxes that it cleared.
      float += change.heal ? movedBy(state, after, max).boxes : -(change.damage ?? 0);
      hits.push(change);
      state = after;
    }
  }
  // A private card floats nothing over the token, since all would see it.
  return { drafts, hits, float: card.message.whisper.length > 0 ? 0 : float, uses: changes[0]?.uses };
}

/** The result goes into the creature's ledger, so that it counts once whoever rolls, and no GM need be there. */
async function rollAsked(
  { request, message }: Card,
  actor: Actor.Implementation,
  options?: CheckOptions,
): Promise<RolledCheck | undefined> {
  if (!request.check) return undefined;
  const test = testFor(actor, request.check, options);
  const roll = await d20Roll(test).evaluate({ allowInteractive: options !== undefined });
  if (message.whisper.length === 0 && !identityOf(actor).hidden) showDice(roll);
  return { test, d20s: resultsOf(roll), passed: passes(roll.total, request.check.difficulty) };
}

/** Applies what is left of a card to one creature, in one write. Call it in the creature's queue. */
export async function applyTo(card: Card, target: CardTarget, application: Application = {}): Promise<void> {
  const actor = findActor(target.actor);
  if (!actor) return;
  await requireWritable(actor);
  const asks = card.request.check && waitingSteps(card, target.actor).length > 0;
  const check = asks ? await rollAsked(card, actor, application.options) : undefined;
  const { drafts, hits, float, uses } = resolveSteps(card, target, actor, application, check);
  await unlessGone(
    () => isStored(actor),
    () => allOf([addEntries(actor, drafts, { float }), moveUses(actor, uses)]),
  );
  for (const change of hits) Hooks.callAll("armorGrade.hit", actor, structuredClone(change), card.message);
  await iconsDrawn(actor.uuid);
}

/** Applies a card to these targets together, or writes on the card why it waits. */
export async function applyCard(card: Card, approval: Approval, targets = card.targets): Promise<void> {
  const waiting = [...new Map(targets.map((target) => [target.actor, target])).values()].filter(
    (target) => waitingSteps(card, target.actor).length > 0 && !awaitsCheck(card, target),
  );
  if (waiting.length === 0) return;
  const reason = pendingReason(card, approval);
  if (reason) return setPending(card, reason);
  const byClick = approval === "click";
  const due = waiting.filter((target) => byClick || !isTooOld(card, target));
  try {
    await allOf(
      due.map((target) => inQueue("ledger", [findActor(target.actor)], () => applyTo(card, target, { byClick }))),
    );
  } catch (error) {
    // A write that got no answer is sent again by itself.
    if (isUnanswered(error)) throw error;
    return setPending(card, "failed", messageOf(error));
  }
  if (due.length < waiting.length) await setPending(card, "old");
}
