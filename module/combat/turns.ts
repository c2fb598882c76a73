/**
 * Records the start and the end of a creature's turn in its ledger. The ids come from the combat, the round and the
 * combatant, so stepping the tracker back and forward repeats nothing.
 */
import { turnEnd } from "../../src/cards/kinds/turn.ts";
import { applyChange } from "../../src/ledger/change.ts";
import { isRecorded, movedBy } from "../../src/ledger/replay.ts";
import { isDefeated } from "../../src/rules/dying.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import type { TurnEvent } from "../../src/rules/turn-order.ts";
import { regenerationOf, ticksOf } from "../../src/rules/turns.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { postCard } from "../attack/post.ts";
import { rollDice, type Rolled, type Unrolled } from "../attack/roll.ts";
import { cardTargetOf } from "../attack/targets.ts";
import { moveUses, spentUses } from "../attack/uses.ts";
import { applyTo, standingOf } from "../cards/apply.ts";
import { resultsOn } from "../cards/results.ts";
import { type Card, isKind, recentCards, referenceTo } from "../data/card.ts";
import { iconsDrawn } from "../ledger/icons.ts";
import { currentVitals, ledgerOf } from "../ledger/read.ts";
import { addEntries, circumstancesOf, requireWritable } from "../ledger/write.ts";
import { unlessGone } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { schedule } from "../sync/tasks.ts";
import { isFighting, isStored, nameOf } from "../utils/lookup.ts";
import { Refusal, requireGM } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";

export interface Turn {
  id: string;
  round: number;
  actor: Actor.Implementation;
  /** The creature as the turn's card names it. */
  target: CardTarget;
}

const has = ({ id, actor }: Turn, step: string) => isRecorded(ledgerOf(actor), `${id}-${step}`);

const cardsFor = ({ id }: Turn) => recentCards().filter(({ sharedId }) => sharedId === id);

/** The damage and the healing that are still to come at the turn's start. */
function ticksDue(turn: Turn): Unrolled[] {
  if ([...STATUSES, "roll"].some((step) => has(turn, step))) return [];
  const { health, stacks } = currentVitals(turn.actor);
  const damage = ticksOf(health, stacks, houseRules()).map((tick) => ({ ...tick, healing: null }));
  const flat = regenerationOf(turn.actor.system);
  const heals = flat > 0 && (health.value < health.max || damage.length > 0);
  return heals ? [...damage, { attack: null, status: null, healing: { dice: [], flat } }] : damage;
}

/** Whether ending the turn removes a stack, or one of a dying character's remaining turns. */
function takesAnything({ id, actor }: Turn): boolean {
  const { state } = ledgerOf(actor);
  const met = { id: `${id}-turnEnd`, ...circumstancesOf(actor) };
  const { stacks, life } = movedBy(state, applyChange(state, turnEnd(standingOf(actor)), met), met.max);
  return Object.keys(stacks).length > 0 || life !== undefined;
}

/** Posts a turn's card. The tab may be unattended, so its dice are never rolled by hand. */
async function postTurnCard(turn: Turn, ticks: Unrolled[], ends: boolean): Promise<void> {
  const rolled: Rolled[] = [];
  for (const tick of ticks) rolled.push(await rollDice(tick, [], false));
  await postCard(
    {
      kind: "turn",
      turn: turn.id,
      round: turn.round,
      rolls: rolled.map(({ roll }) => roll),
      ends,
      targets: [turn.target],
    },
    { rolls: rolled.flatMap(({ rolls }) => rolls), audience: { whisper: [], blind: false }, speaker: "Card.statuses" },
  );
}

const hasTicks = ({ rolls }: Card) => rolls.length > 0;
const hasEnd = (card: Card) => isKind(card, "turn") && card.request.ends;

/** If two tabs post a card for one turn, both apply the first. */
async function applyTurnCard(turn: Turn, isWanted: (card: Card) => boolean, post: () => Promise<void>): Promise<void> {
  const first = () => cardsFor(turn).find((card) => card.message.author?.isGM && isWanted(card));
  if (!first()) await post();
  const card = first();
  if (card) await applyTo(card, turn.target);
}

/**
 * Restores per-round uses, then writes the ledger entry. The entry is last, since other tabs take it to mean "done".
 */
async function recordStart(turn: Turn): Promise<void> {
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

async function start(turn: Turn): Promise<void> {
  const ticks = ticksDue(turn);
  if (ticks.length > 0) await applyTurnCard(turn, hasTicks, () => postTurnCard(turn, ticks, false));
  await recordStart(turn);
}

/** Ends a turn. Any stacks lost are shown on the card from the turn's start, or else on a new card. */
async function end(turn: Turn): Promise<void> {
  if (!takesAnything(turn)) return recordEnd(turn);
  const begun = cardsFor(turn).find(
    (card) => hasTicks(card) && resultsOn(card, turn.actor.uuid).some((result) => result.card?.id === card.id),
  );
  await (begun ? recordEnd(turn, begun) : applyTurnCard(turn, hasEnd, () => postTurnCard(turn, [], true)));
}

/**
 * In a player's tab, when no GM has acted: posts a card that waits for a GM, if the turn would change the creature. If
 * the player owns the creature, the rest of the turn goes straight into its ledger.
 */
async function leaveForGM(turn: Turn, phase: TurnEvent["phase"]): Promise<void> {
  const cards = cardsFor(turn);
  const starts = phase === "start" || (phase === "end" && !has(turn, "turnStart"));
  const ticks = starts && !cards.some(hasTicks) ? ticksDue(turn) : [];
  const ends = phase !== "start" && !cards.some(hasEnd);
  const hasTimers = ledgerOf(turn.actor).state.effects.some(({ turns }) => turns !== null);
  const endChanges = takesAnything(turn) || hasTimers || turn.actor.system.life.state === "dying";
  if (ticks.length > 0 || (ends && endChanges)) await postTurnCard(turn, ticks, ends && endChanges);
  if (!turn.actor.isOwner) return;
  await requireWritable(turn.actor);
  if (starts) await recordStart(turn);
  if (ends && !endChanges) await recordEnd(turn);
}

async function take(turn: Turn, phase: TurnEvent["phase"]): Promise<void> {
  if (has(turn, "turnEnd")) return;
  if (!game.user.isGM) return leaveForGM(turn, phase);
  await requireWritable(turn.actor);
  // If the turn's start was never recorded, as when no GM was online, apply the start first.
  if (phase === "start" || (phase === "end" && !has(turn, "turnStart"))) await start(turn);
  if (phase !== "start") await end(turn);
}

/** Outside combat nothing ticks, unless a GM passes a whole turn for a creature. */
export async function passTurn(actor: Actor.Implementation): Promise<void> {
  requireGM();
  if (isFighting(actor)) throw new Refusal("inCombat", { name: nameOf(actor) });
  const turn = { id: foundry.utils.randomID(), round: 0, actor, target: cardTargetOf(actor) };
  await inQueue("ledger", [actor], () => take(turn, "end"));
}

/** A skipped turn does nothing, unless its creature is defeated: the tracker skips those, but their stacks run out. */
export function scheduleTurn(turn: Turn, phase: TurnEvent["phase"]): void {
  const { actor } = turn;
  if (phase === "skip" && !isDefeated(actor.system.life)) return;
  // A turn's start that dealt no damage can run again, in case the GM stepped back for one more attack.
  const ticks = ticksDue(turn).length > 0;
  const isNeeded = () =>
    isStored(actor) &&
    !has(turn, "turnEnd") &&
    (phase !== "start" || !has(turn, "turnStart") || (ticks && ticksDue(turn).length > 0));
  const run = () =>
    inQueue("ledger", [actor], () =>
      unlessGone(
        () => isStored(actor),
        () => take(turn, phase),
      ),
    );
  const first = game.user.isGM ? "lead" : game.users.activeGM ? "other" : "self";
  schedule(`turn-${turn.id}-${phase}`, { isNeeded, run, first, retries: true });
}

/** Whether a GM's tab closed after the tracker left this turn, and before anything recorded its end. */
export const wasCutShort = (turn: Turn) =>
  has(turn, "turnStart") && !has(turn, "turnEnd") && !cardsFor(turn).some(hasEnd);
