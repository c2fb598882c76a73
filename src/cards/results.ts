import * as v from "valibot";
import { ResultSchema } from "../ledger/replay.ts";
import { Id } from "../schema/values.ts";

/** A card's copy of a result, which it shows once the target's ledger no longer holds the change. */
export const CardResultSchema = v.object({
  target: Id,
  ...ResultSchema.entries,
  hit: v.union([v.pipe(v.string(), v.parseJson(), ResultSchema.entries.hit), ResultSchema.entries.hit]),
});
export type CardResult = v.InferOutput<typeof CardResultSchema>;

/** Foundry copies every object of every message as a world loads. The hit is most of a result, so it is stored as text. */
export const storedResult = (result: CardResult) => ({ ...result, hit: result.hit && JSON.stringify(result.hit) });
