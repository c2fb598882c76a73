import { Book } from "../../src/ledger/book.ts";
import { isBlank, replay } from "../../src/ledger/ledger.ts";
import type { Receipt } from "../../src/ledger/receipt.ts";
import { t } from "../utils/i18n.ts";
import { findActor } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { isCutOff } from "./channel.ts";

/** What the ledger puts in the options of its writes, which travel to every client. */
export interface LedgerOptions {
  /** The change of health to float over the token. */
  float?: number;
}

const books = new Map<string, Book>();

/** A creature's book, up to date. Only a GM's tab watches every write, so only it can keep one. */
export function bookOf(actor: Actor.Implementation): Book {
  const stored = actor._source.system;
  const book = books.get(actor.uuid) ?? new Book(actor.uuid, stored);
  book.observe(stored);
  if (game.user.isGM) books.set(actor.uuid, book);
  return book;
}

export const closeBook = (uuid: string) => books.delete(uuid);

export const stateOf = (actor: Actor.Implementation) => replay(bookOf(actor).ledger);

/** Makes a write, unless this tab is cut off. If what it wrote to was deleted meanwhile, there is nothing to mend. */
export async function write(exists: () => unknown, action: () => Promise<unknown>): Promise<void> {
  if (isCutOff()) throw new Refusal("cutOff");
  try {
    if (exists()) await action();
  } catch (error) {
    if (exists()) throw error;
  }
}

/** The only write of health and stacks: whole, with the receipts that explain them, in one update. */
export function commit(actor: Actor.Implementation, receipts: readonly Receipt[], options: LedgerOptions = {}) {
  return write(
    () => findActor(actor.uuid),
    async () => {
      const draft = bookOf(actor).draft(receipts, foundry.utils.randomID());
      const { ledger } = draft;
      // A token that has only been missed goes on inheriting its actor's health.
      const untouched = actor.isToken && !bookOf(actor).ahead && isBlank(ledger);
      const operation = { diff: false, armorGrade: options };
      // A module's veto, or data that fails validation, resolves with nothing instead of rejecting.
      const written = await actor.update({ system: untouched ? { ledger } : draft }, operation);
      if (!written && actor._source.system.ledger.stamp !== ledger.stamp) throw new Error(t("Refusal.vetoed"));
    },
  );
}

/** Puts back what a stale write dropped. */
export async function repair(actor: Actor.Implementation): Promise<void> {
  if (bookOf(actor).ahead) await commit(actor, []);
}

export const isLedgerWrite = (options: object) => "armorGrade" in options;
