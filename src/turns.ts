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

/** What happens when the tracker moves. Going back, nothing does. */
export function turnEvents(from: Position, to: Position): TurnEvent[] {
  if (to.round < from.round) return [];
  if (from.current === null) return to.current ? [{ round: to.round, combatant: to.current, phase: "start" }] : [];
  const end: TurnEvent = { round: from.round, combatant: from.current, phase: "end" };
  if (to.current === null) return [end];

  const start: TurnEvent = { round: to.round, combatant: to.current, phase: "start" };
  const skips = (round: number, ids: string[]) =>
    ids.filter((id) => to.order.includes(id)).map((combatant): TurnEvent => ({ round, combatant, phase: "skip" }));
  const later = from.order.slice(from.order.indexOf(from.current) + 1);
  if (to.round > from.round) {
    return [
      end,
      ...skips(from.round, later),
      ...skips(to.round, to.order.slice(0, to.order.indexOf(to.current))),
      start,
    ];
  }
  const ahead = later.indexOf(to.current);
  return ahead < 0 ? [] : [end, ...skips(from.round, later.slice(0, ahead)), start];
}
