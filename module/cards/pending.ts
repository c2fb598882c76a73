/** Why a card must wait for a GM. */
import { arePossible, type CardAction, type PendingReason, targetsOfRoll } from "../../src/cards/request.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { matchesRolls } from "../attack/roll.ts";
import { isBeside } from "../canvas/distance.ts";
import type { Card } from "../data/card.ts";
import { findActor, findToken, isCreature, selectedTokens, tokensOf } from "../utils/lookup.ts";
import { confirmation } from "../utils/settings.ts";
import { isEdited, ledgerFor } from "./results.ts";

/** What a GM has said: nothing, "apply all" to the cards that waited while none was online, or Apply on this card. */
export type Approval = "none" | "all" | "click";

/** Totals never count, only the dice. Those of a player's attack must be the ones that the message shows to all. */
export function hasTrueDice({ request, message, targets }: Card): boolean {
  const { rolls, turn } = request;
  const isSquads =
    rolls.every(({ by, attack }) => by && attack?.roll) && targets.every(({ roll }) => roll !== undefined);
  if (!arePossible(rolls, targets) || (rolls.length > 1 && !turn && !isSquads)) return false;
  return !rolls[0]?.attack?.roll || message.author?.isGM === true || matchesRolls(rolls, targets, message.rolls);
}

/** Whether a player's card has an attack roll that all should have seen, and did not: one used twice, or one kept as a hidden target's. */
function hasUnshownDice({ request, message, targets }: Card): boolean {
  if (message.author?.isGM || !request.rolls[0]?.attack?.roll) return false;
  const isOwnRoll = ({ d20s, secondD20, criticalDice }: CardTarget) => Boolean(d20s ?? secondD20 ?? criticalDice);
  return (
    request.rolls.some((_roll, index) => targetsOfRoll(targets, index).filter(({ d20s }) => !d20s).length > 1) ||
    targets.some((target) => target.hidden && isOwnRoll(target) && findToken(target.token)?.hidden === false)
  );
}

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
  // A GM owns the enemies too, and means one of those only by selecting it.
  const others = beside.filter(({ disposition }) => !user.isGM || disposition === tokens[0]?.disposition);
  return [...selected, ...others].map((token) => token.actor).filter(mayHelp);
}

/** A fire is put out by the burning creature or a neighbour, the dying are stabilised by a neighbour, and the rest is for owners. */
export function mayAskFor(action: CardAction, actor: Actor.Implementation, user: User.Implementation): boolean {
  if (action !== "stabilise" && actor.testUserPermission(user, "OWNER")) return true;
  return (action === "putOut" || action === "stabilise") && helpersOf(actor, user).length > 0;
}

function doubtAboutAuthor({ request, message, targets }: Card): PendingReason | null {
  const { author } = message;
  if (author?.isGM) return null;
  if (!author) return "notOwner";
  // A player posts a turn's card only when no GM answered.
  if (request.turn) return "absent";
  const { action } = request;
  const actors = targets.flatMap(({ actor }) => findActor(actor) ?? []);
  if (action && !actors.every((actor) => mayAskFor(action, actor, author))) return "notOwner";
  for (const { attack, by } of request.rolls.length > 0 ? request.rolls : [{ attack: null, by: undefined }]) {
    if (!request.source && !attack?.roll) continue;
    const attacker = findActor((by ?? request.source)?.actor ?? "");
    if (!attacker?.testUserPermission(author, "OWNER")) return "notOwner";
    if (attack?.roll?.byCharacter && attacker.type !== "character") return "wrongKind";
  }
  // Applying it would give a blind roll away.
  return message.blind ? "blind" : null;
}

function needsConfirming({ request, message }: Card): boolean {
  const isHit = !request.turn && request.rolls.length > 0;
  return isHit && (confirmation() === "all" || (confirmation() === "players" && !message.author?.isGM));
}

export function pendingReason(card: Card, approval: Approval): PendingReason | null {
  if (!hasTrueDice(card)) return "dice";
  if (approval === "click") return null;
  const { pending } = card.message.system;
  if (pending && pending !== "absent") return pending;
  if (isEdited(card)) return "edited";
  const doubt = doubtAboutAuthor(card);
  if (doubt && !(doubt === "absent" && approval === "all")) return doubt;
  if (approval !== "none") return null;
  return hasUnshownDice(card) ? "unshown" : needsConfirming(card) ? "confirm" : null;
}

/** The ledger has folded cards as new as this one, so it can no longer say whether this one was applied. */
export const isTooOld = (card: Card, { actor }: CardTarget) =>
  card.posted <= (ledgerFor(actor)?.checkpoint?.cutoff ?? 0);
