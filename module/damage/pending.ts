/** Why a card must wait for a GM. */
import { isPossible, type PendingReason } from "../../src/card/request.ts";
import { sameJson } from "../../src/hash.ts";
import type { CardTarget } from "../../src/schemas.ts";
import { resultsOf } from "../attack/roll.ts";
import { isBeside } from "../canvas/distance.ts";
import type { Card } from "../data/card.ts";
import { findActor, tokensOf } from "../utils/lookup.ts";
import { confirmation } from "../utils/settings.ts";
import { isEdited, ledgerFor } from "./results.ts";

/** What a GM has said: nothing, "apply all" to the cards that waited while none was online, or Apply on this card. */
export type Approval = "none" | "all" | "click";

/** Totals never count, only the dice. Those of a player's attack must be the ones that the message shows to all. */
export function hasTrueDice({ request, message }: Card): boolean {
  if (!request.rolls.every(isPossible) || (request.rolls.length > 1 && !request.turn)) return false;
  const [roll] = request.rolls;
  if (!roll?.attack?.roll || message.author?.isGM) return true;
  const claimed = [...roll.results.attack, ...roll.results.damage.flat()];
  return sameJson(claimed, message.rolls.flatMap(resultsOf).slice(0, claimed.length));
}

/** A fire is put out by the burning creature, or by one beside it that is not down. */
export function mayPutOut(actor: Actor.Implementation, user: User.Implementation): boolean {
  const canHelp = ({ actor: helper }: TokenDocument.Implementation) =>
    helper?.testUserPermission(user, "OWNER") && !helper.system.down;
  const hasHelper = (token: TokenDocument.Implementation) =>
    token.parent?.tokens.some((other) => Boolean(canHelp(other)) && isBeside(token, other));
  return actor.testUserPermission(user, "OWNER") || tokensOf(actor).some(hasHelper);
}

function doubtAboutAuthor({ request, message, targets }: Card): PendingReason | null {
  const { author } = message;
  if (author?.isGM) return null;
  if (!author) return "notOwner";
  // A player posts a turn's card only when no GM answered.
  if (request.turn) return "absent";
  if (request.action) {
    const isAllowed = (actor: Actor.Implementation) =>
      request.action === "putOut" ? mayPutOut(actor, author) : actor.testUserPermission(author, "OWNER");
    if (!targets.flatMap(({ actor }) => findActor(actor) ?? []).every(isAllowed)) return "notOwner";
  }
  const roll = request.rolls[0]?.attack?.roll;
  if (request.source || roll) {
    const attacker = request.source && findActor(request.source.actor);
    if (!attacker?.testUserPermission(author, "OWNER")) return "notOwner";
    if (roll?.byCharacter && attacker.type !== "character") return "wrongKind";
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
  return approval === "none" && needsConfirming(card) ? "confirm" : null;
}

/** The ledger has folded cards as new as this one, so it can no longer say whether this one was applied. */
export const isTooOld = (card: Card, { actor }: CardTarget) =>
  card.posted <= (ledgerFor(actor)?.checkpoint?.cutoff ?? 0);
