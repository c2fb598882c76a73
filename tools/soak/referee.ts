/**
 * Watches the server's writes, and finds a cause for every ledger entry: a card, a turn, or what a user asked for.
 * What an entry does comes from the model, the dice in the chat log, and the creature as the writer's tab showed it.
 */
import { isDeepStrictEqual } from "node:util";
import type { Tab } from "../../practice/headless/tab.ts";
import type { Table } from "../../practice/headless/table.ts";
import type { WriteEvent } from "../../practice/server/server.ts";
import type { Data, Loose } from "../../practice/shared/objects.ts";
import { entriesIn, uuidIn } from "./entries.ts";
import type { History, ModelChange, Standing } from "./history.ts";
import { HEALTH_PER_LEVEL, type Outcome, strike, type View, WEAPONS } from "./model.ts";
import { hazardOutcome } from "./map/hazards.ts";
import {
  isFiredEntry,
  isOfferedEntry,
  isPlacingEntry,
  type Request,
  requestOf,
  rollStep,
  surroundingsIn,
  tickIndex,
} from "./protocol.ts";
import { resultsOf, type Share, sharesOf } from "./shots.ts";

/** What a user asked for on one creature: an edit, or the correction of one change. */
export interface Intent {
  tab: Tab;
  target: string;
  outcome?: Outcome;
  /** The maximum that the edit sets. */
  max?: number;
  correction?: { id: string; set: Standing };
  /** How it ended for the user. With no answer, the system says that it will be sent again. */
  answer?: "done" | "refused";
  /** The key of the entry that was made for it. */
  key?: string;
}

interface Sending {
  view: View;
  isGM: boolean;
  intent?: Pick<Intent, "outcome" | "max">;
}

interface Posted {
  request: Request;
  rolls: Data[];
  /** Two GMs may add the same target at once, each with dice of their own. */
  shares: Share[];
}

export const viewOf = ({ type, name, system }: Loose): View => ({
  ...(type === "object" && { object: name }),
  suit: system.armor?.system.class ?? "none",
  hp: system.health.value,
  max: system.health.max,
  stacks: { ...system.stacks },
});

/** What an update does if it takes a level, or takes one back: it moves the maximum, and marks no box. */
function levelChange({ _source: { system } }: Loose, changed: Data): Sending["intent"] {
  const by = (changed.system.level ?? system.level) - system.level;
  if (Math.abs(by) !== 1) return undefined;
  return { outcome: {}, max: Math.max(1, system.health.max + by * HEALTH_PER_LEVEL) };
}

export class Referee {
  readonly faults: string[] = [];
  readonly histories = new Map<string, History>();
  readonly cards = new Map<string, Posted>();
  readonly intents: Intent[] = [];
  /** Every entry that a tab has sent, and those that reached the server, by key. */
  readonly sent = new Map<string, Sending>();
  readonly stored = new Set<string>();
  /** The last entry that each tab sent to each creature, hits apart, since its user counts from that one. */
  readonly lastOwn = new Map<string, { key: string; time: number }>();
  folds = 0;
  levels = 0;

  constructor(readonly table: Table) {
    table.server.onWrite((write) => this.#see(write));
  }

  /** Called in a tab as it sends an update, which is the moment that its entries rest on. */
  noteSending(tab: Tab, actor: Loose, changed: Data): void {
    const seen = new Set(entriesIn(actor._source).map(([key]) => key));
    const history = this.histories.get(actor.uuid);
    const known = [...(history?.changes ?? []), ...(history?.corrections ?? [])].filter(({ key }) => seen.has(key));
    for (const [key, entry] of entriesIn(changed)) {
      if (this.sent.has(key) || entry.type === "checkpoint") continue;
      if (known.some(({ time }) => time >= entry.time))
        this.faults.push(`${actor.uuid}: ${entry.id} is dated before what its writer had seen`);
      const fits = ({ outcome, correction }: Intent) =>
        entry.type === "correction"
          ? isDeepStrictEqual(correction, { id: entry.id, set: entry.set })
          : outcome && !entry.id.includes("-");
      const level = entry.id.includes("-") ? undefined : levelChange(actor, changed);
      const open = level ? [] : this.intents.filter((each) => each.tab === tab && each.target === actor.uuid);
      const intent = open.find((each) => !each.key && !each.answer && fits(each));
      if (level) this.levels++;
      if (intent) intent.key = key;
      if (!entry.hit) this.lastOwn.set(`${tab.name} ${actor.uuid}`, { key, time: entry.time });
      this.sent.set(key, { view: viewOf(actor), isGM: tab.game.user.isGM, intent: level ?? intent });
    }
  }

  #see(write: WriteEvent<Tab>): void {
    const { documentName, action } = write;
    for (const data of write.data) {
      if (documentName === "ChatMessage" && action === "create") this.#seeMessage(data);
      else if (documentName === "ChatMessage" && data.system?.added) this.#seeTargets(data._id);
      const history = documentName === "Actor" && this.histories.get(uuidIn(write, data));
      if (!history) continue;
      const entries = entriesIn(data).filter(([key]) => !this.stored.has(key));
      for (const [key, entry] of entries) {
        this.stored.add(key);
        if (!this.#seeEntry(history, key, entry, entries))
          this.faults.push(
            `${history.uuid}: nothing explains the entry ${JSON.stringify({ ...entry, hit: undefined })}`,
          );
      }
    }
  }

  #seeTargets(id: string): void {
    const { system, rolls } = this.table.server.read(`ChatMessage.${id}`)!;
    const shown = rolls.map((roll: string) => JSON.parse(roll));
    const request = structuredClone(requestOf(system));
    const shares = [...(this.cards.get(id)?.shares ?? []), ...sharesOf(request, system.added ?? [], shown)];
    this.cards.set(id, { request, rolls: shown, shares });
  }

  #seeMessage({ _id, type, flags }: Data): void {
    if (type === "card") this.#seeTargets(_id);
    const [uuid = "", ...entry] = flags["armor-grade"]?.late?.split(" ") ?? [];
    this.histories.get(uuid)?.toldLate.add(entry.join(" "));
  }

  #seeEntry(history: History, key: string, entry: Data, together: [string, Data][]): boolean {
    const { id, time } = entry;
    if (entry.type === "checkpoint") {
      this.folds += Number(time > 0);
      for (const folded of entry.folded) history.folded.add(folded);
      return true;
    }
    const { view, intent, isGM } = this.sent.get(key)!;
    if (entry.type === "correction") {
      // A GM's tab notes what it has done about a placing's undo or redo. To dismiss a redo is to undo it.
      const isUpkeep = isPlacingEntry(id) && ("onMap" in entry.set || (entry.set.undone && isGM));
      history.corrections.push({ id, time, key, set: entry.set });
      return Boolean(intent) || isUpkeep || "dismissed" in entry.set;
    }
    const outcome = intent ? () => intent.outcome! : this.#outcomeOf(history, entry, view, together);
    const isRepeat = history.folded.has(id);
    if (outcome && !isRepeat)
      history.changes.push({ id, time, key, card: entry.card?.id ?? null, max: intent?.max ?? view.max, outcome });
    return Boolean(outcome);
  }

  #outcomeOf(
    history: History,
    entry: Data,
    view: View,
    together: [string, Data][],
  ): ModelChange["outcome"] | undefined {
    const [, name = "", step = ""] = /^(.*)-(\w+)$/.exec(entry.id) ?? [];
    if (isFiredEntry(entry.id) || isOfferedEntry(entry.id)) return () => ({});
    if (step === "turnEnd") return () => ({ turn: "end" });
    if (step === "turnStart") {
      // A tab that was cut off may record a start again, after a status that came too late to tick in that turn.
      const isRepeat = history.changes.some(({ id }) => id === entry.id);
      return !isRepeat && this.#isTickMissing(history, name, view) ? undefined : () => ({ turn: "start" });
    }
    // What a transfer does is audited with the money and gear.
    if (step === "transfer") return this.cards.get(name)?.request.action === step ? () => ({}) : undefined;
    const card = this.cards.get(entry.card?.id);
    if (!card || name !== (card.request.turn ?? entry.card.id)) return undefined;
    const { request, rolls } = card;
    if (request.kind === "fall") return step === "fall" ? () => ({ falls: true }) : undefined;
    if (isPlacingEntry(entry.id)) return request.placer === history.uuid ? () => ({}) : undefined;
    if (["fire", "trigger"].includes(request.kind)) return hazardOutcome(history.uuid, step, request, entry, view);
    if (request.turn)
      return tickOutcome(
        history.uuid,
        step,
        card,
        view,
        together.some(([, other]) => other.type === "change" && other.id === `${name}-burning`),
      );
    if (![request.action, ...request.rolls.map((_roll, index) => rollStep(index))].includes(step)) return undefined;
    if (step === "putOut") return () => ({ stacks: { burning: -1 } });
    if (step === "stabilise") return () => ({ stabilises: true });
    if (request.action) return () => ({ rests: true, hits: step === "longRest" ? view.max : Math.ceil(view.max / 4) });
    if (!WEAPONS[request.title]) return ({ scale = 1 }) => ({ hits: Math.floor(rolls[0]!.total * scale) });
    const { attack: d20s, damage } = entry.hit.roll.results;
    const share = card.shares
      .filter((each) => each.target === history.uuid && each.step === step)
      .findLast(({ roll, results }) => (!roll || d20s.includes(roll.natural)) && String(results) === String(damage));
    if (!share) return undefined;
    const byCharacter = !request.attackers[0]!.includes("Token");
    const { title } = request;
    const roll = share.roll && { ...share.roll, byCharacter };
    const shot = { name: title, weapon: WEAPONS[title]!, roll, results: share.results, ...surroundingsIn(entry) };
    return (rulings) => strike(shot, view, rulings);
  }

  /** A turn may start without a card only if nothing was due. An object's statuses deal nothing in its turn. */
  #isTickMissing(history: History, turn: string, { hp, stacks, object }: View): boolean {
    const isPosted = [...this.cards.values()].some(
      ({ request }) => request.turn === turn && request.targets.some(({ actor }) => actor === history.uuid),
    );
    return !object && hp > 0 && Boolean(stacks.burning || stacks.corroding) && !isPosted;
  }
}

/** Burning comes first, and Corroding deals nothing to a creature that it has just burnt down. */
function tickOutcome(
  uuid: string,
  status: string,
  { request, rolls }: Posted,
  view: View,
  burnsToo: boolean,
): ModelChange["outcome"] | undefined {
  const dieOf = (name: string) => resultsOf(rolls[tickIndex(request, uuid, name)])[0];
  const die = dieOf(status);
  const left = view.hp - (status === "corroding" && burnsToo && view.stacks.burning ? (dieOf("burning") ?? 0) : 0);
  if (die === undefined) return undefined;
  if (!view.stacks[status] || left <= 0) return () => ({});
  return ({ scale = 1, verdict }) => (verdict && verdict !== "hit" ? {} : { damage: Math.floor(die * scale) });
}
