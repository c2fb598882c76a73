const tails = new Map<string, Promise<unknown>>();

/** Runs a job after every earlier job that shares a key with it. Foundry's Semaphore is one queue, with no keys. */
export function inQueue<Value>(keys: readonly string[], job: () => Promise<Value>): Promise<Value> {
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
