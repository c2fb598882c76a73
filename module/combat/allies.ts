/** Puts an NPC's tokens on the party's side when it is marked an ally. */
import { answered } from "../sync/connection.ts";
import { allOf } from "../sync/queue.ts";
import { isStored, tokensFrom } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { update } from "../utils/update.ts";

/** A former ally becomes neutral, since nothing says that it has turned on the party. */
async function takeSide(actor: Actor.Implementation): Promise<void> {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  const { ally } = actor.system;
  const disposition = ally ? FRIENDLY : NEUTRAL;
  const mustMove = (token: { disposition: number }) => (token.disposition === FRIENDLY) !== ally;
  const tokens = (actor.token ? [actor.token] : tokensFrom(actor)).filter(
    (token) => token.isOwner && token.actor?.system.ally === ally && mustMove(token),
  );
  await allOf([
    ...tokens.map((token) => answered(() => update(token, { disposition }))),
    !actor.token &&
      mustMove(actor.prototypeToken) &&
      answered(() => update(actor, { prototypeToken: { disposition } })),
  ]);
}

export function watchAllies(): void {
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    const isMarked = actor.type === "npc" && foundry.utils.hasProperty(changed, "system.ally");
    // Import Data sets every field, and brings a side of its own.
    if (isMarked && userId === game.user.id && isStored(actor) && !("prototypeToken" in changed))
      attempt(() => takeSide(actor));
  });
}
