/**
 * Guards writes to documents stored in another format, the version of the system's data. An old document is migrated
 * before it is written to.
 */
import { ledgerKey } from "../../src/ledger/entries.ts";
import { hasLedger } from "../utils/lookup.ts";
import { announced, attempt, Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";

/** The world format that this version stores. */
export const FORMAT = 4;

export type Migrated = Actor.Implementation | Item.Implementation;

/** 0 in a world that no GM has opened yet. */
export const worldFormat = () => game.settings.get(SYSTEM_ID, "format");

export const isNewerWorld = () => worldFormat() > FORMAT;

/** Format 1 kept a suit's mods as Active Effects. */
export const oldMods = (item: Item.Implementation) =>
  item.type === "armor" ? item.effects.filter(({ type }) => type === "mod") : [];

/** Format 1's ledger was one list, `receipts`. A list that a token only inherits from its base actor does not count. */
export function hasOldLedger(actor: Actor.Implementation): boolean {
  const { ledger } = actor._source.system;
  if (!("receipts" in ledger) || ledgerKey(actor.uuid) in ledger) return false;
  return ledger.stamp !== actor.token?.baseActor?._source.system.ledger.stamp;
}

/** Whether a document must be migrated before it is written to. Only format 1's must, since formats 3 and 4 only add. */
export function isOld(document: Migrated): boolean {
  if (document instanceof Item.implementation) return oldMods(document).length > 0;
  const base = document.token?.baseActor;
  return hasLedger(document) && (hasOldLedger(document) || document.items.some(isOld) || Boolean(base && isOld(base)));
}

/** Filled in by migrations/runner.ts. The migrations use the ledger and cards, so importing them would be a cycle. */
export const migrations = {
  /** Settles when this tab has migrated the world, or at once if it has nothing to do. */
  worldRun: Promise.resolve() as Promise<unknown>,
  migrate: async (_document: Migrated): Promise<void> => {},
};

/** Call before any write to a creature or an item. Resolves once it is current, and refuses if it cannot be made so. */
export async function requireCurrent(document: Migrated): Promise<void> {
  if (isNewerWorld()) throw new Refusal("newerWorld");
  await migrations.worldRun;
  if (isOld(document) && worldFormat() === FORMAT && document.isOwner) await migrations.migrate(document);
  if (isOld(document)) throw new Refusal("notMigrated", { name: document.name });
}

/** For the `_pre` methods of documents, which refuse by returning false. */
export async function mayWrite(document: Migrated | null, options: object): Promise<boolean> {
  if (!document || !isOld(document) || foundry.utils.getProperty(options, "armorGrade.migration")) return true;
  return announced(requireCurrent(document)).then(
    () => true,
    () => false,
  );
}

/** Whoever brings in old data migrates it: an import, an adventure, a document from a locked compendium. */
export function watchImports(): void {
  const check = (document: Migrated | null | undefined, userId: string) => {
    if (userId === game.user.id && document && isOld(document)) attempt(() => requireCurrent(document));
  };
  const holder = (item: Item.Implementation) => item.actor ?? item;
  Hooks.on("createActor", (actor, _options, userId) => check(actor, userId));
  Hooks.on("updateActor", (actor, changed, _options, userId) => "items" in changed && check(actor, userId));
  Hooks.on("createItem", (item, _options, userId) => check(holder(item), userId));
  Hooks.on("updateItem", (item, changed, _options, userId) => "effects" in changed && check(holder(item), userId));
  Hooks.on("createActiveEffect", ({ parent }, _options, userId) => {
    if (parent instanceof Item.implementation) check(holder(parent), userId);
  });
  Hooks.on("createToken", ({ actor }, _options, userId) => check(actor, userId));
  Hooks.on("updateToken", ({ actor }, changed, _options, userId) => "delta" in changed && check(actor, userId));
  Hooks.on("createScene", ({ tokens }, _options, userId) => tokens.forEach(({ actor }) => check(actor, userId)));
}
