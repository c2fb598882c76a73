/** Hands gear or money to another character. A player can update only actors they own, so a GM's tab makes the move. */
import { moneyToSpend } from "../cards/givers.ts";
import { findActor, isShared, nameOf, party } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { giverOf, moveItem } from "./give.ts";
import { makeTransfer } from "./transfer.ts";

type Creature = Actor.Implementation;

export const friendsOf = (giver: Creature) => party().filter((friend) => friend !== giver);

/** Whether this user can move an item to this creature only with a GM's help. */
export const isForFriend = (item: Item.Implementation, receiver: Creature) =>
  !receiver.isOwner &&
  party().includes(receiver) &&
  Boolean(item.actor?.isOwner && findActor(item.actor.uuid) && !isShared(item.actor));

/** Hands over the whole stack, unless `count` is given. */
export async function handOver(item: Item.Implementation, receiver: Creature, count?: number): Promise<void> {
  if (!item.system.ware || !giverOf(item, receiver)) throw new Refusal("notHanded", { name: item.name });
  await moveItem(item, receiver, count);
}

export async function handMoney(giver: Creature, receiver: Creature, amount: number): Promise<void> {
  const money = moneyToSpend(giver);
  if (amount === 0) throw new Refusal("noAmount");
  if (money < amount) throw new Refusal("tooLittleMoney", { name: nameOf(giver), money, amount });
  await makeTransfer({
    reason: "give",
    payments: [
      [giver, -amount],
      [receiver, amount],
    ],
  });
}
