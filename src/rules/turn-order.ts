/** Where a combat stands. `order` has every combatant's id; `current` is null before the first turn. */
export interface Position {
  round: number;
  order: string[];
  current: string | null;
}

export interface TurnEvent {
  round: number;
  combatant: string;
  /** `skip` is a turn that the tracker jumped over. */
  phase: "start" | "end" | "skip";
}

/** The turns between two positions, or null if the move is not forward. */
function jumpedOver(from: Position, to: Position): TurnEvent[] | null {
  const skips = (round: number, ids: string[]) =>
    ids.filter((id) => to.order.includes(id)).map((combatant): TurnEvent => ({ round, combatant, phase: "skip" }));
  const later = from.order.slice(from.order.indexOf(from.current ?? "") + 1);
  const upTo = (ids: string[]) => ids.slice(0, ids.indexOf(to.current ?? ""));
  if (to.round > from.round) return [...skips(from.round, later), ...skips(to.round, upTo(to.order))];
  return to.round === from.round && later.includes(to.current ?? "") ? skips(from.round, upTo(later)) : null;
}

/**
 * What a move of the tracker asks for. Stepping back ends no turn, but may start one that was jumped over.
 * Whether a start or an end has happened already is for the combat to say.
 */
export function turnEvents(from: Position, to: Position): TurnEvent[] {
  if (from.round === to.round && from.current === to.current) return [];
  const start: TurnEvent[] = to.current ? [{ round: to.round, combatant: to.current, phase: "start" }] : [];
  if (!from.current) return start;
  const skips = jumpedOver(from, to);
  if (!skips && to.order.includes(from.current)) return start;
  return [{ round: from.round, combatant: from.current, phase: "end" }, ...(skips ?? []), ...start];
}

/** The last combatant left in its own turn, and the tracker went back to the top without counting a round. */
export const hasWrapped = (from: Position, to: Position) =>
  from.round === to.round &&
  from.current === from.order.at(-1) &&
  to.current === to.order[0] &&
  !to.order.includes(from.current);
