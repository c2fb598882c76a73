/** Notes each turn's start and end that a GM's tab sees, since each must leave an entry. */
import type { Tab } from "../../practice/headless/tab.ts";

export interface Passage {
  witness: Tab;
  id: string;
  target: string;
}

function positionIn(tab: Tab, combatId: string) {
  const { round, turn, turns, combatant } = tab.game.combats.get(combatId);
  return { round, turn, size: turns.length, id: combatant?.id, target: combatant?.actor?.uuid };
}
type Position = ReturnType<typeof positionIn>;

function isNextTurn(before: Position, now: Position): boolean {
  // A tab that missed a new combatant can be told of a turn past the end of its own list.
  if (!now.id || now.id === before.id) return false;
  if (now.size !== before.size || before.round === 0) return false;
  return now.round * now.size + now.turn === before.round * before.size + before.turn + 1;
}

export function watchTracker(tab: Tab, combatId: string, passages: Passage[]): void {
  let before = positionIn(tab, combatId);
  const pass = ({ round, id, target }: Position, step: string) =>
    passages.push({ witness: tab, id: `${combatId}-${round}-${id}-${step}`, target });
  for (const hook of ["updateCombat", "createCombatant", "deleteCombatant"]) {
    tab.globals.Hooks.on(hook, async () => {
      await Promise.resolve();
      const now = positionIn(tab, combatId);
      if (hook === "updateCombat" && isNextTurn(before, now)) {
        pass(before, "turnEnd");
        pass(now, "turnStart");
      }
      before = now;
    });
  }
}
