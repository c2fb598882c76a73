import { isBeside } from "../canvas/distance.ts";
import { isCreature, selectedTokens, tokensOf } from "../utils/lookup.ts";
/** The user's creatures that stand beside this one and can act, the selected ones first. */
export function helpersOf(actor: Actor.Implementation, user: User.Implementation): Actor.Implementation[] {
  const mayHelp = (helper?: Actor.Implementation | null): helper is Actor.Implementation =>
    Boolean(
      helper &&
      helper !== actor &&
      isCreature(helper) &&
      helper.testUserPermission(user, "OWNER") &&
      helper.system.canAct,
    );
  const tokens = tokensOf(actor);
  // At a table that plays with no map, everyone is within reach.
  if (tokens.length === 0) return game.actors.filter((helper) => helper === user.character && mayHelp(helper));
  const beside = tokens.flatMap((token) => token.parent?.tokens.filter((other) => isBeside(token, other)) ?? []);
  const selected = selectedTokens().filter((token) => beside.includes(token));
  // A GM owns every token, so a token of another disposition helps only if the GM has selected it.
  const others = beside.filter(({ disposition }) => !user.isGM || disposition === tokens[0]?.disposition);
  return [...selected, ...others].map((token) => token.actor).filter(mayHelp);
}
