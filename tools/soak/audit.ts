/** What must hold once the table has settled. */
import { isDeepStrictEqual } from "node:util";
import type { Tab } from "../../practice/headless/table.ts";
import type { Data } from "../../practice/shared/objects.ts";
import { bodyOf, type CaseFile } from "./case-file.ts";
import { mayStand } from "./intents.ts";
import { fade } from "./model.ts";
import { agrees, type Referee } from "./referee.ts";

const show = (value: unknown) => JSON.stringify(value);

function auditIcons(source: Data): string[] {
  const { hp, stacks } = bodyOf(source);
  const named = Object.entries(stacks).map(([status, count]) => (status === "burning" ? status : `${status} ${count}`));
  const wanted = [...named, ...(hp === 0 ? ["down"] : [])].sort();
  const drawn: string[] = source.effects.map(({ name }: Data) => name.toLowerCase()).sort();
  return isDeepStrictEqual(drawn, wanted) ? [] : [`its icons are ${show(drawn)}, not ${show(wanted)}`];
}

function auditBody(file: CaseFile, source: Data): string[] {
  const [stored, model] = [bodyOf(source), file.bodyAfter()];
  const lost = [...file.dropped].map(({ id }) => `the change ${id} was dropped and not put back`);
  return isDeepStrictEqual(stored, model)
    ? lost
    : [...lost, `it is ${show(stored)}, and the model says ${show(model)}`];
}

function auditIntents({ intents }: Referee, file: CaseFile): string[] {
  const own = intents.filter(({ target }) => target === file.uuid);
  const unmet = own.filter(({ deedFor, answered, met }) => deedFor && answered !== undefined && !met);
  const wrong = file.entries.filter(({ id, card, undone, scale }) => {
    const corrections = own.filter((intent) => intent.card === card && id === `${card}-blow`);
    if (corrections.length === 0) return undone || scale !== 1;
    return (
      !mayStand(corrections, "undone", false).includes(undone) || !mayStand(corrections, "scale", 1).includes(scale)
    );
  });
  return [
    ...unmet.map(({ order }) => `the order ${order} was confirmed and never carried out`),
    ...wrong.map(({ id, undone, scale }) => `${id} stands at ${show({ undone, scale })}, which nobody last asked for`),
  ];
}

function auditCards({ table, cards }: Referee, file: CaseFile): string[] {
  return [...cards].flatMap(([id, { request }]) => {
    const card = table.server.read(`ChatMessage.${id}`)?.system;
    if (!card || !request.targets.some(({ actor }: Data) => actor === file.uuid)) return [];
    const entries = file.entries.filter((entry) => entry.card === id);
    const shown: Data[] = card.results
      .filter(({ target }: Data) => target === file.uuid)
      .map(({ receipt }: Data) => receipt);
    const isShown = entries.every((entry) =>
      shown.some((copy) => copy.id === entry.id && copy.undone === entry.undone && agrees(copy.change, entry.deed)),
    );
    if (!isShown || shown.length !== entries.length) return [`the card ${id} does not show what landed`];
    const due = request.blows.length > 0 && card.hold !== "dismissed";
    return due && entries.length === 0 ? [`the card ${id} never landed (${card.hold})`] : [];
  });
}

/** A start or an end that a GM tab saw, and lived to take. */
export interface Passage {
  witness: Tab;
  combat: string;
  key: string;
  target: string;
}

function auditTurns(referee: Referee, file: CaseFile, passages: readonly Passage[]): string[] {
  return passages.flatMap(({ witness, combat, key, target }) => {
    if (target !== file.uuid || !referee.watching.has(witness)) return [];
    const starts = key.endsWith("start");
    const name = key.replace(/-(start|end)$/, "");
    const passed = referee.table.server.read(`Combat.${combat}`)?.flags["armor-grade"]?.turns[name];
    if (!passed?.ended && !(starts && passed?.started)) return [`the turn ${key} was not taken`];
    const turn = `${combat}-${name}`;
    const ticked = file.entries.some(({ id }) => id.startsWith(turn) && id.endsWith("decay") !== starts);
    const deleted = [...referee.cards].some(
      ([id, { request }]) =>
        request.turn === turn &&
        (referee.table.server.read(`ChatMessage.${id}`)?.system.hold ?? "dismissed") === "dismissed",
    );
    const idle = file
      .since(referee.roundBegan(turn) ?? 0)
      .some(({ body }) =>
        starts
          ? body.hp === 0 || !(body.stacks.burning || body.stacks.corroding)
          : Object.keys(fade(body).stacks!).length === 0,
      );
    return ticked || deleted || idle ? [] : [`the turn ${key} did nothing`];
  });
}

export function audit(referee: Referee, passages: readonly Passage[]): string[] {
  return [...referee.files.values()].flatMap((file) => {
    const source = referee.table.server.read(file.uuid);
    if (!source) return [];
    const againstModel = () => [
      ...auditBody(file, source),
      ...auditIntents(referee, file),
      ...auditCards(referee, file),
      ...auditTurns(referee, file, passages),
    ];
    return [...auditIcons(source), ...(file.excused ? [] : againstModel())].map((fault) => `${file.uuid}: ${fault}`);
  });
}
