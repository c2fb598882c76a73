/** Hands gear over, copies it, and splits stacks. */
import { counting } from "../ledger/counts.ts";
import { answered, requireUpToDate } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { findActor, findDocument, isShared, nameOf } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { update, updateItems } from "../utils/update.ts";
import {
  type Arrival,
  arrivalFlags,
  arrivalOf,
  finishMove,
  isMoving,
  isSent,
  isSpare,
  keepsCounts,
  merge,
  type Stack,
  stackFor,
  stackOf,
} from "./arrivals.ts";
import { current, discard, orUndo, requireEditable, saved } from "./handling.ts";
import { bought } from "./prices.ts";

/** The `sort` of a new item at the end of a creature's lists. */
export const lastPlace = (actor: Actor.Implementation) => Math.max(0, ...actor.items.map(({ sort }) => sort)) + 100_000;

export async function addQuantity(stack: Item.Implementation, by: number): Promise<void> {
  const quantityOf = (item: Item.Implementation) => item.system.ware?.quantity ?? 0;
  const quantity = quantityOf(stack) + by;
  const written = await answered(() => update(stack, { system: { quantity } }, counting([{ to: stack, count: by }])), {
    resend: false,
  });
  if (!written && quantityOf(current(stack)) !== quantity) throw new Refusal("vetoed");
}

/** An item's data, to make a copy from. */
export const sourceOf = (item: Item.Implementation) => (item.pack ? game.items.fromCompendium(item) : item.toObject());

function createOn(
  actor: Actor.Implementation,
  item: Item.Implementation,
  arrival: Arrival | null,
  { quantity, id }: { quantity?: number; id?: string } = {},
) {
  const own = {
    ...(id && { _id: id }),
    folder: null,
    sort: lastPlace(actor),
    ...arrivalFlags(arrival, quantity === 0),
    ...(quantity !== undefined && { system: { quantity } }),
  };
  const data = foundry.utils.mergeObject(sourceOf(item), own) as Item.CreateData;
  return saved(Item.implementation.create(data, { parent: actor, keepId: id !== undefined }));
}

/** Adds a copy of an item to a creature. It joins its like at once if no other tab writes that count.
 * With an `id` it arrives as a stack of its own, which Foundry refuses to a second user who adds the same. */
export async function stow(
  item: Item.Implementation,
  actor: Actor.Implementation,
  { id, count }: { id?: string; count?: number } = {},
) {
  const [like, quantity] = [stackFor(item, actor), count ?? stackOf(item)?.system.quantity];
  if (like && quantity !== undefined && (actor.pack || isShared(actor) || (!id && keepsCounts(actor)))) {
    await addQuantity(like, quantity);
    return { held: like, undo: () => addQuantity(like, -quantity) };
  }
  const held = await createOn(actor, item, stackOf(item) && !isShared(actor) ? { to: actor.uuid, from: "" } : null, {
    id,
    quantity: count,
  });
  return { held, undo: () => discard(held) };
}

/**
 * The creature that gives an item up when it goes to this receiver. An item is copied from the sidebar, from a
 * compendium, and from a sidebar actor whose unlinked tokens would all lose it, unless that actor was handed it.
 */
export function giverOf(item: Item.Implementation, receiver: Actor.Implementation | null): Actor.Implementation | null {
  const carrier = item.actor && findActor(item.actor.uuid);
  if (!carrier || !receiver || !findActor(receiver.uuid)) return null;
  return !isShared(carrier) || carrier.uuid === receiver.uuid || arrivalOf(item) ? carrier : null;
}

async function move(item: Item.Implementation, actor: Actor.Implementation): Promise<Item.Implementation> {
  requireUpToDate();
  if (isMoving(item)) throw new Refusal("moving", { name: item.name });
  const held = await createOn(actor, item, { to: actor.uuid, from: item.uuid });
  await orUndo(
    () => finishMove(held),
    async () => findDocument(item.uuid) && discard(held),
  );
  if (isSpare(held)) throw new Refusal("itemGone");
  return merge(held);
}

/** Moves an item from one creature to another, or copies it from anywhere else. Resolves to the receiver's item.
 * `count` is how many to copy. A player pays for a copy. */
export async function give(
  dropped: Item.Implementation,
  actor: Actor.Implementation,
  { count, quiet }: { count?: number; quiet?: boolean } = {},
): Promise<Item.Implementation> {
  requireEditable(actor, "notYourReceiver", dropped.name);
  if (dropped.actor?.uuid === actor.uuid) return dropped;
  const giver = giverOf(dropped, actor);
  if (giver) requireEditable(giver, "notYourItem", dropped.name);
  return inQueue("items", [giver, actor], async () => {
    const item = current(dropped);
    const words = { name: item.name, from: item.actor ? nameOf(item.actor) : "", to: nameOf(actor) };
    const isTwice =
      item.is("feature") && actor.items.some(({ type, name }) => type === item.type && name === item.name);
    const held = giver
      ? await move(item, actor)
      : (await bought(item, actor, count, () => stow(item, actor, { count }))).held;
    if (isTwice) notify("warn", t("Inventory.twice", words));
    if (item.actor && !quiet) notify("info", t(giver ? "Inventory.moved" : "Inventory.copiedFrom", words));
    return held;
  });
}

/** The new stack is made empty, and one write then sets both counts. Resolves to the new one. */
export const split = (stack: Stack, count: number) =>
  inQueue("items", [stack.actor], async () => {
    const { actor } = current(stack);
    const requireSplittable = () => {
      if (isMoving(stack) || isSent(stack)) throw new Refusal("moving", { name: stack.name });
      if (stack.system.quantity <= count)
        throw new Refusal("tooFew", { name: stack.name, quantity: stack.system.quantity });
    };
    requireUpToDate();
    requireSplittable();
    if (!actor) throw new Refusal("itemGone");
    const part = await createOn(actor, stack, null, { quantity: 0 });
    await orUndo(
      async () => {
        requireSplittable();
        const updates = [
          { _id: stack.id, system: { quantity: stack.system.quantity - count } },
          { _id: part.id, system: { quantity: count }, ...arrivalFlags(null) },
        ];
        await answered(() => updateItems(actor, updates, counting([{ from: stack, to: part, count }])), {
          resend: false,
        });
      },
      () => discard(part),
    );
    return part;
  });
