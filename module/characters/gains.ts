/** Writes a character's new items and fields, all or nothing. */
import { orUndo, saved } from "../inventory/handling.ts";
import { answered, requireUpToDate } from "../sync/connection.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";

type Character = Actor.Implementation;

export const gainedAt = (actor: Character, level: number) =>
  actor.items.filter((item) => item.getFlag(SYSTEM_ID, "gainedAt") === level);

export async function dropGains(actor: Character, level: number): Promise<void> {
  const ids = gainedAt(actor, level).flatMap(({ id }) => id ?? []);
  if (ids.length > 0) await answered(() => actor.deleteEmbeddedDocuments("Item", ids), { resend: false });
}

/**
 * The items go first, under ids that Foundry refuses to a second user who does the same. The update of the fields then
 * makes it count. If that fails the items are taken back; if the tab closes before it, the next try takes them back.
 */
export async function writeGains(
  actor: Character,
  level: number,
  items: Item.CreateData[],
  changes: object,
): Promise<void> {
  requireUpToDate();
  await dropGains(actor, level);
  const create = () => actor.createEmbeddedDocuments("Item", items, { keepId: true });
  const made = items.length > 0 ? await answered(create, { resend: false }) : [];
  await orUndo(
    async () => {
      if (made?.length !== items.length) throw new Refusal("vetoed");
      await saved(update(actor, changes, { diff: false }));
    },
    () => dropGains(actor, level),
  );
}
