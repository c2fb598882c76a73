/** Whether the givers on a transfer have what it takes from them. */
import { creaturesIn, giversOf, overlap, paymentTo, type Piece, piecesOf } from "../../src/cards/kinds/transfer.ts";
import { sum } from "../../src/rules/tables.ts";
import { asMoney } from "../../src/rules/trade.ts";
import { asLoose } from "../data/items/fitted.ts";
import { isRecordedBy, mayHoldBack, openTransfers, type TransferCard, transfersBefore } from "../data/transfers.ts";
import { findActor } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";

/** The item, or the fitted mod as a loose item, that a piece names. Null if it is gone. */
export function itemAt({ actor, item, mod }: Piece): Item.Implementation | null {
  const held = findActor(actor)?.items.get(item) ?? null;
  if (!mod) return held;
  const fitted = held?.is("armor") ? held.system.fitted.find(({ id }) => id === mod) : undefined;
  return fitted ? asLoose(fitted) : null;
}

/** A feature or a power counts as one. */
export const countOf = ({ system }: Item.Implementation) => system.ware?.quantity ?? 1;

/**
 * The log's order decides between two cards, so that every tab decides alike. What an earlier card has taken is
 * missing from its giver, unless the giver has been deleted: then only that card tells.
 */
function rivalsOf(card: TransferCard, giver: string): TransferCard[] {
  if (!findActor(giver)) return transfersBefore(card);
  const open = openTransfers();
  return open
    .slice(
      0,
      Math.max(
        0,
        open.findIndex(({ id }) => id === card.id),
      ),
    )
    .filter(mayHoldBack);
}

function gearRefusal(card: TransferCard, giver: string, rivals: readonly TransferCard[]): Refusal | undefined {
  const taken = rivals.flatMap(({ request }) => piecesOf(request));
  for (const { name, pieces } of card.request.lots) {
    for (const piece of pieces.filter(({ actor }) => actor === giver)) {
      if (taken.some((other) => overlap(piece, other))) return new Refusal("takenAlready", { name });
      if (!findActor(giver)) continue;
      const item = itemAt(piece);
      if (!item) return new Refusal("takenAlready", { name });
      if (countOf(item) !== piece.count) return new Refusal("countChanged", { name, quantity: countOf(item) });
    }
  }
  return undefined;
}

function moneyRefusal(card: TransferCard, giver: string, rivals: readonly TransferCard[]): Refusal | undefined {
  const amount = -paymentTo(card.request, giver);
  const actor = findActor(giver);
  const owed = sum(
    rivals.filter((rival) => !isRecordedBy(rival, giver)).map(({ request }) => Math.min(0, paymentTo(request, giver))),
  );
  // A deleted giver is taken to have had what the card says, and no more.
  const money = Math.max(0, asMoney((actor?.system.money ?? amount) + owed));
  const name = card.targets.find((target) => target.actor === giver)?.name ?? "";
  return amount > money ? new Refusal("tooLittleMoney", { name, money, amount }) : undefined;
}

/** Why a transfer that has not begun cannot be made, if it cannot. */
export function refusalOf(card: TransferCard): Refusal | undefined {
  const givers = giversOf(card.request);
  // A GM's card carries the data of what it takes, and so outlives a deleted corpse.
  const mayBeGone = card.message.author?.isGM ? givers : [];
  if (creaturesIn(card.request).some((creature) => !findActor(creature) && !mayBeGone.includes(creature)))
    return new Refusal("creatureGone");
  for (const giver of givers) {
    const rivals = rivalsOf(card, giver);
    const refusal = gearRefusal(card, giver, rivals) ?? moneyRefusal(card, giver, rivals);
    if (refusal) return refusal;
  }
  return undefined;
}
