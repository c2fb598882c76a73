/** Why a card may not land by itself. */
import { type Hold, isPossible } from "../../src/card/request.ts";
import { sameJson } from "../../src/hash.ts";
import type { Card } from "../data/card.ts";
import { facesOf } from "../dice/d20.ts";
import { findActor } from "../utils/lookup.ts";
import { confirmation } from "../utils/settings.ts";
import { isEdited } from "./copies.ts";
import type { Approval } from "./orders.ts";

/** Only faces count, never a total; and a player's attack's must be those of the rolls that everyone saw. */
export function hasTrueDice({ request, message }: Card): boolean {
  if (!request.blows.every(isPossible) || (request.blows.length > 1 && !request.turn)) return false;
  const [blow] = request.blows;
  if (!blow?.attack?.roll || message.author?.isGM) return true;
  const claimed = [...blow.faces.attack, ...blow.faces.damage.flat()];
  const rolled = message.rolls.flatMap(facesOf);
  return sameJson(claimed, rolled.slice(0, claimed.length));
}

function doubtAboutAuthor({ request, message }: Card): Hold | null {
  const { author } = message;
  if (author?.isGM) return null;
  const roll = request.blows[0]?.attack?.roll;
  if (request.turn) return "notOwner";
  if (request.source || roll) {
    const attacker = request.source && findActor(request.source.actor);
    if (!author || !attacker?.testUserPermission(author, "OWNER")) return "notOwner";
    if (roll?.byCharacter && attacker.type !== "character") return "wrongKind";
  }
  // Its landing would give a blind roll away.
  return message.blind ? "blind" : null;
}

function needsConfirming({ request, message }: Card): boolean {
  return !request.turn && (confirmation() === "all" || (confirmation() === "players" && !message.author?.isGM));
}

export function holdOf(card: Card, approval: Approval): Hold | null {
  if (!hasTrueDice(card)) return "dice";
  if (approval === "click") return null;
  const standing = card.message.system.hold;
  if (standing && !(standing === "absent" && approval === "all")) return standing;
  if (isEdited(card)) return "edited";
  return doubtAboutAuthor(card) ?? (approval === "none" && needsConfirming(card) ? "confirm" : null);
}
