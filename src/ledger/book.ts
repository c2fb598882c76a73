import * as v from "valibot";
import { sameJson } from "../hash.ts";
import { Count, Id, read } from "../schemas.ts";
import { STATUSES } from "../rules/statuses.ts";
import { keysOf } from "../rules/tables.ts";
import { editBetween, isEmpty, type Vitals } from "./change.ts";
import { findReceipt, type Ledger, LedgerSchema, newLedger, record, replay } from "./ledger.ts";
import { type Receipt, receiptOf } from "./receipt.ts";

const PageSchema = v.object({
  /** Tokens inherit and copy their actor's data, so a ledger counts only for the creature that it names. */
  owner: Id,
  /** Names this write. */
  stamp: Id,
  /** What the writer had last seen. If that is not what came before, the write was stale. */
  basis: v.string(),
  /** How many receipts, at the end, this write was the first to hold. */
  fresh: Count,
  ...LedgerSchema.entries,
});

/** A creature's fields as the world holds them. */
export interface Stored extends Vitals {
  ledger: Record<string, unknown>;
}

/** `into`, with each figure that differs between `before` and `after` set as `after` has it. */
function carryOver<Figures extends object>(into: Figures, before: Figures, after: Figures): Figures {
  const result = { ...into };
  for (const key of keysOf(into)) if (after[key] !== before[key]) result[key] = after[key];
  return result;
}

/** One ledger's receipts, but for those that the other's baseline has taken in. */
const unfolded = (ledger: Ledger, other: Ledger) =>
  ledger.receipts.filter(({ id }, index) => ledger.folded + index >= other.folded || findReceipt(other, id));

/**
 * What one client knows of one creature. Every client sees writes in the same order, so a book notices a write
 * that did not know of the one before it, keeps what that write dropped, and is `ahead` until it is written back.
 */
export class Book {
  ledger: Ledger;
  ahead = false;
  readonly #owner: string;
  #stamp = "";
  #vitals: Vitals;
  /** Every receipt ever held, so that a very stale write cannot bring back one that the baseline has taken in. */
  readonly #known = new Set<string>();

  constructor(owner: string, stored: Stored) {
    this.#owner = owner;
    this.#vitals = { health: { ...stored.health }, stacks: { ...stored.stacks } };
    this.ledger = newLedger(this.#vitals);
    if (stored.ledger.owner === owner) this.#turnPage(stored.ledger, true);
    this.observe(stored);
  }

  /** Call with the stored fields after each write. Calling again changes nothing. */
  observe(stored: Stored): void {
    const vitals = { health: { ...stored.health }, stacks: { ...stored.stacks } };
    if (stored.ledger.owner !== this.#owner) this.#stamp = "";
    else if (stored.ledger.stamp !== this.#stamp) this.#turnPage(stored.ledger);

    if (this.#stamp) this.#noteEdit(vitals);
    else this.#beginAt(vitals, read(PageSchema, stored.ledger));
    this.#vitals = vitals;
  }

  /** The one update that records these receipts. Maximum health is left to the sheet. */
  draft(receipts: readonly Receipt[], stamp: string) {
    const ledger = record(this.ledger, receipts);
    const { health, stacks } = replay(ledger);
    const { value, necrotic, mended } = health;
    const fresh = receipts.filter(({ id }) => !findReceipt(this.ledger, id)).length;
    const page = v.parse(PageSchema, { owner: this.#owner, stamp, basis: this.#basis, fresh, ...ledger });
    return { health: { value, necrotic, mended }, stacks, ledger: page };
  }

  get #editId(): string {
    return `edit-${this.#stamp}`;
  }

  get #basis(): string {
    const { health, stacks } = this.#vitals;
    const figures = [health.value, health.max, health.necrotic, health.mended];
    return [this.#stamp, ...figures, ...STATUSES.map((status) => stacks[status])].join();
  }

  /** A copy of a creature has none of its history, but bears the same effects. */
  #beginAt(vitals: Vitals, original: Ledger | null): void {
    this.ledger = newLedger(vitals, original ? replay(original).effects : []);
    this.ahead = false;
    this.#known.clear();
  }

  #turnPage(data: unknown, first = false): void {
    const page = read(PageSchema, data);
    if (!page) {
      this.#stamp = "";
      return;
    }
    const { owner: _owner, stamp, basis, fresh, ...written } = page;
    const follows = basis === this.#basis && (!this.ahead || this.#isCoveredBy(written));
    this.ledger = first || follows ? written : this.#merge(written, fresh);
    this.ahead = !sameJson(this.ledger, written);
    this.#stamp = stamp;
    this.#vitals = replay(written);
    for (const { id } of this.ledger.receipts) this.#known.add(id);
  }

  /** Books that began at different writes may hold crossed changes in different orders. The written order stands. */
  #isCoveredBy(written: Ledger): boolean {
    if (written.folded === this.ledger.folded && !sameJson(written.baseline, this.ledger.baseline)) return false;
    return unfolded(this.ledger, written).every((receipt) => {
      const other = findReceipt(written, receipt.id);
      return other !== undefined && (other.revision > receipt.revision || sameJson(other, receipt));
    });
  }

  /** Keeps every change, in the order that the server first saw them. */
  #merge(written: Ledger, fresh: number): Ledger {
    const held = this.ledger;
    // This book saw the last edit before the write, and the writer may not have. So its account is the newer.
    const [seen, stale] = [held, written].map((ledger) => findReceipt(ledger, this.#editId));
    const newer = seen && stale && !sameJson(seen, stale) ? [{ ...seen, revision: stale.revision + 1 }] : [];

    const news = unfolded(written, held).filter(({ id }) => findReceipt(held, id) || !this.#known.has(id));
    const earlier = written.receipts.slice(0, written.receipts.length - fresh);
    // An earlier receipt that this book never saw is from before it began, so the writer has the longer memory.
    const remembersMore = news.some((receipt) => earlier.includes(receipt) && !findReceipt(held, receipt.id));
    if (!remembersMore) return record(held, [...newer, ...news]);
    return record({ ...written, receipts: earlier }, [...unfolded(held, written), ...newer, ...written.receipts]);
  }

  /** Edits made outside the ledger since its last write become one receipt, which the next write stores. */
  #noteEdit({ health, stacks }: Vitals): void {
    const now = replay(this.ledger);
    const wanted = {
      health: { ...carryOver(now.health, this.#vitals.health, health), max: health.max },
      stacks: carryOver(now.stacks, this.#vitals.stacks, stacks),
    };
    if (isEmpty(editBetween(now, wanted))) return;
    const id = this.#editId;
    const others = this.ledger.receipts.filter((receipt) => receipt.id !== id);
    const edit = editBetween(replay({ ...this.ledger, receipts: others }), wanted);
    this.ledger = { ...this.ledger, receipts: [...others, receiptOf(id, edit)] };
  }
}
