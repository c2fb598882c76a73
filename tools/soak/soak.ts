import type { Generation, TableOptions } from "../../practice/headless/table.ts";
import type { Loose } from "../../practice/shared/objects.ts";
import { act, leave, press } from "./actions.ts";
import { audit } from "./audit.ts";
import { Party } from "./party.ts";

export interface Soak {
  seed: string;
  actions: number;
  generation: Generation;
  patch?: TableOptions["patch"];
  log?: (line: string) => void;
}

export interface Findings {
  faults: string[];
  changes: number;
  staleWrites: number;
  /** Creatures on which a change fell into the window that the manual states. */
  inWindow: number;
}

/** Wrong health can be hidden by a later heal or overkill, so the table is settled and audited this often. */
const ACTIONS_PER_AUDIT = 125;

/** What a user may rightly be told at a table like this one. */
const FAIR_ANSWERS =
  /is gone|does not exist|needs a GM|No GM's client|lost its connection|last 50 changes|not landed yet|already out|not carried/;

/** Everyone wakes or reloads, and a GM applies whatever still waits. */
async function calmDown(party: Party): Promise<void> {
  const { table } = party.stage;
  for (const [seat, tab] of party.seats.entries()) {
    if (tab && party.cutOff.has(tab)) leave(party, seat);
    party.seats[seat]?.thaw();
  }
  await table.settle();
  for (const [seat, tab] of party.seats.entries()) if (!tab) party.sit(seat);
  await table.settle();
  const gm = party.seats[0]!;
  const waiting = gm.game.messages.filter(({ system }: Loose) => ["absent", "old", "lost"].includes(system.hold));
  await party.stage.play(Promise.all(waiting.map((card: Loose) => press(card, "[data-card-action=apply]"))));
}

/** Each of the newest cards, as a player's tab draws it, names the amounts that the model has. */
async function auditDrawing({ seats, stage, referee }: Party): Promise<string[]> {
  const faults: string[] = [];
  for (const card of seats[3]!.game.messages.contents.slice(-15)) {
    const element: HTMLElement = await stage.table.run(card.renderHTML());
    for (const row of element.querySelectorAll<HTMLElement>(".ag-row:not(.ag-pending)")) {
      const file = referee.files.get(row.dataset.target!);
      const entry = file?.entries.find(({ id }) => id === row.dataset.receipt);
      const shown = [Number(row.querySelector(".ag-amount strong")?.textContent ?? 0), row.matches(".ag-undone")];
      if (!file || file.excused || !stage.table.server.read(file.uuid)) continue;
      if (String(shown) !== String([entry?.deed.damage ?? entry?.deed.hits ?? 0, entry?.undone]))
        faults.push(`the card ${card.id} is drawn wrongly`);
    }
  }
  return faults;
}

function errorsOf({ stage, tabs }: Party): string[] {
  // The one error that a handover may cause: two tabs draw the same icon.
  const logged = stage.table.errors.filter(
    ({ kind, message }) => !(kind === "duplicate" && message.startsWith("ActiveEffect")),
  );
  const shown = tabs.flatMap((tab) =>
    tab.notices
      .filter(({ text }) => !FAIR_ANSWERS.test(text) && !/already exists|beside it/.test(text))
      .map(({ text }) => ({ tab: tab.name, message: text })),
  );
  return [...logged, ...shown].map(({ tab, message }) => `${tab}: ${message}`);
}

export async function soak({ seed, actions, generation, patch, log }: Soak): Promise<Findings> {
  const party = await Party.gather(generation, seed, patch);
  const { referee, stage } = party;
  const { faults } = referee;
  if (log)
    stage.table.server.onWrite(({ tab, action, documentName, data }) =>
      log(`${stage.table.now % 1e7}   ${tab.name} ${action}s ${documentName} ${data.map(({ _id }) => _id).join()}`),
    );

  for (let done = 1; done <= actions && faults.length === 0; done++) {
    const [name, outcome] = act(party);
    log?.(`${stage.table.now % 1e7} ${name}`);
    Promise.resolve(outcome).catch(
      (error: Error) => FAIR_ANSWERS.test(error.message) || faults.push(`${name}: ${error.stack}`),
    );
    await stage.table.advance(party.random() < 0.1 ? party.random() * 8000 : party.random() ** 2 * 500);
    if (done % ACTIONS_PER_AUDIT > 0 && done < actions) continue;
    await calmDown(party);
    faults.push(...audit(referee, party.passages.splice(0)), ...(await auditDrawing(party)), ...errorsOf(party));
  }
  stage.table.close();
  const files = [...referee.files.values()];
  const changes = files.reduce((total, { entries }) => total + entries.length, 0);
  return { faults, changes, staleWrites: referee.staleWrites, inWindow: files.filter(({ excused }) => excused).length };
}
