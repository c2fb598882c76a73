/** Things that cross, and tabs that close at the worst moment. */
import { expect } from "vitest";

/** Begins two things, the second so many milliseconds after the first, or before it. Rejects if either does. */
export async function crossing(table, delay, one, other) {
  const [first, second] = delay < 0 ? [other, one] : [one, other];
  const begun = Promise.allSettled([first()]);
  await table.advance(Math.abs(delay));
  const outcomes = await table.run(Promise.all([begun, Promise.allSettled([second()])]));
  await table.settle();
  expect(outcomes.flat().flatMap(({ reason }) => reason?.message ?? [])).toEqual([]);
}

/**
 * Closes a tab as the server applies its nth write from now. With `losesSent`, the writes that it has sent since are
 * lost too. The returned function gives the count of its writes.
 */
export function closeAfter({ table }, tab, nth, { losesSent = false } = {}) {
  let writes = 0;
  table.server.onWrite((write) => {
    if (write.tab !== tab || ++writes !== nth) return;
    if (losesSent) tab.disconnect({ losesSent });
    tab.close();
  });
  return () => writes;
}

/**
 * Plays once to the end, and then once for each write, with the tab closed after that write. `play` resolves to the
 * count of writes made, and to what the world holds. It must hold what the whole play left, or what it held `before`.
 */
export async function expectAllOrNothing(play) {
  const whole = await play(Infinity);
  expect(whole.writes).toBeGreaterThan(0);
  for (let nth = 1; nth <= whole.writes; nth++) {
    const { state, before } = await play(nth);
    expect([whole.state, before], `closed after write ${nth}`).toContainEqual(state);
  }
  return whole;
}
