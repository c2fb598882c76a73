import { countOf } from "../cards/givers.ts";
import { newItemData } from "../data/items/copies.ts";
import { requireUpToDate } from "../sync/connection.ts";
import { writeCounts } from "../sync/counts.ts";
import { inQueue } from "../sync/queue.ts";
import { Refusal } from "../utils/notices.ts";
import { requireAtRest } from "./arrivals.ts";
import { current, discard, orUndo, saved } from "./handling.ts";
import { type Deal, postTransfer } from "./transfer.ts";

/** Creates a stack of quantity 0. One later write moves a quantity into it, so a tab that closes loses nothing. */
export const createEmpty = (source: object, actor: Actor.Implementation, id?: string) =>
  saved(
    Item.implementation.create(newItemData(source, actor, { id, count: 0, unused: true }), {
      parent: actor,
      keepId: id !== undefined,
    }),
  );

/** Splits `count` off a stack, as a new stack. Call it inside `inQueue("items", …)` for the carrier. */
async function splitOff(stack: Item.Implementation, count: number): Promise<Item.Implementation> {
  const { actor, name } = current(stack);
  function requireSplittable(): void {
    requireUpToDate();
    requireAtRest(current(stack));
    if (countOf(stack) <= count) throw new Refusal("tooFew", { name, quantity: countOf(stack) });
  }
  requireSplittable();
  if (!actor) throw new Refusal("itemGone");
  const part = await createEmpty(stack.toObject(), actor);
  async function moveCount(): Promise<void> {
    requireSplittable();
    const updates = [
      { _id: stack.id, system: { quantity: countOf(stack) - count } },
      { _id: part.id, system: { quantity: count } },
    ];
    if (!(await writeCounts(actor!, updates))) throw new Refusal("itemGone");
    if (countOf(part) === 0) throw new Refusal("vetoed");
  }
  await orUndo(moveCount, () => discard(part));
  return part;
}

export const split = (stack: Item.Implementation, count: number) =>
  inQueue("items", [stack.actor], () => splitOff(stack, count));

/**
 * Posts a transfer of a carried item, or of `count` of a stack. A transfer moves whole stacks, so that many are split
 * off first. Both steps are one queued job, so this tab cannot spend the new stack before the card reserves it.
 */
export const postForPart = (
  item: Item.Implementation,
  count: number | undefined,
  dealFor: (part: Item.Implementation) => Deal,
) =>
  inQueue("items", [item.actor], async () => {
    requireAtRest(current(item));
    const part = count === undefined || count === countOf(item) ? item : await splitOff(item, count);
    return postTransfer(dealFor(part));
  });
