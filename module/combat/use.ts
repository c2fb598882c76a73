/** Uses an item. One that a creature uses on itself takes effect in this tab, with no need of a GM. */
import { type GivenOptions, readOptions } from "../attack/gather.ts";
import { actorOf } from "../attack/targets.ts";
import { useItem } from "../attack/use.ts";
import { asWielded, wielderOf } from "../attack/wielders.ts";
import { applyCard } from "../cards/apply.ts";
import { cardOf, isKind } from "../data/card.ts";
import type { Usable } from "../data/items/weapon.ts";
import { turnsUnderWay } from "./tracker.ts";
import { ensureStarted } from "./turns.ts";

/** Resolves to the card, or to null if the use was cancelled. */
export async function useInTurn(item: Usable, options: GivenOptions = {}): Promise<ChatMessage.Implementation | null> {
  if (item.system.onSelf) {
    const users = readOptions(options).attackers?.map(actorOf) ?? [wielderOf(asWielded(item))];
    await ensureStarted(turnsUnderWay().filter(({ actor }) => actor.isOwner && users.includes(actor)));
  }
  const message = await useItem(item, options);
  const card = cardOf(message ?? undefined);
  if (isKind(card, "onSelf")) await applyCard(card, "none");
  return message;
}
