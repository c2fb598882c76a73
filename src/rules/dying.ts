/** A character who goes down is dying, and has a few turns left in which to be healed or stabilised. */

/** What a character who is down has besides their health. With no turns left, and not stable, they are dead. */
export interface Dying {
  turns: number;
  stable: boolean;
  /** No turn of theirs has started since they fell. The turn in which they fell takes nothing. */
  fresh: boolean;
  /** The card or the turn that felled them, and the cards that have Wounded them since. Each counts once. */
  causes: string[];
}

/** The difficulty of the Medicine check that stabilises. */
export const STABILISE_DIFFICULTY = 10;

const STABLE: Dying = { turns: 0, stable: true, fresh: false, causes: [] };

/** One change to a creature, as far as dying is concerned. */
export interface Happening {
  /** The card or the turn that it is part of. */
  cause: string;
  /** The turns that the creature would have if it fell: 0 outside combat, and none if it cannot be dying. */
  turns?: number;
  wasDown: boolean;
  isDown: boolean;
  wounded?: boolean;
  /** It was healed, by however little, or stabilised. */
  tended?: boolean;
  turnStart?: boolean;
  turnEnd?: boolean;
}

export const isDead = (dying?: Dying) => dying !== undefined && !dying.stable && dying.turns === 0;

export function dyingAfter(before: Dying | undefined, happening: Happening): Dying | undefined {
  const { cause, turns, wasDown, isDown, wounded, tended, turnStart, turnEnd } = happening;
  if (!isDown) return undefined;
  if (isDead(before)) return before;
  if (turns === undefined) return undefined;
  const falls = !wasDown || (wounded && (!before || before.stable));
  if (falls) return turns > 0 ? { turns, stable: false, fresh: true, causes: [cause] } : STABLE;
  if (!before || before.stable) return before;
  if (tended || turns === 0) return STABLE;
  const isNewCause = !before.causes.includes(cause);
  if (wounded && isNewCause) return { ...before, turns: before.turns - 1, causes: [...before.causes, cause] };
  // A status deals its damage just before the turn's start is recorded, under the same cause.
  if (turnStart && isNewCause) return { ...before, fresh: false };
  return turnEnd && !before.fresh ? { ...before, turns: before.turns - 1 } : before;
}

export const LIVES = ["up", "down", "dying", "stable", "dead"] as const;

/** How a creature stands. `down` is an NPC at 0 health, or a character whose death is left to the table. */
export interface Life {
  state: (typeof LIVES)[number];
  /** The turns left, while it is dying. */
  turns: number;
}

export function lifeOf(down: boolean, dying?: Dying): Life {
  if (!down || !dying) return { state: down ? "down" : "up", turns: 0 };
  return { state: dying.stable ? "stable" : isDead(dying) ? "dead" : "dying", turns: dying.turns };
}

/** One who is dying or stable keeps their place in the tracker. */
export const isDefeated = ({ state }: Life) => state === "down" || state === "dead";
