import type { CardRequest } from "../cards/request.ts";
import { type CardResult, CardResultSchema } from "../cards/results.ts";
import { read } from "../schema/values.ts";
import { readFormat1Card, upgradeResult } from "./format-1-cards.ts";
import { withKind } from "./format-2-cards.ts";
/** A card of an earlier format in today's form, or null if it cannot be read. */
export function readOldCard(
  stored: { request: object; results: readonly object[] },
  isFromPlayer: Parameters<typeof readFormat1Card>[1],
): { request: CardRequest; hash: string; results: CardResult[] } | null {
  const format1 = readFormat1Card(stored.request, isFromPlayer);
  const card = withKind(format1?.stored ?? stored.request);
  const results = stored.results.flatMap(
    (result) => read(CardResultSchema, result) ?? upgradeResult(result, format1) ?? [],
  );
  return card && { ...card, results };
}
