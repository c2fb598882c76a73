import { SYSTEM_ID } from "../../system.ts";
import { type Checks, eventually, same, Skip } from "../check.ts";

const CHANNEL = `system.${SYSTEM_ID}`;

/** The ledger's own signal for "nothing", which every other tab passes over. */
const echo = (acknowledged: () => void) => game.socket.emit(CHANNEL, { type: "echo" }, acknowledged);

/** One tab cannot see these, and cutting its own connection would stop the ledger. docs/quench.md has the steps. */
function byHand(): never {
  throw new Skip("byHand");
}

export const SOCKET_PROBES: Checks = {
  async acknowledgement() {
    let acknowledged = false;
    echo(() => (acknowledged = true));
    await eventually(() => [game.socket.connected, acknowledged], [true, true]);
  },

  async acknowledgementOrder(sandbox) {
    const sent = Array.from({ length: 20 }, (_, index) => index);
    const answered: number[] = [];
    const mark = sandbox.newId();
    let returned = 0;
    const hear = (signal: { mark?: string }) => (returned += Number(signal?.mark === mark));
    sandbox.defer(() => game.socket.off(CHANNEL, hear));
    game.socket.on(CHANNEL, hear);
    for (const index of sent) game.socket.emit(CHANNEL, { type: "echo", mark }, () => answered.push(index));
    await eventually(() => answered.length, sent.length);
    same({ answered, returned }, { answered: sent, returned: 0 });
  },

  broadcastOrder: byHand,
  reconnection: byHand,
  twoTabs: byHand,
};
