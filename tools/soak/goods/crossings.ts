/**
 * Finds the writes of a stack that crossed another. A write stores a total, counted from what its tab showed. If the
 * server held another count when the write came, the tab had not heard an earlier write, and the later total stands.
 */
import type { Tab } from "../../../practice/headless/tab.ts";
import type { Table } from "../../../practice/headless/table.ts";
import type { WriteEvent } from "../../../practice/server/server.ts";
import type { Data, Loose } from "../../../practice/shared/objects.ts";
import { uuidIn } from "../entries.ts";
import { WEAPONS } from "../model.ts";
import { paidBy } from "../protocol.ts";
import { type Allowance, countIn, heldBy, kindOf } from "./counts.ts";

/** A write of one stack's count. A deletion is a write of 0. */
export interface CountWrite {
  tab: Tab;
  actor: string;
  name: string;
  kind: string;
  sentAt: number;
  shown: number;
  total: number;
  hasArrived?: boolean;
  /** Its tab had heard of a card that takes the stack. */
  knewOfCard: boolean;
}

export interface Crossing extends Allowance {
  uuid: string;
  /** Both writes deleted the stack. */
  isSecondDeletion: boolean;
  /** The second writer's socket had dropped at some time. */
  isStale: boolean;
}

/** The option under which the soak numbers each write of items, to know it again at the server. */
const STAMP = "soakWrite";

export class Crossings {
  found: Crossing[] = [];
  /** By stamp and UUID. */
  readonly #sent = new Map<string, CountWrite>();
  /** By tab and UUID. */
  readonly #last = new Map<string, CountWrite>();
  /** By UUID, how far each stack was changed by writes that crossed the card which takes it. */
  readonly #sinceCard = new Map<string, number>();
  readonly #paid = new Set<string>();
  #stamps = 0;

  constructor(
    readonly table: Table,
    readonly stale: ReadonlySet<Tab>,
    /** The first transfer card that lists a stack and still waits (or is in this `state`), with the count that it lists. */
    readonly cardFor: (stack: string, state?: "cancelled") => { id: string; count: number } | undefined,
  ) {}

  watch(tab: Tab): void {
    const { Hooks } = tab.globals;
    Hooks.on("preUpdateItem", (item: Loose, changed: Data, options: Data) =>
      this.#noteSending(tab, item, countIn(item.name, changed), options),
    );
    Hooks.on("preDeleteItem", (item: Loose, options: Data) => this.#noteSending(tab, item, 0, options));
  }

  #noteSending(tab: Tab, { uuid, name, actor, _source }: Loose, total: number | undefined, options: Data): void {
    const kind = actor && kindOf(actor.uuid, name);
    if (!kind || total === undefined) return;
    // After a drop the system sends an unanswered total again. It was counted from what the tab showed at first.
    const last = this.#last.get(`${tab.name} ${uuid}`);
    const isResent = last?.total === total && !last.hasArrived && this.stale.has(tab);
    const { shown, sentAt } = isResent ? last : { shown: countIn(name, _source)!, sentAt: this.table.now };
    const write = {
      tab,
      actor: actor.uuid,
      name,
      kind,
      sentAt,
      shown,
      total,
      knewOfCard: tab.game.messages.has(this.cardFor(uuid)?.id),
    };
    options[STAMP] ??= ++this.#stamps;
    this.#sent.set(`${options[STAMP]} ${uuid}`, write);
    this.#last.set(`${tab.name} ${uuid}`, write);
  }

  /** A card moves the count that its author saw. A write that was sent before its tab heard of the card crosses it. */
  #crossedCard({ action }: WriteEvent<Tab>, uuid: string, write: CountWrite, stored: number): number {
    const change = this.#sinceCard.get(uuid) ?? 0;
    const listed = this.cardFor(uuid)?.count;
    // One tab may refuse a card for the crossed write, while a slower tab begins it. It is then finished all the same.
    const moved = listed ?? this.cardFor(uuid, "cancelled")?.count;
    if (action === "delete") return moved === stored - change ? -change : 0;
    if (listed !== undefined && !write.knewOfCard) this.#sinceCard.set(uuid, change + write.total - stored);
    return 0;
  }

  /** A stale tab's shot crossed the write or the card that took the last of its stack, so that nothing was left to pay with. */
  #seeEmptyPayment({ parentUuid }: WriteEvent<Tab>, uuid: string): void {
    const spends = WEAPONS[this.table.server.read(uuid)!.name]?.spends ?? "";
    const kind = kindOf(parentUuid!, spends);
    const left = heldBy(parentUuid!, this.table.server.read(parentUuid!)!).filter((held) => held.kind === kind);
    if (kind && (left.length === 0 || left.some((held) => held.count === 0 || this.cardFor(held.uuid))))
      this.found.push({ uuid, kind, by: 1, isSecondDeletion: false, isStale: true });
  }

  /** Call it as a write of items reaches the server, before it is applied or refused. Gives the counts that it sets. */
  see(event: WriteEvent<Tab>): CountWrite[] {
    const uuids = event.data.map((data) => uuidIn(event, data));
    // The server refuses the whole of a write that names a deleted stack, so all that it meant to add or take is lost.
    const isRefused = uuids.some((uuid) => !this.table.server.read(uuid));
    const crossed = new Map<string, Crossing>();
    const cost = paidBy(event.options);
    // Two tabs paid one cost, and neither had heard the other. The second should have changed nothing.
    const isPaidTwice = cost !== undefined && this.#paid.has(cost);
    if (cost && !isRefused) this.#paid.add(cost);
    const writes = uuids.flatMap((uuid) => {
      const key = `${event.options[STAMP]} ${uuid}`;
      const write = this.#sent.get(key);
      if (!write) return [];
      this.#sent.delete(key);
      write.hasArrived = true;
      const { tab, name, kind, shown, total } = write;
      const stored = this.table.server.read(uuid);
      if (isRefused && stored && event.action === "delete") return [];
      const count = isRefused ? total : countIn(name, stored!)!;
      const by = (isPaidTwice ? total : shown) - count + (isRefused ? 0 : this.#crossedCard(event, uuid, write, count));
      const isSecondDeletion = !stored && event.action === "delete";
      // An update that moves a count from one stack to another explains only what it is wrong by in all.
      const group = event.action === "delete" ? uuid : kind;
      const net = by + (crossed.get(group)?.by ?? 0);
      if (by !== 0) crossed.set(group, { uuid, kind, by: net, isSecondDeletion, isStale: this.stale.has(tab) });
      return [write];
    });
    this.found.push(...crossed.values());
    if (cost && !isPaidTwice && !isRefused && writes.length === 0) this.#seeEmptyPayment(event, uuids[0]!);
    return isPaidTwice ? [] : writes;
  }
}
