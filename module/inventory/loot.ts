/** What the fallen carry, and dealing it out. */
import { type Piece, precludes } from "../../src/cards/kinds/transfer.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { sum } from "../../src/rules/tables.ts";
import { asMoney, priceOf, sharesOf } from "../../src/rules/trade.ts";
import { countOf } from "../cards/givers.ts";
import { asLoose } from "../data/items/fitted.ts";
import { fingerprintOf } from "../data/items/likeness.ts";
import { requireActor } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { isInTransit } from "./arrivals.ts";
import { type Consignment, makeTransfer, pieceOf, pieceOfMod } from "./transfer.ts";

type Creature = Actor.Implementation;

/** A lot: identical items, gathered from all of the fallen into one row of the loot window. */
export interface LootLot {
  /** A hash of the item's data, without its quantity. */
  key: string;
  /** One item of the lot. A suit is without its mods, which are lots of their own. */
  item: Item.Implementation;
  quantity: number;
  price: number;
  pieces: Piece[];
}

function withoutMods(item: Item.Implementation): Item.Implementation {
  if (!item.is("armor") || item.system.fitted.length === 0) return item;
  const source = item.toObject();
  return new Item.implementation({ ...source, system: { ...source.system, mods: {} } } as Item.CreateData);
}

function lootOn({ items }: Creature) {
  const carried = items.filter((item) => !isInTransit(item));
  const mods = carried.flatMap((suit) =>
    suit.is("armor")
      ? suit.system.fitted.map((mod) => ({ item: asLoose(mod), piece: pieceOfMod({ suit, id: mod.id }) }))
      : [],
  );
  const gear = carried.filter((item) => item.system.isLoot && countOf(item) > 0);
  return [...mods, ...gear.map((item) => ({ item: withoutMods(item), piece: pieceOf(item) }))];
}

export function lotsOf(fallen: readonly Creature[]): LootLot[] {
  const lots = new Map<string, LootLot>();
  for (const { item, piece } of fallen.flatMap(lootOn)) {
    const key = fingerprintOf(item);
    const lot = lots.get(key) ?? { key, item, quantity: 0, price: 0, pieces: [] };
    lot.pieces.push(piece);
    lot.quantity += piece.count;
    lot.price = item.system.ware ? priceOf(item.system.ware, lot.quantity) : 0;
    lots.set(key, lot);
  }
  return [...lots.values()];
}

export const moneyOn = (fallen: readonly Creature[]) =>
  asMoney(sum(fallen.map(({ system }) => Math.max(0, system.money))));

/** How many of a lot each character takes. What nobody takes stays on the fallen. */
export type Takers = readonly (readonly [Creature, number])[];

/**
 * Divides a lot among its takers. A transfer moves whole stacks, so what is left of the last stack is given back to its
 * carrier. Items that do not stack stay separate items.
 */
function consign({ item, pieces: all }: LootLot, takers: Takers): Consignment {
  const owed = takers.map(([to, count]) => ({ to, count }));
  const pieces: Piece[] = [];
  const shares: Consignment["shares"] = [];
  function share(to: Creature, count: number, isLast: boolean): void {
    const earlier =
      item.system.isStackable && shares.find((each) => each.to === to && each.count + count <= LIMITS.count);
    if (earlier) earlier.count += count;
    else if (count > 0) shares.push({ to, count, ...(!isLast && { unused: true }) });
  }
  for (const piece of all) {
    if (!owed.some(({ count }) => count > 0)) break;
    let left = piece.count;
    for (const taker of owed) {
      const count = Math.min(left, taker.count);
      share(taker.to, count, count === left);
      taker.count -= count;
      left -= count;
    }
    share(requireActor(piece.actor), left, true);
    pieces.push(piece);
  }
  return { item, pieces, shares };
}

/** A mod that nobody takes stays on the fallen, loose, if its suit goes. */
function modsLeftBehind({ item, pieces: all }: LootLot, taken: readonly Piece[]): Consignment {
  const pieces = all.filter(
    (piece) => piece.mod && !taken.includes(piece) && taken.some((other) => precludes(other, piece)),
  );
  return { item, pieces, shares: pieces.map(({ actor }) => ({ to: requireActor(actor), count: 1 })) };
}

/** Deals it all out on one card, which outlives the fallen. */
export async function dealLoot(
  fallen: readonly Creature[],
  takersOf: (lot: LootLot) => Takers,
  paid: readonly Creature[],
): Promise<void> {
  const lots = lotsOf(fallen);
  const dealt = lots.map((lot) => consign(lot, takersOf(lot)));
  const taken = dealt.flatMap(({ pieces }) => pieces);
  const gear = [...dealt, ...lots.map((lot) => modsLeftBehind(lot, taken))].filter(({ pieces }) => pieces.length > 0);
  const payers = paid.length > 0 ? fallen.filter(({ system }) => system.money > 0) : [];
  if (gear.length + payers.length === 0) throw new Refusal("nothingDealt");
  const shares = sharesOf(moneyOn(payers), paid.length);
  const payments = [
    ...payers.map((payer): [Creature, number] => [payer, -payer.system.money]),
    ...paid.map((taker, index): [Creature, number] => [taker, shares[index] ?? 0]),
  ];
  await makeTransfer({ reason: "loot", payments, gear });
}
