/**
 * Records the start and the end of a creature's turn in its ledger. The ids come from the combat, the round and the
 * token, so stepping the tracker back and forward repeats nothing.
 */
import { stepNameOf, TICK_STEPS, turnEnd } from "../../src/cards/kinds/turn.ts";
import { applyChange } from "../../src/ledger/change.ts";
import { isRecorded, movedBy } from "../../src/ledger/replay.ts";
import { isDefeated } from "../../src/rules/dying.ts";
import type { TurnEvent } from "../../src/rules/turn-order.ts";
import { regenerationOf, ticksOf } from "../../src/rules/turns.ts";
import { hash } from "../../src/schema/hash.ts";
import type { Unrolled } from "../attack/roll.ts";
import { cardTargetOf } from "../attack/targets.ts";
import { moveUses, spentUses } from "../attack/uses.ts";
import { applyTo, standingOf } from "../cards/apply.ts";
import { resultsOn } from "../cards/results.ts";
import { type Card, referenceTo } from "../data/card.ts";
import { iconsDrawn } from "../ledger/icons.ts";
import { currentVitals, ledgerOf } from "../ledger/read.ts";
import { addEntries, circumstancesOf, requireWritable } from "../ledger/write.ts";
import { unlessGone, until } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { schedule } from "../sync/tasks.ts";
import { isFighting, isStored, nameOf } from "../utils/lookup.ts";
import { Refusal, requireGM } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { cardsFor, holds, holdsAny, postTurnCards, type Turn, type TurnPart } from "./turn-cards.ts";

type Phase = TurnEvent["phase"];

const has = ({ id, actor }: Pick<Turn, "id" | "actor">, step: string) => isRecorded(ledgerOf(actor), `${id}-${step}`);

const hasBegun = (turn: Turn) => ["turnStart", ...TICK_STEPS].some((step) => has(turn, step));

const isOpen = (turn: Turn) => isStored(turn.actor) && !has(turn, "turnEnd");

/** Whether anything of this turn is in its creature's ledger, or on a card. */
export const isKnown = (turn: Turn) => hasBegun(turn) || has(turn, "turnEnd") || cardsFor(turn).length > 0;

/** The damage and the healing that the creature would have at a turn's start, less what this turn has had. */
function ticksLeft(turn: Turn): Unrolled[] {
  const { health, stacks } = currentVitals(turn.actor);
  const damage = ticksOf(health, stacks, houseRules()).map((tick) => ({ ...tick, healing: null }));
  const flat = regenerationOf(turn.actor.system);
  const heals = flat > 0 && (health.value < health.max || damage.length > 0);
  const ticks = heals ? [...damage, { attack: null, status: null, healing: { dice: [], flat } }] : damage;
  return ticks.filter((tick) => !has(turn, stepNameOf(tick)));
}

/** A status that is gained during its bearer's turn does not tick until the tracker next comes to that turn. */
function ticksDue(turn: Turn): Unrolled[] {
  const left = ticksLeft(turn);
  return hasBegun(turn) ? left.filter((tick) => turn.due?.includes(stepNameOf(tick))) : left;
}

/** Whether ending the turn removes a stack, or one of a dying character's remaining turns. */
function takesAnything({ id, actor }: Turn): boolean {
  const { state } = ledgerOf(actor);
  const met = { id: `${id}-turnEnd`, ...circumstancesOf(actor) };
  const { stacks, life } = movedBy(state, applyChange(state, turnEnd(standingOf(actor)), met), met.max);
  return Object.keys(stacks).length > 0 || life !== undefined;
}

/** Does a job for each creature that is still in the world, all at once. */
function forEach<Part extends { turn: Turn }>(parts: readonly Part[], job: (part: Part) => Promise<void>) {
  const run = (part: Part) =>
    unlessGone(
      () => isStored(part.turn.actor),
      () => job(part),
    );
  return allOf(parts.map(run));
}

/** If two tabs post a card for one turn, both apply the first. */
function firstCard({ turn, ticks, ends }: TurnPart): Card | undefined {
  const isWanted = (card: Card) => holdsAny(card, turn, ticks) || (ends && holds(card, turn, "turnEnd"));
  return cardsFor(turn).find((card) => card.message.author?.isGM && isWanted(card));
}

/**
 * Restores per-round uses, then writes the ledger entry. The entry is last, since other tabs take it to mean "done".
 */
export async function recordStart(turn: Omit<Turn, "target">): Promise<void> {
  if (has(turn, "turnStart")) return;
  const uses = spentUses(turn.actor, ["round"], turn.round);
  await moveUses(turn.actor, uses);
  await addEntries(turn.actor, [{ type: "change", id: `${turn.id}-turnStart`, change: { turnStart: true, uses } }]);
}

async function recordEnd({ id, actor }: Turn, card?: Card): Promise<void> {
  const change = turnEnd(standingOf(actor));
  await addEntries(actor, [{ type: "change", id: `${id}-turnEnd`, change, ...(card && { card: referenceTo(card) }) }]);
  await iconsDrawn(actor.uuid);
}

async function start(turns: readonly Turn[]): Promise<void> {
  const parts = turns.map((turn) => ({ turn, ticks: ticksDue(turn), ends: false }));
  await postTurnCards(parts.filter((part) => !firstCard(part)));
  await forEach(parts, async (part) => {
    const card = firstCard(part);
    if (card) await applyTo(card, part.turn.target);
    await recordStart(part.turn);
  });
}

const cardAtStart = (turn: Turn) =>
  cardsFor(turn).find((card) =>
    resultsOn(card, turn.actor.uuid).some(({ card: from, change }) => from?.id === card.id && !change.turnEnd),
  );

/** Ends turns. Any stacks lost are shown on the card from the turn's start, or else on a new card. */
async function end(turns: readonly Turn[]): Promise<void> {
  const parts = turns.map((turn) => {
    const isShown = takesAnything(turn);
    const begun = isShown ? cardAtStart(turn) : undefined;
    return { turn, ticks: [], ends: isShown && !begun, begun };
  });
  await postTurnCards(parts.filter((part) => !firstCard(part)));
  await forEach(parts, (part) => {
    const card = firstCard(part);
    return card ? applyTo(card, part.turn.target) : recordEnd(part.turn, part.begun);
  });
}

/** If a turn's start was never recorded, as when no GM was online, its end applies the start first. */
const startsIn = (turn: Turn, phase: Phase) => phase === "start" || (phase === "end" && !has(turn, "turnStart"));

function endChangesAnything(turn: Turn): boolean {
  const hasTimers = ledgerOf(turn.actor).state.effects.some(({ turns }) => turns !== null);
  return takesAnything(turn) || hasTimers || turn.actor.system.life.state === "dying";
}

/**
 * In a player's tab, when no GM has acted: posts a card that waits for a GM, if the turn would change the creature. If
 * the player owns the creature, the rest of the turn goes straight into its ledger.
 */
async function leaveForGM(turns: readonly Turn[], phase: Phase): Promise<void> {
  const parts = turns.map((turn) => {
    const isLeft = (step: string) => cardsFor(turn).some((card) => holds(card, turn, step));
    const starts = startsIn(turn, phase);
    const mayTick = phase === "start" || (starts && !TICK_STEPS.some(isLeft));
    const ticks = mayTick ? ticksDue(turn).filter((tick) => !isLeft(stepNameOf(tick))) : [];
    const isOver = phase !== "start" && !isLeft("turnEnd");
    return { turn, ticks, ends: isOver && endChangesAnything(turn), starts, isOver };
  });
  await postTurnCards(parts);
  await forEach(parts, async ({ turn, ends, starts, isOver }) => {
    if (!turn.actor.isOwner) return;
    await requireWritable(turn.actor);
    if (starts) await recordStart(turn);
    if (isOver && !ends) await recordEnd(turn);
  });
}

async function take(turns: readonly Turn[], phase: Phase): Promise<void> {
  const open = () => turns.filter(isOpen);
  if (!game.user.isGM) return leaveForGM(open(), phase);
  await allOf(open().map(({ actor }) => requireWritable(actor)));
  await start(open().filter((turn) => startsIn(turn, phase)));
  if (phase !== "start") await end(open());
}

/** How long a player's tab waits for a GM's to start a turn. */
const START_MS = 2000;

/**
 * Resolves once the start of each of these turns is recorded, by a GM's tab or else by this one. A start that came after
 * a manoeuvre would end the manoeuvre at once, and give back its use.
 */
export async function ensureStarted(turns: readonly Turn[]): Promise<void> {
  const unstarted = () => turns.filter((turn) => isOpen(turn) && !has(turn, "turnStart"));
  if (unstarted().length === 0) return;
  if (!game.user.isGM && game.users.activeGM)
    await until(() => unstarted().length === 0, ["updateActor", "updateToken"], START_MS);
  const actors = turns.map(({ actor }) => actor);
  await inQueue("ledger", actors, () => take(unstarted(), "start"));
}

/** Outside combat nothing ticks, unless a GM passes a whole turn for a creature. */
export async function passTurn(actor: Actor.Implementation): Promise<void> {
  requireGM();
  if (isFighting(actor)) throw new Refusal("inCombat", { name: nameOf(actor) });
  const turn = { id: foundry.utils.randomID(), round: 0, actor, target: cardTargetOf(actor) };
  await inQueue("ledger", [actor], () => take([turn], "end"));
}

/**
 * Schedules one phase of the turns that are taken together. A skipped turn does nothing, unless its creature is
 * defeated: the tracker skips those, but their stacks run out. A turn's start can run again, in case the GM stepped
 * back for one more attack; each status still ticks once.
 */
export function scheduleTurns(given: readonly Turn[], phase: Phase): void {
  const turns = given
    .filter(({ actor }) => phase !== "skip" || isDefeated(actor.system.life))
    .map((turn) => (phase === "start" ? { ...turn, due: ticksLeft(turn).map(stepNameOf) } : turn));
  const isDue = (turn: Turn) =>
    isOpen(turn) && (phase !== "start" || !has(turn, "turnStart") || ticksDue(turn).length > 0);
  const actors = turns.map(({ actor }) => actor);
  schedule(`turn-${hash(turns.map(({ id, actor }) => [id, actor.uuid]))}-${phase}`, {
    isNeeded: () => turns.some(isDue),
    run: () => inQueue("ledger", actors, () => take(turns, phase)),
    first: game.user.isGM ? "lead" : game.users.activeGM ? "other" : "self",
    retries: true,
  });
}

/** Whether a turn began, and nothing has recorded its end or left that on a card. */
export const isUnfinished = (turn: Turn) =>
  hasBegun(turn) && isOpen(turn) && !cardsFor(turn).some((card) => holds(card, turn, "turnEnd"));

/** Whether a turn's start is not recorded, and no player has left it on a card for a GM to decide on. */
export const isUnstarted = (turn: Turn) =>
  !has(turn, "turnStart") && cardsFor(turn).every(({ message }) => message.author?.isGM);
