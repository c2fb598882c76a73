/**
 * Works out which turns start and end from the tracker's position. Core's own turn events run only for the active GM,
 * who may be absent, or have a frozen tab or two tabs open. Here every GM tab finds the same turns, and so does a
 * player who moves the tracker.
 */
import { turnKeyOf, turnsOf } from "../../src/rules/initiative.ts";
import { hasWrapped, type Position, turnEvents } from "../../src/rules/turn-order.ts";
import { cardTargetOf } from "../attack/targets.ts";
import { allOf } from "../sync/queue.ts";
import { actsIn, findActor } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { reviewRoundEnd, scheduleRoundEnd } from "./round-end.ts";
import { actingIn, changesSquad, combatsWith, inInitiative, orderOf } from "./squads.ts";
import type { Turn } from "./turn-cards.ts";
import { isKnown, isUnfinished, isUnstarted, scheduleTurns } from "./turns.ts";

type Member = Combatant.Implementation;

/** The tracker at one moment. `order` lists a squad once, since its members share a turn. */
interface Snapshot extends Position {
  /** The combatants of each turn. They are kept here, since the next change may remove one from the combat. */
  squads: Map<string, Member[]>;
  /** Those whose turn is under way. One that is given another initiative or side in mid-turn is still among them. */
  acting: Member[];
}

const snapshots = new WeakMap<Combat.Implementation, Snapshot>();

function snapshotOf(combat: Combat.Implementation): Snapshot {
  const turns = [...turnsOf(orderOf(combat))];
  const squads = new Map(turns.map(([key, members]) => [key, members.map(({ document }) => document)]));
  const current = combat.started && combat.combatant ? turnKeyOf(inInitiative(combat.combatant)) : null;
  // When `turn` passes the end of the order, core adds a round in memory but never saves it. So read the stored round.
  return { round: combat._source.round ?? 0, order: [...squads.keys()], current, squads, acting: actingIn(combat) };
}

/**
 * Whose turn it is, in a turn's id. It is the token, so that a combatant who is removed and added again has no second
 * turn in that round. An unlinked token has a ledger to itself, and goes by a fixed word: a squad's turns then have one
 * id, and can share a card. A token that is given two combatants has two turns.
 */
function takerOf(combat: Combat.Implementation, { id, token }: Member): string | null {
  const isSecond = combat.combatants.some((other) => other.token === token && (other.id ?? "") < (id ?? ""));
  if (!token || isSecond) return id;
  return token.actorLink ? token.id : "token";
}

function turnsFor(combat: Combat.Implementation, round: number, members: readonly Member[]): Turn[] {
  return members.flatMap((member) => {
    const actor = member.actor && findActor(member.actor.uuid);
    if (!actor || !actsIn(round, member)) return [];
    const target = cardTargetOf(member.token ?? actor);
    const turnBy = (taker: string | null) => ({
      id: `${combat.id}-${round}-${taker}`,
      round,
      actor,
      target: { ...target, hidden: target.hidden || member.hidden },
    });
    // Earlier versions named every turn after its combatant. A turn that one of them began keeps that id.
    const old = turnBy(member.id);
    return isKnown(old) ? old : turnBy(takerOf(combat, member));
  });
}

/** The turn of each creature that is acting now, in any combat. */
export const turnsUnderWay = (): Turn[] =>
  game.combats.filter(({ started }) => started).flatMap((combat) => turnsFor(combat, combat.round, actingIn(combat)));

/**
 * Ends the turns that began and now lie behind the tracker. Such a turn is left when a GM's tab closes too soon, or when
 * the order changes under it.
 */
function endTurnsBehind(combat: Combat.Implementation, round: number): void {
  const current = Math.max(0, combat.turns.indexOf(actingIn(combat)[0]!));
  scheduleTurns(turnsFor(combat, round - 1, combat.turns.slice(current)).filter(isUnfinished), "end");
  scheduleTurns(turnsFor(combat, round, combat.turns.slice(0, current)).filter(isUnfinished), "end");
}

const without = (members: readonly Member[], others: readonly Member[]) =>
  members.filter((member) => !others.includes(member));

/** Schedules what a change of the tracker asks for. `moves` is false if it was made with no wish to pass the turn on. */
function scheduleBetween(combat: Combat.Implementation, before: Snapshot, now: Snapshot, moves: boolean): void {
  const events = moves ? turnEvents(before, now) : [];
  const goingOn = before.round === now.round ? before.acting.filter((member) => now.acting.includes(member)) : [];
  const removed = without([...before.squads.values()].flat(), combat.turns);
  const ending = events.some(({ phase }) => phase === "end")
    ? without(before.acting, goingOn)
    : before.acting.filter((member) => removed.includes(member));
  scheduleTurns(turnsFor(combat, before.round, ending), "end");
  if (game.user.isGM) scheduleTurns(turnsFor(combat, before.round, removed).filter(isUnfinished), "end");
  if (game.user.isGM && events.length > 0) endTurnsBehind(combat, now.round);
  for (const { round, combatant: squad } of events.filter(({ phase }) => phase === "skip"))
    scheduleTurns(turnsFor(combat, round, without(now.squads.get(squad) ?? [], ending)), "skip");
  // A jump over several rounds ends one.
  if (now.round > before.round) scheduleRoundEnd(combat, now.round - 1);
  // One who joins a turn that is under way starts then, and not as it ends.
  if (events.length > 0 || goingOn.length > 0)
    scheduleTurns(turnsFor(combat, now.round, without(now.acting, goingOn)), "start");
}

/** Takes a new snapshot after a change by this user, and schedules the turns that started or ended since the last. */
function follow(combat: Combat.Implementation | null, userId?: string, moves = false): void {
  if (!combat) return;
  // Core sorts `turns` only after the hook has returned, so wait for a microtask.
  void Promise.resolve().then(() => {
    const before = snapshots.get(combat);
    const now = snapshotOf(combat);
    const isSameTurn = before?.round === now.round && before.acting.some((member) => now.acting.includes(member));
    const stillActing = isSameTurn && (!moves || before.current === now.current) ? before.acting : [];
    const acting = combat.turns.filter((member) => now.acting.includes(member) || stillActing.includes(member));
    snapshots.set(combat, { ...now, acting });
    if (!before || !(game.user.isGM || userId === game.user.id)) return;
    if (moves && game.user.isGM && userId === game.user.id && hasWrapped(before, now)) {
      attempt(() => combat.update({ round: now.round + 1, turn: 0 }));
    }
    scheduleBetween(combat, before, now, moves);
  });
}

/**
 * Core copies `hidden` to a combatant only as it joins. Without this, the tracker would name a token that has since
 * been hidden.
 */
function hideCombatants(token: TokenDocument.Implementation, hidden: boolean): Promise<void> {
  const combatants = game.combats.contents.flatMap((combat) =>
    combat.combatants.filter((each) => each.token === token),
  );
  return allOf(combatants.map((combatant) => combatant.update({ hidden })));
}

export function watchTracker(): void {
  for (const combat of game.combats) snapshots.set(combat, snapshotOf(combat));
  Hooks.on("createCombat", (combat) => follow(combat));
  Hooks.on("updateCombat", (combat, changed, options, userId) => {
    const moves = ("turn" in changed || "round" in changed) && Reflect.get(options, "turnEvents") !== false;
    follow(combat, userId, moves);
  });
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    const { hidden } = changed;
    if (typeof hidden === "boolean" && userId === game.user.id) attempt(() => hideCombatants(token, hidden));
    if (changesSquad(changed)) for (const combat of combatsWith(token)) follow(combat, userId);
  });
  // Whether squads act together is a house rule.
  for (const hook of ["createSetting", "updateSetting"] as const)
    Hooks.on(hook, () => game.combats.forEach((combat) => follow(combat)));
  Hooks.on("createCombatant", ({ parent }, _options, userId) => follow(parent, userId));
  Hooks.on("updateCombatant", ({ parent }, _changed, _options, userId) => follow(parent, userId));
  Hooks.on("deleteCombatant", ({ parent }, _options, userId) => follow(parent, userId, true));
}

/** Ends each combatant's last turn and the last round, and starts the current turn, if a GM's tab closed before it could. */
export function reviewTurns(): void {
  for (const combat of game.combats.filter(({ started }) => started)) {
    endTurnsBehind(combat, combat.round);
    reviewRoundEnd(combat);
    scheduleTurns(turnsFor(combat, combat.round, actingIn(combat)).filter(isUnstarted), "start");
  }
}
