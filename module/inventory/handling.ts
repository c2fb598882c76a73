/** Helpers for writing items: permission checks, and turning Foundry's silent failures into Refusals. */
import { answered, isStale, isUnanswered, unlessGone } from "../sync/connection.ts";
import { findDocument, isStored } from "../utils/lookup.ts";
import { Refusal, type RefusalKey } from "../utils/notices.ts";

type Holder = Actor.Implementation | Item.Implementation;

export function requireEditable(holder: Holder, refusal: RefusalKey, name: string): void {
  if (holder.pack && game.packs.get(holder.pack)?.locked) throw new Refusal("locked");
  if (!holder.isOwner) throw new Refusal(refusal, { name });
}

/** Looks the item up again, and refuses if it is gone. An earlier job in the queue may have moved or deleted it. */
export function current(item: Item.Implementation): Item.Implementation {
  const found = item.actor ? item.actor.items.get(item.id ?? "") : item;
  if (!found) throw new Refusal("itemGone");
  return found;
}

/** A module's veto, or data that fails validation, resolves with nothing instead of rejecting. */
export async function saved<Written>(write: Promise<Written | undefined>): Promise<Written> {
  const written = await answered(() => write, { resend: false });
  if (!written) throw new Refusal("vetoed");
  return written;
}

/** Foundry resolves a vetoed deletion as it does any other, so this looks at what is left. */
async function remove(document: Item.Implementation): Promise<void> {
  const { uuid } = document;
  await answered(() => document.delete());
  if (await fromUuid(uuid)) throw new Refusal("vetoed");
}

/** Deletes an item, unless another tab has. */
export const discard = (item: Item.Implementation) =>
  unlessGone(
    () => findDocument(item.uuid),
    () => remove(item),
  );

/**
 * Deletes those of a creature's items that it still has. If another tab deletes one first our write fails, which is
 * harmless.
 */
export async function discardAll(actor: Actor.Implementation, items: readonly Item.Implementation[]): Promise<void> {
  const held = () => (isStored(actor) ? items.flatMap(({ id }) => (id && actor.items.has(id) ? [id] : [])) : []);
  const ids = held();
  await unlessGone(
    () => ids.length > 0 && held().length === ids.length,
    () => answered(() => actor.deleteEmbeddedDocuments("Item", ids), { resend: false }),
  );
}

/** Makes the second of two writes, and undoes the first if it is refused. Foundry has no transactions on v13. */
export async function orUndo(second: () => Promise<unknown>, undo: () => Promise<unknown>): Promise<void> {
  try {
    await second();
  } catch (error) {
    // A write that got no answer may have happened, and a tab that lost its socket cannot tell.
    if (!isUnanswered(error) && !isStale()) await undo();
    throw error;
  }
}
