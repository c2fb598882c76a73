import type { Tab } from "../../../practice/headless/tab.ts";
import { type Party, SEATS } from "../party.ts";
import { pause } from "./controls.ts";

/** A frozen tab wakes, an empty seat is taken, a tab that is offline comes back; any other has a mishap. */
export function mishap(party: Party): void {
  const troubled = party.seats.flatMap((tab, seat) => (!tab || tab.frozen || party.offline.has(tab) ? [seat] : []));
  const seat = party.pick(troubled.length > 0 && party.random() < 0.55 ? troubled : [0, 1, 2, ...SEATS.keys()])!;
  const tab = party.seats[seat];
  const luck = party.random();
  if (!tab) party.sit(seat);
  else if (tab.frozen && luck < 0.85) tab.thaw();
  else if (party.offline.has(tab) && luck < 0.85) {
    party.offline.delete(tab);
    tab.reconnect();
  } else if (party.offline.has(tab) || tab.frozen || luck < 0.35) party.leave(seat);
  else if (luck < 0.7 || !tab.game?.ready) tab.freeze();
  else party.disconnect(tab, party.random() < 0.5);
}

export const LATEST_CUT_MS = 200;

/** Closes a tab, or drops its socket, within about a round trip, while the writes of its last click are on their way. */
export async function cutOffSoon(party: Party, tab: Tab): Promise<void> {
  await pause(tab, party.random() ** 2 * LATEST_CUT_MS);
  if (party.random() < 0.3) party.leave(party.seats.indexOf(tab));
  else party.disconnect(tab, true);
}
