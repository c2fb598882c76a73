import { attempt } from "../utils/notices.ts";
import { delay } from "../utils/system.ts";

/** The longest that a hit waits for 3D dice. */
const DICE_SETTLE_MS = 8000;

interface DiceSoNice {
  waitFor3DAnimationByMessageID(id: string): Promise<unknown>;
  showForRoll(roll: Roll, user: User.Implementation, synchronize: boolean): Promise<unknown>;
}

/** Resolves when a new message's 3D dice have come to rest, or at once without the module. */
export async function diceSettled(message: ChatMessage.Implementation): Promise<void> {
  const dice3d: DiceSoNice | undefined = Reflect.get(game, "dice3d");
  if (!dice3d || !message.id) return;
  // The module starts its dice in a hook that runs after ours.
  await Promise.resolve();
  // `waitFor3DAnimationByMessageID` never resolves for a message that the module does not animate.
  if (!("_dice3danimating" in message && message._dice3danimating)) return;
  await Promise.race([Promise.allSettled([dice3d.waitFor3DAnimationByMessageID(message.id)]), delay(DICE_SETTLE_MS)]);
}

/** Shows all users the dice of a roll that is in no message. */
export function showDice(roll: Roll): void {
  const dice3d: DiceSoNice | undefined = Reflect.get(game, "dice3d");
  attempt(() => dice3d?.showForRoll(roll, game.user, true));
}
