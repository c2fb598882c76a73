/** Plays random actions at a table of unreliable tabs, and audits it against the model as it goes. */
import type { Tab } from "../../practice/headless/tab.ts";
import type { Loose } from "../../practice/shared/objects.ts";
import { pressOnCard } from "./actions/controls.ts";
import { act } from "./actions/index.ts";
import { LATEST_CUT_MS } from "./actions/mishaps.ts";
import { auditLedgers } from "./audit.ts";
import { sum } from "./compare.ts";
import { auditGoods, auditStock } from "./goods/audit.ts";
import { auditMap, tallyMap } from "./map/audit.ts";
import { isCollision, isExpected, unexpectedErrors } from "./notices.ts";
import { Party, type Setting } from "./party.ts";
import { awaitsClick, isTransfer, requestOf, stepIds } from "./protocol.ts";
import { emptyTally, type Tally } from "./tally.ts";
import { describeWrite } from "./trace.ts";

export interface Soak extends Setting {
  actions: number;
  /** Wrong health can be hidden by a later heal or overkill, so the table is settled and audited this often. */
  actionsPerAudit?: number;
  /** The names of the actions to play, if not all. Mishaps happen in any case. */
  only?: readonly string[];
  log?: (line: string) => void;
}

export interface Findings extends Tally {
  faults: string[];
}

/** The soak calls the system as a macro does, so a refusal reaches it as a rejection. */
function noteRejection({ referee }: Party, action: string, error: Error): void {
  if (!isExpected(error.message)) referee.faults.push(`${action}: ${error.stack}`);
}

/** Everyone wakes and reconnects, and nobody reloads. */
async function reconnect(party: Party): Promise<void> {
  for (const tab of party.seats) tab?.thaw();
  // A tab that was about to be cut off is cut off now.
  await party.stage.table.advance(LATEST_CUT_MS);
  for (const tab of party.seats) tab?.reconnect();
  party.offline.clear();
  await party.stage.table.settle();
}

/** Stale tabs reload, and empty seats are taken. */
async function reload(party: Party): Promise<void> {
  for (const [seat, tab] of party.seats.entries()) {
    if (tab && !party.stale.has(tab)) continue;
    party.leave(seat);
    party.sit(seat);
  }
  await party.stage.table.settle();
}

/** An up-to-date GM applies the cards that ask for a click, but none that the model knows to have been applied before. */
async function applyWaitingCards(party: Party): Promise<void> {
  const gm = party.upToDateGM;
  const isUnapplied = ({ id, _source: { system } }: Loose) =>
    isTransfer(system) ||
    requestOf(system).placer !== null ||
    [...party.referee.histories.values()].some(({ uuid, changes }) =>
      stepIds(id, system, uuid).some((step) => !changes.some((change) => change.id === step)),
    );
  for (const card of gm?.game.messages.filter(({ system }: Loose) => awaitsClick(system)) ?? []) {
    if (!isUnapplied(card)) continue;
    await party.stage.play(pressOnCard(gm!, card, "apply").catch((error) => noteRejection(party, "apply", error)));
  }
}

async function audit(party: Party, tally: Tally, closedEarly: ReadonlySet<Tab>, isReloaded: boolean): Promise<void> {
  await applyWaitingCards(party);
  const faults = [
    ...(await auditLedgers(party, closedEarly)),
    ...auditMap(party, closedEarly, isReloaded),
    ...auditGoods(party, tally, isReloaded),
    ...auditStock(party),
    ...unexpectedErrors(party.stage.table.errors, party.tabs),
  ];
  party.referee.faults.push(...faults.map((fault) => `${isReloaded ? "after" : "before"} the reload, ${fault}`));
}

/** A reload can hide what a stale tab did wrong, so the table is audited before it as well as after. */
async function auditTwice(party: Party, tally: Tally): Promise<void> {
  const { referee } = party;
  await reconnect(party);
  const closedEarly = new Set(party.tabs.filter(({ closed }) => closed));
  await audit(party, tally, closedEarly, false);
  if (referee.faults.length > 0) return;
  await reload(party);
  await audit(party, tally, closedEarly, true);
  const notices = party.tabs.flatMap((tab) => tab.notices.splice(0));
  const fates = [...referee.histories.values()].map(({ combatant }) => combatant.fate);
  tally.collisions += notices.filter(({ text }) => isCollision(text)).length;
  tally.dying += fates.filter((fate) => fate && fate !== "stable").length;
  party.tabs = party.tabs.filter(({ closed }) => !closed);
  party.passages.length = 0;
  referee.intents.length = 0;
}

function findingsOf(party: Party, tally: Tally): Findings {
  const { referee, goods } = party;
  const histories = [...referee.histories.values()];
  return {
    ...tally,
    ...tallyMap(party),
    faults: referee.faults,
    changes: sum(histories.map(({ counted }) => counted.size)),
    folds: referee.folds,
    late: sum(histories.map(({ toldLate }) => toldLate.size)),
    volleys: [...referee.cards.values()].filter(({ request }) => request.attackers.length > 1).length,
    levels: referee.levels,
    transfers: goods.transfers.all.filter(({ state }) => state === "done").length,
  };
}

/** Stops at the first fault. */
export async function soak({ actions, actionsPerAudit = 125, only, log, ...setting }: Soak): Promise<Findings> {
  const party = await Party.gather(setting);
  const { table } = party.stage;
  const tally = emptyTally();
  const trace = (line: string) => log?.(`${Math.round(table.now % 1e7)} ${line}`);
  if (log) table.server.onWrite((write) => trace(describeWrite(write)));
  for (let done = 1; done <= actions && party.referee.faults.length === 0; done++) {
    const [name, outcome] = act(party, only);
    trace(name);
    Promise.resolve(outcome).catch((error) => noteRejection(party, name, error));
    await table.advance(party.random() < 0.1 ? party.random() * 8000 : party.random() ** 2 * 500);
    if (done % actionsPerAudit > 0 && done < actions) continue;
    trace("audit");
    await auditTwice(party, tally);
    if (done < actions && party.upToDateGM) await party.placings.sweep(party.stage, party.upToDateGM);
  }
  table.close();
  return findingsOf(party, tally);
}
