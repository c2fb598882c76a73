/**
 * Reads turns from the tracker's position. Core's own turn events run only for the active GM, who may be asleep,
 * absent or two tabs. Here every GM tab sees the same turns, and so does a player who moves the tracker.
 */
import { hasWrapped, type Position, type TurnEvent, turnEvents } from "../../src/rules/turn-order.ts";
import { cardTargetOf } from "../attack/targets.ts";
import { allOf } from "../sync/queue.ts";
import { findActor } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { actingIn, squadIdOf, squadsIn } from "./squads.ts";
import { scheduleTurn, type Turn, wasCutShort } from "./turns.ts";

/** Its order is of squads, since each takes one turn. */
interface Snapshot extends Position {
  /** Kept from before a move, since a combatant may have been removed by it. */
  squads: Map<string, Combatant.Implementation[]>;
}

const snapshots = new WeakMap<Combat.Implementation, Snapshot>();

function snapshotOf(combat: Combat.Implementation): Snapshot {
  const squads = squadsIn(combat);
  const current = combat.started && combat.combatant ? squadIdOf(combat.combatant) : null;
  // When the turn falls off the end of the order, core counts a round in memory only, and forgets it at the next write.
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

function follow(combat: Combat.Implementation | null, mover?: string): void {
  if (!combat) return;
  // Core settles the order of turns after the hook, in the same task.
  void Promise.resolve().then(() => {
    const before = snapshots.get(combat);
    const now = snapshotOf(combat);
    snapshots.set(combat, now);
    if (!before || !mover || !(game.user.isGM || mover === game.user.id)) return;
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

/** Core copies `hidden` to a combatant only as it joins. After that the tracker would go on showing, or hiding, its name. */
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
