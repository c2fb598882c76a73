import * as v from "valibot";
import { Count, DefenseSchema, Id, MarkSchema, ResolutionSchema, RulingSchema } from "../schemas.ts";
import { type Change, ChangeSchema } from "./change.ts";

/** One change to one creature. A change whose receipt is there is never made again. */
export const ReceiptSchema = v.object({
  id: Id,
  /** Counts corrections: of two copies, the higher is the newer. */
  revision: Count,
  change: ChangeSchema,
  undone: v.boolean(),
  /** The user who last corrected it. */
  correctedBy: v.nullable(Id),
  /** The card that shows it: when the server took it, and the digest of what it asked for. */
  card: v.nullable(v.object({ id: Id, posted: v.number(), seal: Id })),
  /** How a card's dice came to this change. Healing has no resolution. */
  report: v.nullable(
    v.object({
      blow: Count,
      mark: MarkSchema,
      defense: DefenseSchema,
      /** The one house rule that bears on a hit, as it then was. */
      rules: v.object({ flatAlwaysCounts: v.boolean() }),
      ruling: RulingSchema,
      /** The target has had its one try at an Active Defense. */
      contested: v.boolean(),
      resolution: v.nullable(ResolutionSchema),
    }),
  ),
});
export type Receipt = v.InferOutput<typeof ReceiptSchema>;
export type Report = NonNullable<Receipt["report"]>;

export const receiptOf = (id: string, change: Change, more: Partial<Receipt> = {}): Receipt =>
  v.parse(ReceiptSchema, {
    id,
    revision: 0,
    change,
    undone: false,
    correctedBy: null,
    card: null,
    report: null,
    ...more,
  });
