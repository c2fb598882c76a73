import type { Loose } from "../../practice/shared/objects.ts";
import { act, press } from "./actions.ts";
import { audit, namesTarget, stepIds } from "./audit.ts";
import type { History } from "./history.ts";
import { Party, type Setting } from "./party.ts";
import { entriesIn } from "./referee.ts";

export interface Soak extends Setting {
  actions: number;
  log?: (line: string) => void;
}

export interface Findings {
  faults: string[];
  changes: number;
  folds: number;
  /** Changes that came more than 100 changes late, and whose user was told so. */
  late: number;
  /** Writes that the server refused because another tab had just made or deleted the same document. */
  collisions: number;
  /** The characters who were dying or dead at an audit. */
  dying: number;
}

/** Wrong health can be hidden by a later heal or overkill, so the table is settled and audited this often. */
const ACTIONS_PER_AUDIT = 125;

/** What the system may rightly say to a user at a table like this one. */
const REFUSALS =
  /is gone|has not answered|connection dropped|last 50 changes|not been applied yet|already out|not carried|one beside it|Only a GM can|goes from|lost its connection|still being handed over|There are only|no longer there|is dead\.|is not dying|To stabilise|A wall lies|is on its way|[Tt]he loot|no GM is online|Choose who gets|No fallen enemy|has only|The amount must/;

/** What Foundry says to the slower of two tabs. A player who ends their turn just after the GM did lacks permission. */
const COLLISIONS = /does not exist|already exists|lacks permission to update Combat /;

/** Everyone wakes and reconnects, tabs that may have missed changes reload, and a new GM tab applies what waits. */
async function calmDown(party: Party): Promise<void> {
  const { table } = party.stage;
  for (const tab of party.seats) {
    tab?.thaw();
    tab?.reconnect();
  }
  party.offline.clear();
  await table.settle();
  for (const [seat, tab] of party.seats.entries()) {
    if (tab && seat > 0 && !party.dropped.has(tab)) continue;
    party.leave(seat);
    party.sit(seat);
  }
  await table.settle();
  // A card that may have been applied before is left to the GM, who knows whether it was.
  const isUnapplied = ({ id, system }: Loose) =>
    [...party.referee.histories.values()].some(
      ({ uuid, changes }) =>
        namesTarget(system, uuid) &&
        stepIds(id, system.request).some((step) => !changes.some((change) => change.id === step)),
    );
  const gm = party.seats[0]!;
  for (const card of gm.game.messages.filter(({ system }: Loose) =>
    ["absent", "old", "notOwner"].includes(system.pending),
  )) {
    if (isUnapplied(card))
      await party.stage.play(press(gm, card, "apply").catch((error: Error) => fault(party, "apply", error)));
  }
}

function fault({ referee }: Party, action: string, error: Error): void {
  if (!REFUSALS.test(error.message) && !COLLISIONS.test(error.message))
    referee.faults.push(`${action}: ${error.stack}`);
}

function errorsOf({ stage, tabs }: Party): string[] {
  const shown = tabs.flatMap(({ name, notices }) => notices.map(({ text }) => ({ tab: name, message: text })));
  return [...stage.table.errors, ...shown.filter(({ message }) => !REFUSALS.test(message))]
    .filter(({ message }) => !COLLISIONS.test(message))
    .map(({ tab, message }) => `${tab}: ${message}`);
}

export async function soak({ actions, log, ...setting }: Soak): Promise<Findings> {
  const party = await Party.gather(setting);
  const { referee, stage } = party;
  const { faults } = referee;
  let dying = 0;
  if (log) {
    stage.table.server.onWrite(({ tab, action, documentName, parentUuid, data }) => {
      const entries = data
        .flatMap(entriesIn)
        .map(([, { type, id, time, set }]) => [type, id, time, JSON.stringify(set)].join(" "));
      const ids = data
        .map(({ _id, system, flags }) =>
          documentName === "Item" ? JSON.stringify([_id, system?.quantity, flags]) : _id,
        )
        .join();
      log(
        `${Math.round(stage.table.now % 1e7)}   ${tab.name} ${action}s ${documentName} ${parentUuid ?? ""} ${ids} ${entries.join("; ")}`,
      );
    });
  }
  for (let done = 1; done <= actions && faults.length === 0; done++) {
    const [name, outcome] = act(party);
    log?.(`${Math.round(stage.table.now % 1e7)} ${name}`);
    Promise.resolve(outcome).catch((error: Error) => fault(party, name, error));
    await stage.table.advance(party.random() < 0.1 ? party.random() * 8000 : party.random() ** 2 * 500);
    if (done % ACTIONS_PER_AUDIT > 0 && done < actions) continue;
    const closedEarly = new Set(party.tabs.filter(({ closed }) => closed));
    await calmDown(party);
    faults.push(...(await audit(party, closedEarly)), ...errorsOf(party));
    dying += [...referee.histories.values()].filter(({ body: { fate } }) => fate && fate !== "stable").length;
  }
  stage.table.close();
  const histories = [...referee.histories.values()];
  const total = (count: (history: History) => number) => histories.reduce((sum, history) => sum + count(history), 0);
  return {
    faults,
    dying,
    changes: total(({ counted }) => counted.size),
    folds: referee.folds,
    late: total(({ toldLate }) => toldLate.size),
    collisions: party.tabs.flatMap(({ notices }) =>
      notices.filter(({ type, text }) => type === "error" && COLLISIONS.test(text)),
    ).length,
  };
}
