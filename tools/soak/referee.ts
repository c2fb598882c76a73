/**
 * Watches the server's writes. From the system it takes only the order in which changes first appear; what each
 * does comes from the model, the dice in the chat log and what users asked for.
 */
import { isDeepStrictEqual } from "node:util";
import type { Tab, Table } from "../../practice/headless/table.ts";
import type { WriteEvent } from "../../practice/server/server.ts";
import type { Data } from "../../practice/shared/objects.ts";
import { bodyOf, CaseFile, type Entry, type Moment } from "./case-file.ts";
import type { Intent } from "./intents.ts";
import { type Deed, fade, retype, strike, WEAPONS } from "./model.ts";

interface Posted {
  step: number;
  request: Data;
  rolls: Data[];
}

const facesOf = (roll?: Data): number[] =>
  roll?.terms.flatMap((term: Data) => term.results?.map(({ result }: Data) => result) ?? []) ?? [];

const stated = (figures: Data) => Object.fromEntries(Object.entries(figures).filter(([, figure]) => figure));

/** Whether a receipt's change is this deed. */
export function agrees(change: Data, { stacks = {}, ...amounts }: Deed): boolean {
  const { damage, necrotic: n, heal: hits, boxes, clear } = change;
  return isDeepStrictEqual(
    [stated({ damage, n, hits, boxes, clear }), stated(change.stacks ?? {})],
    [stated(amounts), stated(stacks)],
  );
}

export class Referee {
  readonly faults: string[] = [];
  readonly files = new Map<string, CaseFile>();
  readonly cards = new Map<string, Posted>();
  readonly intents: Intent[] = [];
  /** When the tracker first came to each round. */
  readonly #rounds = new Map<number, number>();
  /** The GM tabs that are connected. */
  readonly watching = new Set<Tab>();
  step = 0;
  staleWrites = 0;

  constructor(readonly table: Table) {
    table.server.onWrite((write) => this.#see(write));
  }

  follow(uuid: string): void {
    this.files.set(uuid, new CaseFile(uuid, this.table.server.read(uuid)!));
  }

  /** For a turn's name: its combat, round and combatant. */
  roundBegan(turn: string): number | undefined {
    const round = Number(turn.split("-")[1]);
    // Removing the last combatant begins a round with no write to the combat.
    return this.#rounds.get(round) ?? this.#rounds.get(round - 1);
  }

  /** A GM's tab has closed, or will hear no more. What only it could have put back is now past saving. */
  lose(tab: Tab): void {
    this.watching.delete(tab);
    for (const file of this.files.values()) this.#judgeWindow(file);
  }

  #judgeWindow(file: CaseFile): void {
    file.excused ||= [...file.dropped].some(({ witnesses }) => !witnesses.some((tab) => this.watching.has(tab)));
  }

  #see(write: WriteEvent<Tab>): void {
    this.step++;
    for (const data of write.data) {
      if (write.documentName === "ChatMessage" && write.action === "create" && data.type === "card") {
        const rolls = data.rolls.map((roll: string) => JSON.parse(roll));
        this.cards.set(data._id, { step: this.step, request: structuredClone(data.system.request), rolls });
      } else if (write.documentName === "Combat" && data.round && !this.#rounds.has(data.round)) {
        this.#rounds.set(data.round, this.step);
      } else if (write.documentName === "Actor" && write.action === "update") {
        const file = this.files.get([write.parentUuid, "Actor", data._id].filter(Boolean).join("."));
        if (file) this.#seeCreature(file, write.tab);
      }
    }
  }

  #seeCreature(file: CaseFile, writer: Tab): void {
    const source = this.table.server.read(file.uuid)!;
    const { stamp = "", receipts = [], folded = 0 } = source.system.ledger;
    if (stamp === file.stamp) this.#seeEdit(file, source);
    else {
      for (const receipt of receipts) if (!receipt.id.startsWith("edit-")) this.#seeReceipt(file, receipt, writer);
      this.#seeDropped(file, receipts, folded);
    }
    file.stamp = stamp;
    file.note(this.step, source);
  }

  /** Edits between two of the ledger's writes are one change, which sets the figures that they touched. */
  #seeEdit(file: CaseFile, source: Data): void {
    const [typed, now] = [bodyOf(source), file.bodyAfter()];
    const touched = (["hp", "n", "half"] as const).filter((key) => typed[key] !== file.stored[key]);
    if (touched.length === 0) return;
    const id = `edit-${file.stamp}`;
    if (file.entries.at(-1)?.id === id) file.entries.pop();
    const deed = retype(file.bodyAfter(), { ...now, ...Object.fromEntries(touched.map((key) => [key, typed[key]])) });
    file.entries.push({ id, card: null, deed, undone: false, scale: 1, revision: 0, witnesses: [...this.watching] });
  }

  #seeDropped(file: CaseFile, receipts: Data[], folded: number): void {
    const recent = file.entries.slice(folded > 0 ? -30 : 0);
    const isHeld = ({ id, revision, deed }: Entry) => {
      const receipt = receipts.find((each) => each.id === id);
      if (!id.startsWith("edit-"))
        return receipt?.revision >= revision && (receipt?.revision > revision || agrees(receipt?.change, deed));
      // An edit before the first write is part of the baseline.
      if (id === "edit-")
        return (
          folded > 0 ||
          this.table.server.read(file.uuid)!.system.ledger.baseline.health.value ===
            file.bodyAfter(file.entries.slice(0, 1)).hp
        );
      return (receipt?.change.boxes ?? 0) === deed.boxes;
    };
    const missing = recent.filter((entry) => !isHeld(entry));
    if (missing.some((entry) => !file.dropped.has(entry))) this.staleWrites++;
    file.dropped.clear();
    for (const entry of missing) file.dropped.add(entry);
    for (const entry of recent) if (!missing.includes(entry)) entry.witnesses = [...this.watching];
    this.#judgeWindow(file);
  }

  #seeReceipt(file: CaseFile, receipt: Data, writer: Tab): void {
    const known = file.entries.find(({ id }) => id === receipt.id);
    if (known && receipt.revision <= known.revision) return;
    const entry = known ?? this.#explain(file, receipt, writer);
    if (!entry)
      return this.#fault(file, `nothing explains the receipt ${JSON.stringify({ ...receipt, report: undefined })}`);
    if (!known) file.entries.push(entry);
    // That these are what a user asked for is checked once the table has settled.
    Object.assign(entry, {
      revision: receipt.revision,
      undone: receipt.undone,
      scale: receipt.report?.ruling.scale ?? 1,
    });
    entry.deed = entry.atScale?.(entry.scale) ?? entry.deed;
    entry.witnesses = [...this.watching];
  }

  #fault(file: CaseFile, text: string): void {
    if (!file.excused) this.faults.push(`${file.uuid}: ${text}`);
  }

  #explain(file: CaseFile, receipt: Data, writer: Tab): Entry | undefined {
    const card = receipt.card?.id ?? null;
    const scale = receipt.report?.ruling.scale ?? 1;
    const cause = card ? this.#cardCause(file, receipt, card) : this.#intentCause(file, receipt, writer);
    const moment = cause && file.since(cause.asked).find((each) => agrees(receipt.change, cause.deed(each, scale)));
    if (!cause || !moment) return undefined;
    const atScale = (other: number) => cause.deed(moment, other);
    return { id: receipt.id, card, deed: atScale(scale), atScale, undone: false, scale, revision: 0, witnesses: [] };
  }

  #intentCause(file: CaseFile, receipt: Data, writer: Tab) {
    const open = this.intents.filter(({ target, deedFor, met }) => target === file.uuid && deedFor && !met);
    const intent =
      open.find(({ order }) => order === receipt.id) ??
      open.find(({ tab, order, refused }) => tab === writer && !order && !refused);
    if (!intent) return undefined;
    intent.met = true;
    return { asked: intent.asked, deed: ({ body }: Moment) => intent.deedFor!(body) };
  }

  #cardCause(
    file: CaseFile,
    receipt: Data,
    card: string,
  ): { asked: number; deed(moment: Moment, scale: number): Deed } | undefined {
    const { step, request, rolls } = this.cards.get(card)!;
    const mark = request.targets.find(({ actor }: Data) => actor === file.uuid);
    if (!mark) return undefined;
    if (request.turn) return this.#turnCause(receipt, request, rolls);
    if (file.entries.some((entry) => entry.card === card)) return undefined;
    const weapon = WEAPONS[request.title];
    if (!weapon) return { asked: step, deed: (_, scale) => ({ hits: Math.floor(rolls[0]!.total * scale) }) };
    const natural = rolls[0]!.terms[0].results.find(({ active }: Data) => active).result;
    const byCharacter = !request.source.actor.includes("Token");
    const shot = {
      weapon,
      byCharacter,
      natural,
      total: rolls[0]!.total,
      faces: facesOf(rolls[1]),
      ignition: mark.ignition,
    };
    return { asked: step, deed: ({ suit, body }, scale) => strike({ ...shot, scale }, suit, body.stacks) };
  }

  /** A turn's receipts are named for it, so a second tick of one turn would be a receipt that no name explains. */
  #turnCause(receipt: Data, request: Data, rolls: Data[]) {
    const asked = this.roundBegan(request.turn);
    const what = receipt.id.slice(request.turn.length + 1);
    const type = { burning: "fire", corroding: "acid" }[what as string];
    const [face] = facesOf(rolls.find(({ options }) => options.type === type));
    if (asked === undefined) return undefined;
    if (what === "decay") return { asked, deed: ({ body }: Moment) => fade(body) };
    if (what === "putOut") return { asked, deed: () => ({ stacks: { burning: -1 } }) };
    if (!face) return undefined;
    return {
      asked,
      deed: ({ body }: Moment, scale: number) =>
        body.stacks[what] && body.hp > 0 ? { damage: Math.floor(face * scale) } : { damage: -1 },
    };
  }
}
