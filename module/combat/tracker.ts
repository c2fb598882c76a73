/**
 * Reads turns from the tracker's position. Core's own turn events run only for the active GM, who may be asleep,
 * absent or two tabs; here every GM tab sees the same turns, and the keeper takes them.
 */
import { hasWrapped, type Position, turnEvents } from "../../src/rules/turns.ts";
import { t } from "../utils/i18n.ts";
import { isCutOff } from "../ledger/channel.ts";
import { accept } from "../ledger/desk.ts";
import { attempt, notify } from "../utils/notices.ts";

interface Sighting extends Position {
  /** Kept from before a move, since a combatant may have been removed by it. */
  creatures: Map<string, { target: string; token: string | null }>;
}

const sightings = new WeakMap<Combat.Implementation, Sighting>();

function sight(combat: Combat.Implementation): Sighting {
  const creatures: Sighting["creatures"] = new Map();
  for (const { id, actor, token } of combat.turns) {
    if (id && actor) creatures.set(id, { target: actor.uuid, token: token?.uuid ?? null });
  }
  const current = combat.started ? (combat.combatant?.id ?? null) : null;
  // When the turn falls off the end of the order, core counts a round in memory only, and forgets it at the next write.
  return { round: combat._source.round ?? 0, order: combat.turns.flatMap(({ id }) => id ?? []), current, creatures };
}

function follow(combat: Combat.Implementation | null, moved: boolean, mover?: string): void {
  if (!combat) return;
  // Core settles the order of turns after the hook, in the same task.
  void Promise.resolve().then(() => {
    const before = sightings.get(combat);
    const now = sight(combat);
    sightings.set(combat, now);
    if (!before || !moved || !combat.id) return;
    if (game.user.isGM && mover === game.user.id && hasWrapped(before, now)) {
      attempt(() => combat.update({ round: now.round + 1, turn: 0 }));
    }
    for (const event of turnEvents(before, now)) {
      const creature = now.creatures.get(event.combatant) ?? before.creatures.get(event.combatant);
      const id = ["turn", combat.id, event.round, event.combatant, event.phase].join("-");
      if (creature) accept({ id, user: game.user, order: { kind: "turn", combat: combat.id, ...event, ...creature } });
    }
  });
}

export function watchTracker(): void {
  for (const combat of game.combats) sightings.set(combat, sight(combat));
  Hooks.on("createCombat", (combat) => follow(combat, false));
  Hooks.on("updateCombat", (combat, changed, options) => {
    follow(combat, ("turn" in changed || "round" in changed) && Reflect.get(options, "turnEvents") !== false);
  });
  Hooks.on("createCombatant", ({ parent }) => follow(parent, false));
  Hooks.on("updateCombatant", ({ parent }) => follow(parent, false));
  Hooks.on("deleteCombatant", ({ parent }, _options, userId) => follow(parent, true, userId));
  Hooks.on("preUpdateCombat", () => {
    // This tab would let the turn pass with nothing ticking.
    if (!game.user.isGM || !isCutOff()) return true;
    notify("warn", t("Refusal.cutOff"));
    return false;
  });
}
