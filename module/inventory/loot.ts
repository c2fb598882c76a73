/** What the fallen carry, and dealing it out. */
import { priceOf, sharesOf } from "../../src/rules/trade.ts";
import { findDocument, isCreature, isShared, isStored } from "../utils/lookup.ts";
import { give } from "./give.ts";
import { type Fitted, takeOut } from "./mods.ts";
import { pay } from "./money.ts";

type Creature = Actor.Implementation;

/** Like things from all of the fallen, which go to one character together. */
export interface Lot {
  key: string;
  name: string;
  img: string;
  quantity: number;
  price: number;
  pieces: (Item.Implementation | Fitted)[];
}

export const isFallen = (actor: Creature) =>
  isCreature(actor) &&
  actor.type === "npc" &&
  isStored(actor) &&
  !isShared(actor) &&
  !actor.hasPlayerOwner &&
  (actor.system.down || actor.system.conditions.has("dead"));

/** Fitted mods come first, as they must leave a suit before it does. */
export function lotsOf(fallen: readonly Creature[]): Lot[] {
  const items = fallen.flatMap((actor) => actor.items.contents);
  const mods = items.flatMap((suit) =>
    suit.is("armor")
      ? suit.system.fitted.map(({ id, name, img, price }) => ({
          type: "mod",
          name,
          img,
          price,
          quantity: 1,
          piece: { suit, id },
        }))
      : [],
  );
  const carried = items
    .filter(({ system }) => system.isLoot && system.ware?.quantity)
    .map((item) => {
      const { price = 0, quantity = 1 } = item.system.ware ?? {};
      return {
        type: item.type,
        name: item.name,
        img: item.img ?? "",
        price: priceOf({ price, rarity: "common" }, quantity),
        quantity,
        piece: item,
      };
    });
  const lots = new Map<string, Lot>();
  for (const { type, name, img, price, quantity, piece } of [...mods, ...carried]) {
    const key = `${type} ${name}`;
    const lot = lots.get(key) ?? { key, name, img, quantity: 0, price: 0, pieces: [] };
    lots.set(key, {
      ...lot,
      quantity: lot.quantity + quantity,
      price: lot.price + price,
      pieces: [...lot.pieces, piece],
    });
  }
  return [...lots.values()];
}

/** Each piece is moved by itself, so one that fails leaves the rest where they are. What has gone meanwhile is passed over. */
export async function dealLot({ pieces }: Lot, receiver: Creature): Promise<void> {
  for (const piece of pieces) {
    if (piece instanceof Item.implementation) {
      if (findDocument(piece.uuid)) await give(piece, receiver, { quiet: true });
    } else if (findDocument(piece.suit.uuid) && piece.id in piece.suit.system.mods) await takeOut(piece, receiver);
  }
}

/** The odd coins of each purse go to the next in turn, so that the shares come out even. */
export async function dealMoney(fallen: readonly Creature[], receivers: readonly Creature[]): Promise<void> {
  let first = 0;
  for (const payer of fallen) {
    const { money } = payer.system;
    await pay(
      payer,
      sharesOf(money, receivers.length).map((share, index) => [receivers[(first + index) % receivers.length]!, share]),
    );
    first += Math.floor(money) % receivers.length;
  }
}
