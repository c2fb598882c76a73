/** Gear and money that change hands. The card is the request, and afterwards the receipt. */
import * as v from "valibot";
import { LIMITS } from "../../rules/limits.ts";
import { sum } from "../../rules/tables.ts";
import { asMoney } from "../../rules/trade.ts";
import { sentence, signed } from "../../schema/language.ts";
import { between, CardTargetSchema, Count, Id, listOf, Money, text } from "../../schema/values.ts";
import { type Author, defineKind, type Viewer } from "../kind.ts";
import { notOwnerUnless } from "../parts.ts";

const REASONS = ["buy", "sell", "give", "loot", "pay"] as const;

const many = <Entry extends v.GenericSchema>(entry: Entry) => listOf(entry, LIMITS.transferred);

/**
 * A whole stack that a creature gives up; or with `mod`, one mod that is fitted in that item. `seen` is a hash of the
 * item as the card's author saw it. Only a merchant gives up part of a stack.
 */
const PieceSchema = v.object({ actor: Id, item: Id, mod: v.optional(Id), count: Count, seen: Id });
export type Piece = v.InferOutput<typeof PieceSchema>;

const countOf = (parts: readonly { count: number }[]) => sum(parts.map(({ count }) => count));

/** A lot: identical items, listed once. What the catalogue sells has no pieces, and what it buys has no shares. */
const LotSchema = v.pipe(
  v.object({
    name: text(LIMITS.name),
    img: v.nullable(v.string()),
    pieces: many(PieceSchema),
    /** Each becomes one new item. When a stack is divided, all shares but one are `unused`: they have no spent uses. */
    shares: many(v.object({ to: Id, count: between(0, LIMITS.count), unused: v.optional(v.boolean()) })),
  }),
  v.check(({ pieces, shares }) => pieces.length * shares.length === 0 || countOf(pieces) === countOf(shares)),
);

const TransferSchema = v.object({
  kind: v.literal("transfer"),
  reason: v.picklist(REASONS),
  /** The merchant who sells or buys, if it is not the catalogue. */
  merchant: v.optional(Id),
  /** What each creature gains, or pays if negative. */
  payments: many(v.object({ actor: Id, amount: Money })),
  lots: many(LotSchema),
  /** The names of the creatures on it. */
  targets: many(CardTargetSchema),
});
export type Transfer = v.InferOutput<typeof TransferSchema>;

type Goods = Pick<Transfer, "payments" | "lots">;

export const piecesOf = ({ lots }: Goods) => lots.flatMap(({ pieces }) => pieces);

export const paymentTo = ({ payments }: Goods, creature: string) =>
  asMoney(sum(payments.filter(({ actor }) => actor === creature).map(({ amount }) => amount)));

const unique = (creatures: string[]) => [...new Set(creatures)];

/** Those who give up gear or money. */
export const giversOf = (goods: Goods) =>
  unique([...goods.payments.filter(({ amount }) => amount < 0), ...piecesOf(goods)].map(({ actor }) => actor));

export const gearReceiversOf = ({ lots }: Goods) => unique(lots.flatMap(({ shares }) => shares.map(({ to }) => to)));

/** Those whose ledgers record the transfer: all whose money changes, and all who receive gear. */
export const recordersOf = (goods: Goods) =>
  unique([...goods.payments.map(({ actor }) => actor), ...gearReceiversOf(goods)]);

export const creaturesIn = (goods: Goods) => unique([...giversOf(goods), ...recordersOf(goods)]);

/**
 * Whether taking `earlier` leaves nothing to take `piece` from. A suit takes its mods with it. A suit that has lost a
 * mod can still be taken, by a card whose author saw it without that mod.
 */
export function precludes(earlier: Piece, piece: Piece): boolean {
  if (earlier.actor !== piece.actor || earlier.item !== piece.item) return false;
  return !earlier.mod || (piece.mod ? piece.mod === earlier.mod : piece.seen === earlier.seen);
}

const makesNothing = ({ payments, lots }: Goods) =>
  asMoney(sum(payments.map(({ amount }) => amount))) === 0 && lots.every(({ pieces }) => pieces.length > 0);

/** Whether it buys from a merchant's stock. */
export const isPurchase = ({ merchant, reason }: Transfer) => merchant !== undefined && reason === "buy";

/**
 * Who buys from the card's merchant, or sells to it. Null unless that is all that the card does: one stack goes one
 * way, and any money passes between the two.
 */
export function customerOf(request: Transfer): string | null {
  const { merchant, reason, lots } = request;
  const pieces = piecesOf(request);
  const receivers = lots.flatMap(({ shares }) => shares.map(({ to }) => to));
  const [piece] = pieces;
  if (!piece || piece.mod !== undefined || piece.count === 0 || pieces.length > 1 || receivers.length !== 1)
    return null;
  const trader = reason === "buy" ? piece.actor : receivers[0];
  const customers = creaturesIn(request).filter((creature) => creature !== merchant);
  const isTrade = (reason === "buy" || reason === "sell") && trader === merchant && piece.actor !== receivers[0];
  return isTrade && customers.length === 1 && makesNothing(request) ? (customers[0] ?? null) : null;
}

/**
 * Among their own creatures a player is trusted. Anything else must be their own creature's trade with a merchant,
 * whose terms are checked as it is applied, or a gift of their own to the party.
 */
function isAllowed(request: Transfer, author: Author): boolean {
  if (request.merchant !== undefined) return author.owns(customerOf(request) ?? "");
  if (creaturesIn(request).every(author.owns)) return true;
  const mayReceive = (creature: string) => author.owns(creature) || author.isInParty(creature);
  return makesNothing(request) && giversOf(request).every(author.owns) && recordersOf(request).every(mayReceive);
}

/** What one creature gains and gives up, as the receipt lists it. */
function changesTo(request: Transfer, creature: string, viewer: Viewer) {
  const gear = request.lots.flatMap(({ name, img, pieces, shares }) => {
    const gained = shares.filter(({ to }) => to === creature);
    const lost = pieces.filter(({ actor }) => actor === creature);
    return gained.length + lost.length > 0 ? [{ name, img, amount: countOf(gained) - countOf(lost) }] : [];
  });
  const amount = paymentTo(request, creature);
  const money = amount === 0 ? [] : [{ name: viewer.say(sentence("Creature.FIELDS.money.label")), img: null, amount }];
  return [...gear, ...money].map((change) => ({ ...change, amount: signed(change.amount) }));
}

export const transfer = defineKind({
  schema: TransferSchema,
  // Its gear and money move together or not at all, so it has no steps that each target takes alone.
  plan: ({ reason, targets }) => ({ title: sentence(`Transfer.${reason}`), targets, steps: [] }),
  doubt: (request, author) => notOwnerUnless(isAllowed(request, author)),
  isHit: false,
  appliedBy: "lead",
  template: "transfer",
  layout: "none",
  view(request, viewer) {
    // The fallen are many, and players may not know their names.
    const fallen = request.reason === "loot" ? giversOf(request) : [];
    const listed = request.targets.filter(({ actor }) => !fallen.includes(actor));
    return {
      accounts: listed.map((target) => ({
        name: viewer.nameOf(target),
        changes: changesTo(request, target.actor, viewer),
      })),
    };
  },
});
