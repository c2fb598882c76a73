/** Reads ledger entries out of documents and updates. */
import type { Data } from "../../practice/shared/objects.ts";

const parsed = new Map<string, Data>();
const MOST_PARSED = 5000;

/** Every write reads whole ledgers, so each entry is parsed once. */
function parse(json: string): Data {
  if (parsed.size > MOST_PARSED) parsed.clear();
  if (!parsed.has(json)) parsed.set(json, JSON.parse(json));
  return parsed.get(json)!;
}

/** The entries in an update of an actor, or in its source, by key. */
export function entriesIn({ system }: Data): [string, Data][] {
  const ledgers = Object.values<Data | null>(system?.ledger ?? {});
  const all = ledgers.flatMap((ledger) => Object.entries(ledger ?? {}));
  return all.flatMap(([key, json]): [string, Data][] => (typeof json === "string" ? [[key, parse(json)]] : []));
}

/** The UUID of one of the documents that a write names. */
export const uuidIn = ({ parentUuid, documentName }: Data, { _id }: Data) =>
  [parentUuid, documentName, _id].filter(Boolean).join(".");
