/** Which characters are still to be built. */
import { ABILITIES } from "../../src/rules/creature.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { gainedAt, unfinishedGain } from "./gains.ts";
import { grantsManoeuvres, isManoeuvre } from "./manoeuvres.ts";

type Character = Actor.Implementation;

export const BUILT = { flags: { [SYSTEM_ID]: { built: true } } };

/** The builder has made this character, or is finishing it, or was skipped. */
export const isBuilt = (actor: Character) =>
  Boolean(actor.getFlag(SYSTEM_ID, "built")) || unfinishedGain(actor)?.level === 1;

/**
 * In format 2 a build that was cut short left items, which do not count. Nor do the manoeuvres, which every new
 * character has.
 */
export const ownItems = (actor: Character) =>
  actor.items.filter((item) => !gainedAt(actor, 1).includes(item) && !isManoeuvre(item) && !grantsManoeuvres(item));

/** Gear alone does not make a character. An archetype or an origin does, and so do items together with modifiers. */
function isMadeByHand(actor: Character): boolean {
  const items = ownItems(actor);
  const hasModifiers = ABILITIES.some((ability) => actor._source.system.abilities[ability] !== 0);
  return items.some(
    (item) => hasModifiers || (item.is("feature") && ["archetype", "origin"].includes(item.system.kind)),
  );
}

/** Whether this user is offered the builder. */
export const mayBuild = (actor: Character) =>
  actor.type === "character" && actor.isOwner && !actor.pack && !isBuilt(actor) && !isMadeByHand(actor);

/** Whether a character is unbuilt and has nothing. Its sheet offers no level. */
export const isNew = (actor: Character) => mayBuild(actor) && ownItems(actor).length === 0;

/** Whether this update passes the builder over. A build's own update also finishes a gain. */
export function isSkipping(actor: Character, changed: object): boolean {
  const flag = (key: string): unknown => foundry.utils.getProperty(changed, `flags.${SYSTEM_ID}.${key}`);
  return Boolean(flag("built")) && !flag("gains") && mayBuild(actor);
}
