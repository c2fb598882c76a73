import * as v from "valibot";
import { Count, DefenseRecord, Id, MarkRecord, ResolutionRecord, RulingRecord } from "../records.ts";
import { type Change, ChangeRecord } from "./change.ts";

/** One change to one creature. A change whose receipt is there is never made again. */
export const ReceiptRecord = v.object({
  id: Id,
  /** Counts corrections: of two copies, the higher is the newer. */
  revision: Count,
  change: ChangeRecord,
  undone: v.boolean(),
  /** The user who last corrected it. */
  correctedBy: v.nullable(Id),
  /** The card that shows it: when the server took it, and the digest of what it asked for. */
  card: v.nullable(v.object({ id: Id, posted: v.number(), seal: Id })),
  /** How a card's dice came to this change. Healing has no resolution. */
  report: v.nullable(
    v.object({
      blow: Count,
      mark: MarkRecord,
      defense: DefenseRecord,
      /** The one house rule that bears on a hit, as it then was. */
      rules: v.object({ flatAlwaysCounts: v.boolean() }),
      ruling: RulingRecord,
      /** The target has had its one try at an Active Defense. */
      contested: v.boolean(),
      resolution: v.nullable(ResolutionRecord),
    }),
  ),
});
export type Receipt = v.InferOutput<typeof ReceiptRecord>;
export type Report = NonNullable<Receipt["report"]>;

export const receiptOf = (id: string, change: Change, more: Partial<Receipt> = {}): Receipt =>
  v.parse(ReceiptRecord, {
    id,
    revision: 0,
    change,
    undone: false,
    correctedBy: null,
    card: null,
    report: null,
    ...more,
  });
