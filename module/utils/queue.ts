const tails = new Map<string, Promise<unknown>>();

/** Runs a job after every earlier job that shares a lane with it. Foundry's Semaphore holds only one lane. */
export function inQueue<Result>(lanes: readonly string[], job: () => Promise<Result>): Promise<Result> {
  const result = Promise.all(lanes.flatMap((lane) => tails.get(lane) ?? [])).then(job);
  const tail: Promise<unknown> = Promise.allSettled([result]).then(() => {
    for (const lane of lanes) if (tails.get(lane) === tail) tails.delete(lane);
  });
  for (const lane of lanes) tails.set(lane, tail);
  return result;
}

/** Waits for all of some writes, even if one fails, and then fails with the first. */
export async function allOf(writes: readonly Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(writes)) if (outcome.status === "rejected") throw outcome.reason;
}
