/** The changes of a simulated fight that are not hits. */
import type { Change } from "../ledger/change.ts";
import { merged } from "../rules/tables.ts";

const NO_CHANGE: Change = {
  heal: 0,
  stabilise: false,
  stacks: undefined,
  effects: undefined,
  ends: undefined,
  turnStart: false,
  turnEnd: undefined,
};

/** The same change, with the keys of all the others. `applyChange` is much slower once it has met over four sets of keys. */
export const padded = (change: Change): Change => merged(NO_CHANGE, change);

export const TURN_START = padded({ turnStart: true });
export const STABILISE = padded({ stabilise: true });
export const PUT_OUT = padded({ stacks: { burning: -1 } });
