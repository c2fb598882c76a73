/**
 * Writes to several of a creature's items that must change together, such as two stacks between which a count moves.
 */
import { isStored } from "../utils/lookup.ts";
import { updateItems } from "../utils/update.ts";
import { answered, unlessGone } from "./connection.ts";

/** An update of one item, by its id. */
export type ItemUpdate = Item.UpdateData & { _id: string | null };

/**
 * Quantities and uses are totals, so the write is not sent again after a dropped socket: it would overwrite whatever
 * had changed meanwhile. Foundry rejects the whole of a write that names a deleted item, and this then resolves to
 * false.
 */
export async function writeCounts(
  actor: Actor.Implementation,
  updates: ItemUpdate[],
  own: object = {},
): Promise<boolean> {
  const options = { diff: false, armorGrade: { ...own, together: updates.length } };
  const areHeld = () => isStored(actor) && updates.every(({ _id }) => actor.items.has(_id ?? ""));
  let isWritten = updates.length === 0;
  await unlessGone(
    () => !isWritten && areHeld(),
    async () => {
      await answered(() => updateItems(actor, updates, options), { resend: false });
      isWritten = true;
    },
  );
  return isWritten;
}

/** Whether a module has vetoed some of the updates in a `writeCounts` batch. The rest must then be cancelled too. */
export function isPartlyVetoed(remaining: readonly unknown[], operation: object): boolean {
  return remaining.length < Number(foundry.utils.getProperty(operation, "armorGrade.together"));
}
