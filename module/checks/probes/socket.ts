import { SYSTEM_ID } from "../../utils/system.ts";
import { type Checks, eventually, same, Skip } from "../check.ts";

const CHANNEL = `system.${SYSTEM_ID}`;

/** The ledger's own query, which every tab of this user can answer. */
const ECHO = "armor-grade.echo";

const echo = (id: string) => game.user.query(ECHO, { id });

/** One tab cannot see these, and cutting its own connection would stop the ledger. docs/quench.md has the steps. */
function byHand(): never {
  throw new Skip("byHand");
}

export const SOCKET_PROBES: Checks = {
  async ownQuery(sandbox) {
    const sent = Array.from({ length: 20 }, () => sandbox.newId());
    const heard: string[] = [];
    const usual = CONFIG.queries[ECHO];
    // The ledger may ask at the same time, and must still be answered.
    const hear = (data: { id: string }) => {
      if (sent.includes(data.id)) heard.push(data.id);
      return usual(data);
    };
    await sandbox.swapping(CONFIG.queries, ECHO, hear, async () => {
      const asked = Promise.all(sent.map(echo));
      // A call that never left this tab would be heard before anything could come from the server.
      await Promise.resolve();
      const early = heard.length;
      same({ early, answers: [...new Set(await asked)] }, { early: 0, answers: [true] });
      await eventually(() => heard, sent);
    });
  },

  async ownSignal(sandbox) {
    const mark = sandbox.newId();
    let returned = false;
    const hear = (signal: { mark?: string }) => (returned ||= signal?.mark === mark);
    sandbox.defer(() => game.socket.off(CHANNEL, hear));
    game.socket.on(CHANNEL, hear);
    // It is none of the ledger's signals, so every other tab passes over it.
    game.socket.emit(CHANNEL, { mark });
    await echo(mark);
    same({ connected: game.socket.connected, returned }, { connected: true, returned: false });
  },

  broadcastOrder: byHand,
  reconnection: byHand,
  twoTabs: byHand,
};
