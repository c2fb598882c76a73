/** Finds documents again from what a card or an order remembers. Any of them may be gone. */

const find = (uuid: string | null): unknown => (uuid ? fromUuidSync(uuid, { strict: false }) : null);

/** Unlinked tokens share their actor's id, so a creature is always named by UUID. */
export function findActor(uuid: string): Actor.Implementation | null {
  const found = find(uuid);
  return found instanceof Actor.implementation && found.uuid === uuid && !found.pack ? found : null;
}

export function findToken(uuid: string | null): TokenDocument.Implementation | null {
  const found = find(uuid);
  return found instanceof TokenDocument ? found : null;
}

/** The sidebar's actors, and those of unlinked tokens in every scene. */
export function everyCreature(): Actor.Implementation[] {
  const unlinked = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  return [...game.actors.contents, ...unlinked.flatMap((token) => token.actor ?? [])];
}

/** A creature's tokens, in any scene. */
export const tokensOf = (actor: Actor.Implementation): TokenDocument.Implementation[] =>
  actor.token ? [actor.token] : actor.getDependentTokens({ linked: true });

/** The token that stands for a creature here and now, if it has one. */
export function tokenOf(actor: Actor.Implementation): TokenDocument.Implementation | null {
  const tokens = tokensOf(actor);
  return (
    tokens.find((token) => token.parent === canvas.scene) ??
    tokens.find(({ parent }) => parent?.active) ??
    actor.token ??
    null
  );
}

/** Whether this user may be told a creature's health, Evasion, Toughness and resistances. */
export const mayObserve = (actor: Actor.Implementation | null) =>
  game.user.isGM || (actor !== null && (actor.type === "character" || actor.testUserPermission(game.user, "OBSERVER")));
