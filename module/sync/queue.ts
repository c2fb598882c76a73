/** What a job works on. Jobs on one document wait for each other only if they work on the same part of it. */
type Part = "ledger" | "items" | "fields" | "format" | "tokens";

const tails = new Map<string, Promise<unknown>>();

/**
 * Runs a job after this tab's earlier jobs on the same part of any of these documents, so that it starts from what they
 * left. Foundry's Semaphore is one queue, with no keys.
 */
export function inQueue<Value>(
  part: Part,
  documents: readonly ({ uuid: string } | null)[],
  job: () => Promise<Value>,
): Promise<Value> {
  const keys = documents.flatMap((document) => (document ? `${part} ${document.uuid}` : []));
  const result = Promise.all(keys.flatMap((key) => tails.get(key) ?? [])).then(job);
  const tail: Promise<unknown> = Promise.allSettled([result]).then(() => {
    for (const key of keys) if (tails.get(key) === tail) tails.delete(key);
  });
  for (const key of keys) tails.set(key, tail);
  return result;
}

/** Waits for all of some writes, even if one fails, and then fails with the first. */
export async function allOf(writes: readonly unknown[]): Promise<void> {
  for (const outcome of await Promise.allSettled(writes)) if (outcome.status === "rejected") throw outcome.reason;
}
