/** Removes all that checks have made. It goes by id alone, so it also finds what a closed tab left behind. */
import type { Api } from "../api.ts";
import { cardOf } from "../data/card.ts";
import { delay } from "../utils/system.ts";

declare global {
  const armorGrade: Api;
}

/** Foundry gives a copy a new id, so no document of a user's has this mark. */
const MARK = "agCheck";

export const markedId = () => MARK + foundry.utils.randomID(16 - MARK.length);

const isMarked = ({ id }: { id: string | null }) => id?.startsWith(MARK) === true;

/** The system posts cards under ids of its own. Those of a check have no target but its creatures. */
export function isSandboxMessage(message: ChatMessage.Implementation): boolean {
  if (!message.is("card")) return isMarked(message);
  const targets = cardOf(message)?.firstTargets ?? [];
  return targets.length > 0 && targets.every(({ actor }) => actor.includes(`Actor.${MARK}`));
}

/** With no turn and nobody in it, a combat ends with no tick and no offer to clear statuses. */
async function endQuietly(combat: Combat.Implementation): Promise<void> {
  await combat.update({ round: 0, turn: null }, { turnEvents: false });
  const ids = combat.combatants.contents.flatMap(({ id }) => id ?? []);
  await combat.deleteEmbeddedDocuments("Combatant", ids);
  await combat.delete();
}

/** Time for a card's results and a creature's icons, whose writes would fail once their documents are gone. */
const SETTLE_MS = 1500;

/** Every step is tried, whatever became of those before it. Resolves to their errors. */
export async function sweep(): Promise<unknown[]> {
  const errors: unknown[] = [];
  async function each<Entry>(entries: Entry[], step: (entry: Entry) => Promise<unknown>): Promise<void> {
    for (const entry of entries) await step(entry).catch((error: unknown) => errors.push(error));
  }

  const [scenes, actors] = [game.scenes.filter(isMarked), game.actors.filter(isMarked)];
  await each(game.combats.filter(isMarked), endQuietly);
  if (game.messages.some((message) => message.is("card") && isSandboxMessage(message))) await delay(SETTLE_MS);
  await each(game.messages.filter(isSandboxMessage), (message) => message.delete());
  await each(scenes, (scene) => scene.delete());
  await each(actors, (actor) => actor.delete());
  return errors;
}
