/** Posts a transfer card, and waits for it. `cards/transfer.ts` applies it. */
import { creaturesIn, type Piece, type Transfer } from "../../src/cards/kinds/transfer.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { postCard, thoseWhoKnow } from "../attack/post.ts";
import { cardTargetOf } from "../attack/targets.ts";
import { applyCard } from "../cards/apply.ts";
import { countOf } from "../cards/givers.ts";
import { isAppliedByAuthor, mayApply } from "../cards/incoming.ts";
import { pendingText } from "../cards/pending.ts";
import { sourceOf } from "../data/items/copies.ts";
import { fingerprintOf } from "../data/items/likeness.ts";
import { findTransfer, newItemsOf, type TransferCard } from "../data/transfers.ts";
import { until } from "../sync/connection.ts";
import { listed, t } from "../utils/i18n.ts";
import { findActor, requireActor } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";

type Creature = Actor.Implementation;

/** Identical items that change hands together. */
export interface Consignment {
  /** One of them, whose data the new items get. */
  item: Item.Implementation;
  /** The stacks or fitted mods to take from the givers. Empty for a purchase from the catalogue. */
  pieces: Piece[];
  /** Who receives how many. Empty for a sale to the catalogue. */
  shares: { to: Creature; count: number; unused?: boolean }[];
}

export const pieceOf = (item: Item.Implementation): Piece => ({
  actor: item.actor?.uuid ?? "",
  item: item.id ?? "",
  count: countOf(item),
  seen: fingerprintOf(item),
});

export const pieceOfMod = ({ suit, id }: { suit: Item.Implementation; id: string }): Piece => ({
  ...pieceOf(suit),
  mod: id,
  count: 1,
});

/** All of a carried item, for a receiver or else for the catalogue. */
export const allOfItem = (item: Item.Implementation, to?: Creature): Consignment => ({
  item,
  pieces: [pieceOf(item)],
  shares: to ? [{ to, count: countOf(item) }] : [],
});

function nameOnCard(item: Item.Implementation): string {
  const mods = item.is("armor") ? item.system.fitted.map(({ name }) => name) : [];
  return mods.length > 0 ? t("Transfer.withMods", { name: item.name, mods: listed(mods) }) : item.name;
}

export interface Deal {
  reason: Transfer["reason"];
  merchant?: Creature;
  /** What each creature gains, or pays if negative. */
  payments?: readonly [Creature, number][];
  gear?: readonly Consignment[];
}

/**
 * Resolves once the card is posted. It is whispered to the GMs and to the owners of those on it, whatever the roll
 * mode.
 */
export async function postTransfer({
  reason,
  merchant,
  payments: amounts = [],
  gear = [],
}: Deal): Promise<TransferCard> {
  const payments = amounts.flatMap(([{ uuid }, amount]) => (amount === 0 ? [] : [{ actor: uuid, amount }]));
  const lots = gear.map(({ item, pieces, shares }) => ({
    name: nameOnCard(item).slice(0, LIMITS.name),
    img: item.img,
    pieces,
    shares: shares.map((share) => ({ ...share, to: share.to.uuid })),
  }));
  const actors = creaturesIn({ payments, lots }).map(requireActor);
  // The card needs no data for a sale, which creates no item, or for a player's gift or a merchant's trade,
  // which are read from the giver.
  const needsData = ({ pieces, shares }: Consignment) =>
    !merchant && shares.length > 0 && (game.user.isGM || pieces.length === 0);
  const goods = gear.map((each) => (needsData(each) ? JSON.stringify(sourceOf(each.item)) : ""));
  const message = await postCard(
    {
      kind: "transfer",
      reason,
      ...(merchant && { merchant: merchant.uuid }),
      payments,
      lots,
      targets: actors.map(cardTargetOf),
    },
    { audience: { whisper: thoseWhoKnow(actors), blind: false }, goods },
  );
  const card = findTransfer(message.id);
  if (!card) throw new Refusal("cardGone");
  return card;
}

/** How long to wait for a GM's tab to apply a transfer. After that, only the card shows the outcome. */
const WAIT_MS = 9000;

/**
 * Resolves to whether the transfer was made. Notifies the user if it is still waiting, and rejects if it was refused.
 */
export async function outcomeOf(card: TransferCard): Promise<boolean> {
  const { id, message } = card;
  if (mayApply(card) && (!game.user.isGM || isAppliedByAuthor(card))) await applyCard(card, "none");
  const isOver = () => message.system.done || message.system.reason !== "" || !game.messages.has(id);
  if (game.users.activeGM) await until(isOver, ["updateChatMessage", "deleteChatMessage"], WAIT_MS);
  const { done, reason: pending } = message.system;
  if (done) return true;
  if (pending === "refused" || pending === "failed") throw new Refusal("onCard", { cause: pendingText(card, pending) });
  notify("info", t(pending === "stale" ? "Pending.stale" : "Transfer.waits"));
  return false;
}

export const makeTransfer = async (deal: Deal) => outcomeOf(await postTransfer(deal));

/** The item that a transfer of one thing has made on its receiver. Null while the card waits. */
export async function receivedBy(card: TransferCard): Promise<Item.Implementation | null> {
  const [made] = newItemsOf(card);
  return ((await outcomeOf(card)) && made && findActor(made.to)?.items.get(made.id)) || null;
}
