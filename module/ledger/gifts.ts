import type { Gift } from "../../src/card/request.ts";
import { MARKERS } from "../../src/rules/markers.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { isOneOf } from "../../src/rules/tables.ts";
import { EFFECT_KEYS } from "../../src/shapes.ts";
import { alwaysShown, withChanges } from "../compat.ts";
import { type Card, findCard } from "../data/card.ts";
import { findActor } from "../utils/lookup.ts";
import { iconPath } from "../utils/system.ts";
import { bookOf } from "./books.ts";

/** A player can edit their own weapon, even one that the GM then fires. */
function isFromPlayer({ message, request }: Card): boolean {
  const attacker = request.source && findActor(request.source.actor);
  return !message.author?.isGM || !attacker || attacker.hasPlayerOwner;
}

function effectOf({ id, name, img, trigger, turns, statuses, changes }: Gift, fromPlayer: boolean) {
  const mayMark = (status: string) =>
    fromPlayer ? isOneOf(MARKERS, status) && status !== "dead" : !isOneOf(STATUSES, status);
  const effect = {
    _id: id,
    type: "onHit" as const,
    name,
    img: img && /\.(svg|png|webp|jpe?g|gif|avif)$/i.test(img) ? img : iconPath("types/effect"),
    // v13 draws an effect on the token only if it has a status, and its own id does no harm as one.
    statuses: [...statuses.filter(mayMark), id],
    system: { trigger, turns },
    ...alwaysShown(),
  };
  return withChanges(
    effect,
    changes.filter(({ key }) => !fromPlayer || isOneOf(EFFECT_KEYS, key)),
  );
}

/** The effect that a card gave to this creature, or null if the card is gone or has been edited. */
export function giftEffect(actor: Actor.Implementation, id: string) {
  const gives = bookOf(actor).ledger.receipts.filter(({ change }) => change.effects?.some((timer) => timer.id === id));
  for (const receipt of gives.reverse()) {
    const card = receipt.card && findCard(receipt.card.id);
    const gift = card?.request.gifts.find((candidate) => candidate.id === id);
    if (card && gift && card.seal === receipt.card?.seal) return effectOf(gift, isFromPlayer(card));
  }
  return null;
}
