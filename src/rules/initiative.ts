/** The order of turns. A squad has one initiative, one place in the order, and one turn. */

export interface Combatant {
  id: string;
  /** The key of the squad with which it rolls and takes its turn, or null if it acts alone. */
  squad: string | null;
  initiative: number | null;
}

/** The same for all who share a turn. Members of a squad who were given different initiatives act apart. */
export const turnKeyOf = ({ id, squad, initiative }: Combatant) => (squad ? `${squad}-${initiative}` : id);

/** Those who share each turn, by the turn's key, in the order given. */
export function turnsOf<Member extends Combatant>(order: readonly Member[]): Map<string, Member[]> {
  const turns = new Map<string, Member[]>();
  for (const member of order) {
    const key = turnKeyOf(member);
    turns.set(key, [...(turns.get(key) ?? []), member]);
  }
  return turns;
}

/** Sorts two combatants whose initiatives tie: a squad stays together, in the order of its members' numbers. */
export function compareTied(one: Combatant & { name: string }, other: Combatant & { name: string }): number {
  const first = one.squad ?? one.id;
  const second = other.squad ?? other.id;
  if (first !== second) return first < second ? -1 : 1;
  return one.name.localeCompare(other.name, "en", { numeric: true });
}

/**
 * Whose initiative each combatant takes when those `asked` roll. A combatant that maps to itself rolls.
 *
 * One member rolls for all of its squad who have the same initiative, or none. A visible member is preferred, so that
 * players see the roll. Reinforcements do not roll: they take the initiative that their squad has.
 */
export function rollersFor<Member extends Combatant & { hidden: boolean }>(
  order: readonly Member[],
  asked: readonly Member[],
): Map<Member, Member> {
  const rollers = new Map<Member, Member>();
  for (const member of asked.toSorted((one, other) => Number(one.hidden) - Number(other.hidden))) {
    if (rollers.has(member)) continue;
    const squad = member.squad ? order.filter((other) => other.squad === member.squad) : [member];
    const hasRolled = (other: Member) => other.initiative !== null && !asked.includes(other);
    const roller = (member.initiative === null && squad.find(hasRolled)) || member;
    for (const other of squad) if (other.initiative === member.initiative) rollers.set(other, roller);
  }
  return rollers;
}

/** The places in the order of all who share the turn of the combatant at this place. */
export function placesSharing(order: readonly Combatant[], place: number): number[] {
  const key = order[place] && turnKeyOf(order[place]);
  return order.flatMap((member, index) => (turnKeyOf(member) === key ? [index] : []));
}

/** The place at which the next turn starts, or null if the round is over. */
export function placeAfter(order: readonly Combatant[], place: number, isSkipped: (place: number) => boolean) {
  const last = placesSharing(order, place).at(-1) ?? place;
  const next = order.findIndex((_, index) => index > last && !isSkipped(index));
  return next < 0 ? null : next;
}

/** The last place of the turn before, or null if this is the round's first turn. */
export function placeBefore(order: readonly Combatant[], place: number): number | null {
  const [first = place] = placesSharing(order, place);
  return first > 0 ? first - 1 : null;
}
