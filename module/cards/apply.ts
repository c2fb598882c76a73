/** Resolves a card against each target with the rules, and adds the outcome to the target's ledger. */
import { allowedEffects, effectsOn } from "../../src/cards/effects.ts";
import { ENDING_STEP } from "../../src/cards/ending.ts";
import type { Standing } from "../../src/cards/kind.ts";
import { rollAgainst } from "../../src/cards/rolls.ts";
import { applyChange, type Change, vitalsOf } from "../../src/ledger/change.ts";
import type { Corrections } from "../../src/ledger/entries.ts";
import { changeOf, type Hit, resolutionOf } from "../../src/ledger/hit.ts";
import { rulingOf } from "../../src/ledger/replay.ts";
import { canAct } from "../../src/rules/conditions.ts";
import { copyOf, defenseOf } from "../../src/rules/creature.ts";
import { passes } from "../../src/rules/rolls.ts";
import type { Stacks } from "../../src/rules/statuses.ts";
import { sentence } from "../../src/schema/language.ts";
import type { AskedCheck, CardRoll, CardTarget, RolledCheck } from "../../src/schema/values.ts";
import { type CheckOptions, secrecyOf, testFor } from "../attack/check.ts";
import { d20Roll, resultsOf } from "../attack/roll.ts";
import { moveUses, spentUses } from "../attack/uses.ts";
import { chosenAudience } from "../compat.ts";
import { type Card, isKind, referenceTo } from "../data/card.ts";
import { showDice } from "../integrations/dice-so-nice.ts";
import { iconsDrawn } from "../ledger/icons.ts";
import { asEffect, marksOf, unmark } from "../ledger/marks.ts";
import { ledgerOf } from "../ledger/read.ts";
import { addEntries, circumstancesOf, type Draft, requireWritable } from "../ledger/write.ts";
import { isUnanswered, unlessGone } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { findActor, identityOf, isFromPlayer, isStored } from "../utils/lookup.ts";
import { messageOf, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { type Approval, isTooOld, pendingReason } from "./pending.ts";
import { applyPlacings } from "./placing.ts";
import { checkAskedOf, dueTargets, earlierCheck, setPending, waitingPlacings, waitingSteps } from "./results.ts";
import { applyTransfer } from "./transfer.ts";

/** What a card's step with no dice, such as a rest or a turn's end, needs to know about its target. */
export const standingOf = (actor: Actor.Implementation): Standing => ({
  state: ledgerOf(actor).state,
  max: actor.system.health.max,
  rules: houseRules(),
  spentUses: (recoveries) => spentUses(actor, recoveries),
});

/** After a check, what an item does comes on a failure; or on a success, if the item helps. */
export const takesHold = (asked: AskedCheck | undefined, check: RolledCheck | undefined) =>
  !check || check.passed === (asked?.helps === true);

/** Pairs a roll with its target's current defenses. `stacks` are the target's after the card's earlier rolls. */
export function hitOn(
  { message, source, effects: offered = [], effectsByRoll, rolls, check: asked }: Card,
  roll: CardRoll,
  target: CardTarget,
  actor: Actor.Implementation,
  { stacks = actor.system.stacks, check }: { stacks?: Stacks; check?: RolledCheck } = {},
): Hit {
  const allowed = allowedEffects(effectsByRoll?.[rolls.indexOf(roll)] ?? offered, isFromPlayer(message, source));
  const effects = takesHold(asked, check) ? effectsOn(actor.system, allowed, roll.attack) : [];
  const { reasons: _reasons, d20s: _d20s, secondD20: _second, criticalDice: _critical, ...plain } = target;
  // Ignore being down here. The ledger's replay decides that, since an earlier hit may yet be undone.
  const { isCharacter, ally, conditions } = actor.system;
  const couldAct = canAct({ isCharacter, ally, conditions, down: false }, houseRules());
  return {
    roll: rollAgainst(roll, target),
    effects,
    target: plain,
    defense: defenseOf({ ...copyOf(actor.system), stacks }, houseRules()),
    ...(target.isObject && roll.attack?.roll && { attacked: true }),
    ...(!couldAct && { couldAct }),
    ...(check?.passed && roll.attack && { success: asked?.success ?? "half" }),
    rules: { flatAlwaysCounts: houseRules().flatAlwaysCounts },
  };
}

/** A GM's ruling, such as Miss or Half, on a step of a card that has not been applied yet. */
interface EarlyRuling {
  id: string;
  set: Corrections;
}

interface Application {
  /** A GM clicked to apply the card, which overrides an earlier dismissal. */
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
  const drafts: Draft[] = [];
  const hits: Change[] = [];
  let uses: Change["uses"];
  let unmarks: Card["ends"];
  for (const step of waitingSteps(card, target.actor)) {
    const { id, index, roll } = step;
    if (dismissed.has(id) && !byClick) continue;
    if (dismissed.has(id)) drafts.push({ type: "correction", id, set: { dismissed: false } });
    const entry = { type: "change", id, card: referenceTo(card), ...(check && index === 0 && { check }) } as const;
    const set = ruling?.id === id ? ruling.set : undefined;
    if (set) drafts.push({ type: "correction", id, set });
    if (!roll && !takesHold(card.check, check)) {
      drafts.push({ ...entry, change: {} });
    } else if (!roll) {
      // A mark that was made by hand moves into the ledger before it ends, so that Undo can bring it back.
      if (card.ends && step.name === ENDING_STEP && marksOf(actor, card.ends).length > 0) {
        const marked = { id: `${id}Mark`, change: { effects: [asEffect(card.ends)] } };
        drafts.push({ type: "change", ...marked });
        state = applyChange(state, marked.change, { id: marked.id, ...met });
        unmarks = card.ends;
      }
      const change = step.change({ ...standingOf(actor), state });
      uses ??= change.uses;
      drafts.push({ ...entry, change });
    } else if (step.isVoid?.(vitalsOf(state, max))) {
      drafts.push({ ...entry, change: {} });
    } else {
      const listed = card.targets.find((each) => each.roll === index && each.actor === target.actor);
      const hit = hitOn(card, roll, listed ?? target, actor, {
        check,
        ...(hits.length > 0 && { stacks: state.stacks }),
      });
      const change = changeOf(hit, rulingOf(set ?? {}));
      const isMiss = resolutionOf(hit, rulingOf(set ?? {}))?.steps === null;
      const vetoed = !isMiss && !Hooks.call("armorGrade.preHit", actor, structuredClone(change), card.message);
      drafts.push({ ...entry, hit, change: changeOf(hit), ...(vetoed && { vetoed }) });
      if (isMiss || vetoed) continue;
      hits.push(change);
      state = applyChange(state, change, { id, ...met });
    }
  }
  return { drafts, hits, uses, unmarks };
}

/** Rolls the check that a card asks of a creature. With `options` a user clicked to roll, and their roll mode counts. */
export async function rollAsked(
  { message }: Card,
  asked: AskedCheck,
  actor: Actor.Implementation,
  options?: CheckOptions,
): Promise<RolledCheck> {
  const test = testFor(actor, asked, options);
  const own = options && secrecyOf(chosenAudience());
  const secrecy = own === "blind" ? own : (asked.secrecy ?? own);
  const roll = await d20Roll(test).evaluate({ allowInteractive: options !== undefined && secrecy !== "blind" });
  if (message.whisper.length === 0 && !secrecy && !identityOf(actor).hidden) showDice(roll);
  const d20s = resultsOf(roll);
  return { test, d20s, passed: passes(test, d20s, asked.difficulty), ...(secrecy && { secrecy }) };
}

/** Applies a card's remaining steps to one creature, in one ledger write. Call it inside `inQueue("ledger", …)`. */
export async function applyTo(card: Card, target: CardTarget, application: Application = {}): Promise<void> {
  const actor = findActor(target.actor);
  if (!actor) return;
  await requireWritable(actor);
  const asked = waitingSteps(card, target.actor).length > 0 ? checkAskedOf(card, target) : undefined;
  const check = asked && (earlierCheck(card, target) ?? (await rollAsked(card, asked, actor, application.options)));
  const { drafts, hits, uses, unmarks } = resolveSteps(card, target, actor, application, check);
  await unlessGone(
    () => isStored(actor),
    () => allOf([moveUses(actor, uses), addEntries(actor, drafts)]),
  );
  if (unmarks) await unmark(actor, unmarks);
  for (const change of hits) Hooks.callAll("armorGrade.hit", actor, structuredClone(change), card.message);
  await iconsDrawn(actor.uuid);
}

async function applySteps(card: Card, targets: readonly CardTarget[], byClick: boolean): Promise<void> {
  const due = targets.filter((target) => byClick || !isTooOld(card, target));
  // Each creature takes its cards in order, so that a hit meets the stacks and effects that the one before it left.
  await allOf(
    due.map((target) => inQueue("ledger", [findActor(target.actor)], () => applyTo(card, target, { byClick }))),
  );
  if (due.length < targets.length) await setPending(card, "old");
}

/** Applies a card, whole or only these targets and placings, or writes on the card why it waits. */
export async function applyCard(
  card: Card,
  approval: Approval,
  targets = card.targets,
  placings = card.placings,
): Promise<void> {
  const due = dueTargets(card, [...new Map(targets.map((target) => [target.actor, target])).values()]);
  if (due.length + waitingPlacings(card, placings).length === 0) return;
  const reason = pendingReason(card, approval);
  if (reason) return setPending(card, reason);
  const byClick = approval === "click";
  try {
    if (isKind(card, "transfer")) await applyTransfer(card, byClick);
    else await allOf([applySteps(card, due, byClick), applyPlacings(card, placings, byClick)]);
  } catch (error) {
    // A write that timed out may still arrive, or be sent again, so the card is not marked as failed.
    if (isUnanswered(error)) throw error;
    // This tab may have missed another's tokens. A card marked as failed would keep every tab from finishing them.
    if (placings.length > 0 && error instanceof Refusal && error.key === "stale") throw error;
    const cause = error instanceof Refusal ? error.sentence : sentence("Refusal.failed", { cause: messageOf(error) });
    await setPending(card, "failed", cause);
  }
}
