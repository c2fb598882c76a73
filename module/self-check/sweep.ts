/** Deletes the documents that checks have made. They are found by id, so those that a closed tab left are found too. */
import type { Api } from "../api.ts";
import { cardOf } from "../data/card.ts";
import { delay } from "../utils/system.ts";

declare global {
  const armorGrade: Api;
}

/** The start of every id in a sandbox. Foundry gives a copy a new id, so a user's documents never start with it. */
const MARK = "agCheck";

export const markedId = () => MARK + foundry.utils.randomID(16 - MARK.length);

const isMarked = ({ id }: { id: string | null }) => id?.startsWith(MARK) === true;

/** A card's id has no mark, so a check's card is one whose targets are all sandbox creatures. */
export function isSandboxMessage(message: ChatMessage.Implementation): boolean {
  if (!message.is("card")) return isMarked(message);
  const targets = cardOf(message)?.firstTargets ?? [];
  return targets.length > 0 && targets.every(({ actor }) => actor.includes(`Actor.${MARK}`));
}

/**
 * Clears the turn and the combatants first, so that ending the combat causes no tick and no offer to clear statuses.
 */
async function endQuietly(combat: Combat.Implementation): Promise<void> {
  await combat.update({ round: 0, turn: null }, { turnEvents: false });
  const ids = combat.combatants.contents.flatMap(({ id }) => id ?? []);
  await combat.deleteEmbeddedDocuments("Combatant", ids);
  await combat.delete();
}

/** How long to wait for the writes of card results and status icons, which would fail on a deleted document. */
const SETTLE_MS = 1500;

/** Tries every deletion, even after one fails. Resolves to the errors. */
export async function sweep(): Promise<unknown[]> {
  const errors: unknown[] = [];
  async function each<Entry>(entries: Entry[], step: (entry: Entry) => Promise<unknown>): Promise<void> {
    for (const entry of entries) await step(entry).catch((error: unknown) => errors.push(error));
  }

  const scenes = game.scenes.filter(isMarked);
  const actors = game.actors.filter(isMarked);
  await each(game.combats.filter(isMarked), endQuietly);
  if (game.messages.some((message) => message.is("card") && isSandboxMessage(message))) await delay(SETTLE_MS);
  await each(game.messages.filter(isSandboxMessage), (message) => message.delete());
  await each(scenes, (scene) => scene.delete());
  await each(actors, (actor) => actor.delete());
  return errors;
}
