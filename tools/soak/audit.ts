/** What must hold once the table has settled. */
import { isDeepStrictEqual } from "node:util";
import { Tab } from "../../practice/headless/tab.ts";
import type { Data } from "../../practice/shared/objects.ts";
import type { History } from "./history.ts";
import { type Body, boxesOf } from "./model.ts";
import { Party, PURSE, RATIONS } from "./party.ts";

const show = (value: unknown) => JSON.stringify(value);

const differs = (what: string, found: unknown, model: unknown) =>
  isDeepStrictEqual(found, model) ? [] : [`${what} is ${show(found)}, and the model says ${show(model)}`];

const valuesOf = ({ health, stacks }: Data) => ({
  marked: health.max - health.value,
  n: health.necrotic,
  half: health.mended,
  stacks: Object.fromEntries(Object.entries<number>(stacks).filter(([, count]) => count > 0)),
});

const fateName = ({ fate = "down" }: Omit<Body, "fate"> & { fate?: Body["fate"] | "down" }) =>
  typeof fate === "string" ? fate : `dying, ${fate.left} turn${fate.left > 1 ? "s" : ""} left`;

/** The stored fields, the icons, and what every open tab shows. */
function auditBody({ stage }: Party, { uuid, body }: History, source: Data): string[] {
  const { max } = source.system.health;
  const model = { ...boxesOf(body, max), stacks: body.stacks };
  const stacks = Object.entries(body.stacks).map(([status, count]) =>
    status === "burning" ? status : `${status} ${count}`,
  );
  const icons = [...stacks, ...Object.keys(body.effects), ...(model.marked === max ? [fateName(body)] : [])];
  return [
    ...differs("what is stored", valuesOf(source.system), model),
    ...differs("its list of icons", source.effects.map(({ name }: Data) => name.toLowerCase()).sort(), icons.sort()),
    ...stage.table.tabs.flatMap((tab) =>
      differs(`what ${tab.name} shows`, valuesOf(tab.globals.fromUuidSync(uuid).system), model),
    ),
  ];
}

/** Only a user who was refused, or who closed their tab before any answer, may find that nothing happened. */
function auditIntents({ referee }: Party, { uuid }: History, closedEarly: ReadonlySet<Tab>): string[] {
  return referee.intents
    .filter(({ target, answer, tab }) => target === uuid && (answer === "done" || (!answer && !closedEarly.has(tab))))
    .filter(({ key }) => !referee.stored.has(key ?? ""))
    .map(({ tab, outcome, correction }) => `${tab.name} asked for ${show(outcome ?? correction)}, which was lost`);
}

export function stepIds(cardId: string, { turn, rolls, action }: Data): string[] {
  const steps = [...rolls.map(({ status }: Data) => status ?? "roll"), ...(action ? [action] : [])];
  return steps.map((step) => `${turn ?? cardId}-${step}`);
}

export const namesTarget = ({ request, added }: Data, uuid: string) =>
  [...request.targets, ...added].some(({ actor }: Data) => actor === uuid);

/** Each card has been applied or dismissed, and its stored results say what the model says. */
function auditCards({ referee, stage }: Party, history: History): string[] {
  const { counted, uuid } = history;
  return [...referee.cards.keys()].flatMap((id) => {
    const card = stage.table.server.read(`ChatMessage.${id}`)?.system;
    if (!card || !namesTarget(card, uuid)) return [];
    return stepIds(id, card.request).flatMap((step) => {
      const change = counted.get(step);
      const isExplained =
        card.pending === "dismissed" ||
        history.standing(step).dismissed ||
        history.changes.some((late) => late.id === step);
      if (!change) return isExplained ? [] : [`the card ${id} was never applied (${card.pending})`];
      const { damage = 0, hits = 0 } = change.outcome(change.standing);
      const copy = card.results.find((result: Data) => result.target === uuid && result.id === step);
      const shown = copy && [copy.change.damage ?? 0, copy.change.heal ?? 0, copy.corrections.undone ?? false];
      return differs(`the result on the card ${id}`, shown, [damage, hits, change.standing.undone ?? false]);
    });
  });
}

function auditTurns(
  { passages }: Party,
  { uuid, changes, corrections }: History,
  closedEarly: ReadonlySet<Tab>,
): string[] {
  const isTaken = (id: string) =>
    [...changes, ...corrections].some((entry) => entry.id === id || entry.id === id.replace(/Start$/, "End"));
  return passages
    .filter(({ witness, target, id }) => target === uuid && !closedEarly.has(witness) && !isTaken(id))
    .map(({ id }) => `the turn ${id} was not taken`);
}

/** Each of the newest cards, as a player's tab draws it, names the amounts that the model has. */
async function auditDrawing({ seats, stage, referee }: Party): Promise<string[]> {
  const faults: string[] = [];
  const counted = new Map([...referee.histories].map(([uuid, history]) => [uuid, history.counted]));
  for (const card of seats[3]!.game.messages.contents.slice(-15)) {
    const element: HTMLElement = await stage.table.run(card.renderHTML());
    for (const row of element.querySelectorAll<HTMLElement>(".ag-row:not(.ag-pending)")) {
      const { target = "", result = "" } = row.dataset;
      const change = counted.get(target)?.get(result);
      const { damage, hits, rests } = change?.outcome(change.standing) ?? {};
      if (!stage.table.server.read(target) || rests) continue;
      const shown = [Number(row.querySelector(".ag-amount strong")?.textContent ?? 0), row.matches(".ag-undone")];
      faults.push(
        ...differs(`the row ${result}`, shown, [damage ?? hits ?? 0, change && (change.standing.undone ?? false)]),
      );
    }
  }
  return faults;
}

function auditGear({ holders }: Party): string[] {
  const stacks = holders.flatMap(({ stored }) => stored.items.filter(({ name }: Data) => name === RATIONS.name));
  const count = stacks.reduce((total, { system }) => total + system.quantity, 0);
  const money = holders.reduce((total, { stored }) => total + stored.system.money, 0);
  return [
    ...differs("the count of rations", count, RATIONS.system.quantity * (holders.length - 1)),
    ...differs("the money", money, PURSE * (holders.length - 1)),
  ];
}

/** `closedEarly` has the tabs that were closed in mid-play. */
export async function audit(party: Party, closedEarly: ReadonlySet<Tab>): Promise<string[]> {
  const faults = [...party.referee.histories.values()].flatMap((history) => {
    const source = party.stage.table.server.read(history.uuid);
    if (!source) return [];
    return [
      ...auditBody(party, history, source),
      ...auditIntents(party, history, closedEarly),
      ...auditCards(party, history),
      ...auditTurns(party, history, closedEarly),
    ].map((fault) => `${history.uuid}: ${fault}`);
  });
  party.passages.length = party.referee.intents.length = 0;
  return [...faults, ...auditGear(party), ...(await auditDrawing(party))];
}
