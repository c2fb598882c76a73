/** Connects the ledger to what happens in the world. */
import { cardOf } from "../data/card.ts";
import { tokensFrom } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { delay } from "../utils/system.ts";
import { closeBook, isLedgerWrite } from "./books.ts";
import { listen } from "./channel.ts";
import { forgetCard } from "./copies.ts";
import { hear } from "./desk.ts";
import { drawIcons } from "../effects/icons.ts";
import { claim } from "./keeper.ts";
import { inQueue } from "../utils/queue.ts";
import { landByItself, survey } from "./survey.ts";
import { keepCard, keepCreature } from "./upkeep.ts";

/** The longest that a hit waits for 3D dice. */
const DICE_SETTLE_MS = 8000;

interface DiceSoNice {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
}

async function landWhenDiceSettle(cardId: string): Promise<void> {
  const dice3d: DiceSoNice | undefined = Reflect.get(game, "dice3d");
  if (dice3d) {
    // The module starts its dice in a hook that runs after ours.
    await Promise.resolve();
    await Promise.race([Promise.allSettled([dice3d.waitFor3DAnimationByMessageID(cardId)]), delay(DICE_SETTLE_MS)]);
  }
  landByItself(cardId);
}

/** Unlinked tokens inherit their actor's icons, though not always its stacks. */
function keepBearer({ parent }: ActiveEffect.Implementation): void {
  if (!(parent instanceof Actor.implementation)) return;
  keepCreature(parent.uuid);
  if (parent.token) return;
  for (const token of tokensFrom(parent)) if (!token.actorLink && token.actor) keepCreature(token.actor.uuid);
}

function watchAsGM(): void {
  // Only a new card lands by itself, so no edit, reload or scroll of the log can land one again.
  Hooks.on("createChatMessage", (message) => {
    const card = cardOf(message);
    if (card) attempt(() => landWhenDiceSettle(card.id));
  });
  Hooks.on("updateChatMessage", ({ id }) => keepCard(id ?? ""));
  Hooks.on("deleteChatMessage", ({ id }) => forgetCard(id ?? ""));
  Hooks.on("createActor", ({ uuid }) => keepCreature(uuid));
  Hooks.on("updateActor", ({ uuid }) => keepCreature(uuid));
  Hooks.on("deleteActor", ({ uuid }) => closeBook(uuid));
  Hooks.on("createToken", ({ actor }) => actor && keepCreature(actor.uuid));
  Hooks.on("deleteToken", ({ uuid, actorId }) => closeBook(`${uuid}.Actor.${actorId}`));
  Hooks.on("createActiveEffect", keepBearer);
  Hooks.on("updateActiveEffect", keepBearer);
  Hooks.on("deleteActiveEffect", keepBearer);
}

function watchAsPlayer(): void {
  Hooks.on("updateActor", (actor, _changed, options, userId) => {
    if (userId !== game.user.id || game.users.activeGM || isLedgerWrite(options)) return;
    attempt(() => inQueue([actor.uuid], () => drawIcons(actor)));
  });
}

export async function startLedger(): Promise<void> {
  listen(hear);
  if (!game.user.isGM) return watchAsPlayer();
  watchAsGM();
  await claim();
  await survey();
}
