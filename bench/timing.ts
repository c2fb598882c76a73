export const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1]!;

export const ms = (time: number) => `${Number(time.toPrecision(3))} ms`;

export const verdict = (met: boolean) => (met ? "met" : "MISSED");

export function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** In virtual time. */
export const ROUND_TRIP_MS = 100;
