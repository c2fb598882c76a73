/**
 * Works out which turns start and end from the tracker's position. Core's own turn events run only for the active GM,
 * who may be absent, or have a frozen tab or two tabs open. Here every GM tab finds the same turns, and so does a
 * player who moves the tracker.
 */
import { turnKeyOf, turnsOf } from "../../src/rules/initiative.ts";
import { hasWrapped, type Position, type TurnEvent, turnEvents } from "../../src/rules/turn-order.ts";
import { cardTargetOf } from "../attack/targets.ts";
import { allOf } from "../sync/queue.ts";
import { findActor } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { actingIn, inInitiative, orderOf } from "./squads.ts";
import { scheduleTurn, type Turn, wasCutShort } from "./turns.ts";

/** The tracker at one moment. `order` lists a squad once, since its members share a turn. */
interface Snapshot extends Position {
  /** The combatants of each turn. They are kept here, since the next change may remove one from the combat. */
  squads: Map<string, Combatant.Implementation[]>;
}

const snapshots = new WeakMap<Combat.Implementation, Snapshot>();

function snapshotOf(combat: Combat.Implementation): Snapshot {
  const turns = [...turnsOf(orderOf(combat))];
  const squads = new Map(turns.map(([key, members]) => [key, members.map(({ document }) => document)]));
  const current = combat.started && combat.combatant ? turnKeyOf(inInitiative(combat.combatant)) : null;
  // When `turn` passes the end of the order, core adds a round in memory but never saves it. So read the stored round.
  return { round: combat._source.round ?? 0, order: [...squads.keys()], current, squads };
}

function turnOf(combat: Combat.Implementation, round: number, combatant?: Combatant.Implementation): Turn | null {
  const actor = combatant?.actor && findActor(combatant.actor.uuid);
  if (!actor) return null;
  const target = cardTargetOf(combatant.token ?? actor);
  return {
    id: `${combat.id}-${round}-${combatant.id}`,
    round,
    actor,
    target: { ...target, hidden: target.hidden || combatant.hidden },
  };
}

/**
 * Takes a new snapshot. If `mover`, a user's id, is given, schedules the turns that started or ended since the last.
 */
function follow(combat: Combat.Implementation | null, mover?: string): void {
  if (!combat) return;
  // Core sorts `turns` only after the hook has returned, so wait for a microtask.
  void Promise.resolve().then(() => {
    const before = snapshots.get(combat);
    const now = snapshotOf(combat);
    snapshots.set(combat, now);
    const recordsTurns = game.user.isGM || mover === game.user.id;
    if (!before || !mover || !recordsTurns) return;
    if (game.user.isGM && mover === game.user.id && hasWrapped(before, now)) {
      attempt(() => combat.update({ round: now.round + 1, turn: 0 }));
    }
    const take = (round: number, members: readonly Combatant.Implementation[], phase: TurnEvent["phase"]) => {
      for (const turn of members.flatMap((member) => turnOf(combat, round, member) ?? [])) scheduleTurn(turn, phase);
    };
    const acting = before.squads.get(before.current ?? "") ?? [];
    if (now.squads.has(before.current ?? ""))
      take(
        before.round,
        acting.filter((member) => !combat.turns.includes(member)),
        "end",
      );
    for (const { round, combatant: squad, phase } of turnEvents(before, now))
      take(round, now.squads.get(squad) ?? before.squads.get(squad) ?? [], phase);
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
    const moved = ("turn" in changed || "round" in changed) && Reflect.get(options, "turnEvents") !== false;
    follow(combat, moved ? userId : undefined);
  });
  Hooks.on("updateToken", (token, { hidden }, _options, userId) => {
    if (typeof hidden === "boolean" && userId === game.user.id) attempt(() => hideCombatants(token, hidden));
  });
  // Whether squads act together is a house rule.
  for (const hook of ["createSetting", "updateSetting"] as const)
    Hooks.on(hook, () => game.combats.forEach((combat) => follow(combat)));
  Hooks.on("createCombatant", ({ parent }) => follow(parent));
  Hooks.on("updateCombatant", ({ parent }) => follow(parent));
  Hooks.on("deleteCombatant", ({ parent }, _options, userId) => follow(parent, userId));
}

/** Ends each combatant's last turn, if a GM's tab closed before it could. */
export function reviewTurns(): void {
  for (const combat of game.combats.filter(({ started }) => started)) {
    const current = Math.max(0, combat.turns.indexOf(actingIn(combat)[0]!));
    for (const [index, combatant] of combat.turns.entries()) {
      const turn = turnOf(combat, combat.round - Number(index >= current), combatant);
      if (turn && wasCutShort(turn)) scheduleTurn(turn, "end");
    }
  }
}
