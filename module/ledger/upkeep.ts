/** Duties that nobody orders: whatever has changed, ledgers, icons and cards are brought back into agreement. */
import { sameJson } from "../../src/hash.ts";
import { findCard } from "../data/card.ts";
import { findActor } from "../utils/lookup.ts";
import { bookOf, repair } from "./books.ts";
import { copyResults, isOutOfDate, lanesOfCard, noteStruck } from "./copies.ts";
import { drawIcons, iconsAreOff } from "../effects/icons.ts";
import { holdsDuty, takeDuty } from "./keeper.ts";

export function keepCard(cardId: string): void {
  takeDuty(`card-${cardId}`, {
    lanes: lanesOfCard(cardId),
    isNeeded: () => isOutOfDate(cardId),
    run: () => copyResults(cardId),
  });
}

/** The cards that each creature's ledger named when it was last seen. */
const named = new Map<string, Set<string>>();

function keepCardsOf(actor: Actor.Implementation): void {
  const dropped = named.get(actor.uuid) ?? new Set<string>();
  const cards = new Set<string>();
  const stale = new Set<string>();
  for (const receipt of bookOf(actor).ledger.receipts) {
    const card = receipt.card && findCard(receipt.card.id);
    if (!card) continue;
    cards.add(card.id);
    dropped.delete(card.id);
    noteStruck(card.id, actor.uuid);
    const copy = card.results.find((result) => result.target === actor.uuid && result.receipt.id === receipt.id);
    if (!sameJson(copy?.receipt, receipt)) stale.add(card.id);
  }
  named.set(actor.uuid, cards);
  for (const id of [...stale, ...dropped]) if (!holdsDuty(`card-${id}`)) keepCard(id);
}

export function keepCreature(uuid: string): void {
  const current = () => findActor(uuid);
  const actor = current();
  if (!actor) return;
  takeDuty(`creature-${uuid}`, {
    lanes: [uuid],
    isNeeded: () => {
      const found = current();
      return found !== null && (bookOf(found).ahead || iconsAreOff(found));
    },
    run: async () => {
      const found = current();
      if (!found) return;
      await repair(found);
      await drawIcons(found);
    },
  });
  keepCardsOf(actor);
}
