import * as v from "valibot";
import { Count } from "../schemas.ts";
import { settleHealth } from "../rules/health.ts";
import { applyChange, isEmpty, type State, StateSchema, type Vitals } from "./change.ts";
import { type Receipt, ReceiptSchema } from "./receipt.ts";

/** A ledger keeps this many changes, and this many receipts with those that changed nothing, such as misses. */
const KEPT = { changes: 50, receipts: 100 } as const;

export const LedgerSchema = v.object({
  /** The state before the oldest receipt. */
  baseline: StateSchema,
  /** How many receipts the baseline has taken in, and when the newest of their cards was posted. */
  folded: Count,
  horizon: v.number(),
  receipts: v.array(ReceiptSchema),
});
export type Ledger = v.InferOutput<typeof LedgerSchema>;

export const newLedger = ({ health, stacks }: Vitals, effects: State["effects"] = []): Ledger => ({
  baseline: { health: settleHealth(health), stacks, effects },
  folded: 0,
  horizon: 0,
  receipts: [],
});

const play = (state: State, { change, undone }: Receipt) => (undone ? state : applyChange(state, change));

/** Undo is this: all the other changes, played again in order. */
export const replay = ({ baseline, receipts }: Ledger): State => receipts.reduce(play, baseline);

export const findReceipt = (ledger: Ledger, id: string) => ledger.receipts.find((receipt) => receipt.id === id);

/** Whether a card is so old that its receipt, if it had one, may be gone. */
export const predates = (posted: number, ledger: Ledger) => posted <= ledger.horizon;

/** Whether nothing in it has ever changed its creature. */
export const isBlank = ({ folded, receipts }: Ledger) =>
  folded === 0 && receipts.every(({ change, revision }) => isEmpty(change) && revision === 0);

function fold(ledger: Ledger): Ledger {
  const [oldest, ...receipts] = ledger.receipts;
  const changes = ledger.receipts.filter(({ change }) => !isEmpty(change)).length;
  if (!oldest || (changes <= KEPT.changes && ledger.receipts.length <= KEPT.receipts)) return ledger;
  return fold({
    baseline: play(ledger.baseline, oldest),
    folded: ledger.folded + 1,
    horizon: Math.max(ledger.horizon, oldest.card?.posted ?? 0),
    receipts,
  });
}

/** Adds the receipts that are new at the end, and puts newer revisions in their old places. */
export function record(ledger: Ledger, entries: readonly Receipt[]): Ledger {
  const receipts = new Map(ledger.receipts.map((receipt) => [receipt.id, receipt]));
  for (const entry of entries) {
    if (entry.revision > (receipts.get(entry.id)?.revision ?? -1)) receipts.set(entry.id, entry);
  }
  return fold({ ...ledger, receipts: [...receipts.values()] });
}
