import { countOf } from "../cards/cover.ts";
import { newItemData } from "../data/items/copies.ts";
import { requireUpToDate } from "../sync/connection.ts";
import { writeCounts } from "../sync/counts.ts";
import { inQueue } from "../sync/queue.ts";
import { Refusal } from "../utils/notices.ts";
import { requireAtRest } from "./arrivals.ts";
import { current, discard, orUndo, saved } from "./handling.ts";
import { type Deal, postTransfer } from "./transfer.ts";
/** Makes a stack with none in it. A later write can then move a count into it, with nothing lost if the tab closes between. */
export const createEmpty = (source: object, actor: Actor.Implementation, id?: string) =>
  saved(
    Item.implementation.create(newItemData(source, actor, { id, count: 0 }), {
      parent: actor,
      keepId: id !== undefined,
    }),
  );

/** Takes so many off a stack, as a stack of their own. Call it in the queue of its carrier's items. */
async function splitOff(stack: Item.Implementation, count: number): Promise<Item.Implementation> {
  const { actor, name } = current(stack);
  function requireSplittable(): void {
    requireUpToDate();
    requireAtRest(current(stack));
    if (countOf(stack) <= count) throw new Refusal("tooFew", { name, quantity: countOf(stack) });
  }
  requireSplittable();
  if (!actor) throw new Refusal("itemGone");
  // Only one of a stack of consumables is partly used, and that one stays.
  const unused = stack.is("consumable") ? { system: { uses: { spent: 0 } } } : {};
  const part = await createEmpty(foundry.utils.mergeObject(stack.toObject(), unused), actor);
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
 * Posts a transfer of a carried item, or of so many of it. A transfer moves whole stacks, so those are split off first.
 * From then on the card holds them back, and so nothing else in this tab can spend them between.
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
