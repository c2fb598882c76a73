/**
 * What shots spend, and what rests bring back. Each is two writes: the card or the ledger entry, and the item's count.
 * The model follows the first. The second may be missing, or come alone, only if the tab was cut off between them.
 */
import type { Tab } from "../../../practice/headless/tab.ts";
import type { Table } from "../../../practice/headless/table.ts";
import type { WriteEvent } from "../../../practice/server/server.ts";
import type { Data, Loose } from "../../../practice/shared/objects.ts";
import { entriesIn } from "../entries.ts";
import { POWER, WEAPONS } from "../model.ts";
import { isRestEntry, requestOf } from "../protocol.ts";
import { type Allowance, kindOf } from "./counts.ts";
import type { CountWrite } from "./crossings.ts";

interface Cost extends Allowance {
  /** The stamp of its card, or the key of its entry. */
  cause: string;
  tab: Tab;
  actor: string;
  sentAt: number;
  isPosted?: boolean;
  isPaid?: boolean;
  /** Its tab closed or lost its socket before both writes had arrived. */
  isCut?: boolean;
}

/** The option under which the soak numbers each card that has a cost, to know it again at the server. */
const STAMP = "soakCard";

export class Costs {
  #open: Cost[] = [];
  /** The uses that each rest brought back, and that each undo spent again, by its entry's key. */
  readonly #restored = new Map<string, number>();
  readonly #keys = new Set<string>();
  #stamps = 0;

  constructor(
    readonly table: Table,
    readonly stale: ReadonlySet<Tab>,
    readonly add: (kind: string, by: number) => void,
  ) {}

  watch(tab: Tab): void {
    const { Hooks } = tab.globals;
    Hooks.on("preCreateChatMessage", ({ type, _source }: Loose, _data: Data, options: Data) => {
      if (type === "card") this.#noteCard(tab, _source.system, options);
    });
    Hooks.on("preUpdateChatMessage", ({ isAuthor, _source }: Loose, changed: Data, options: Data) => {
      if (isAuthor && changed.system?.added) this.#noteAdded(tab, _source.system, changed.system.added, options);
    });
    Hooks.on("preUpdateActor", (actor: Loose, changed: Data) => {
      for (const [key, entry] of entriesIn(changed)) if (isRestEntry(entry)) this.#noteRest(tab, actor, key, entry);
    });
  }

  #note(tab: Tab, cause: string, actor: string, name: string, by: number): void {
    if (by !== 0) this.#open.push({ tab, cause, actor, kind: kindOf(actor, name)!, by, sentAt: this.table.now });
  }

  #noteCard(tab: Tab, system: Data, options: Data): void {
    const { title, attackers, targets } = requestOf(system);
    const isPerTarget = attackers.length === 1 && !WEAPONS[title]?.blast;
    this.#noteShots(tab, system, isPerTarget ? Math.max(1, targets.length) : 1, options);
  }

  /** Rule 4.2: each target that a card's author adds is one more attack, but for the first, which was paid for. */
  #noteAdded(tab: Tab, system: Data, added: readonly Data[], options: Data): void {
    const { title, targets } = requestOf(system);
    const paidFor = Math.max(1, targets.length + system.added.length);
    if (!WEAPONS[title]?.blast) this.#noteShots(tab, system, targets.length + added.length - paidFor, options);
  }

  #noteShots(tab: Tab, system: Data, shots: number, options: Data): void {
    const { title, attackers } = requestOf(system);
    const spends = WEAPONS[title]?.spends;
    if (!spends || shots <= 0) return;
    options[STAMP] = `card ${++this.#stamps}`;
    // A target can be added to the card of an attacker that has been deleted, which has nothing to pay with.
    const payers = attackers.filter((actor) => tab.globals.fromUuidSync(actor));
    for (const actor of payers) this.#note(tab, options[STAMP], actor, spends, -shots);
  }

  /** A rest brings back the uses that its tab shows as spent. Undo spends them again, and Redo brings those back. */
  #noteRest(tab: Tab, actor: Loose, key: string, { type, id, set }: Data): void {
    const spent = actor.items.getName(POWER.name)?.system.uses.spent;
    if (spent === undefined || this.#keys.has(key)) return;
    this.#keys.add(key);
    if (type === "change") {
      this.#restored.set(key, spent);
      this.#note(tab, key, actor.uuid, POWER.name, spent);
    } else if ("undone" in set) {
      const entries = entriesIn(actor._source).sort(
        ([oneKey, one], [otherKey, other]) => one.time - other.time || (oneKey < otherKey ? -1 : 1),
      );
      const [restKey = ""] = entries.find(([, entry]) => entry.type === "change" && entry.id === id) ?? [];
      const taken = Math.min(this.#restored.get(restKey) ?? 0, POWER.uses - spent);
      if (set.undone) this.#restored.set(key, taken);
      this.#note(tab, key, actor.uuid, POWER.name, set.undone ? -taken : Math.min(this.#owed(entries, id), spent));
    }
  }

  /** What the last undo of a rest spent, unless a later rest that stands has brought uses back. */
  #owed(entries: readonly [string, Data][], id: string): number {
    const undo = entries.findLastIndex(([, entry]) => entry.id === id && entry.set?.undone);
    const isUndone = (rest: Data) =>
      entries.findLast(([, entry]) => entry.id === rest.id && entry.set?.undone !== undefined)?.[1].set.undone;
    const isBack = entries
      .slice(undo + 1)
      .some(([key, entry]) => entry.type === "change" && this.#restored.get(key) && !isUndone(entry));
    return isBack ? 0 : (this.#restored.get(entries[undo]?.[0] ?? "") ?? 0);
  }

  noteCut(tab: Tab): void {
    for (const cost of this.#open) if (cost.tab === tab && !(cost.isPosted && cost.isPaid)) cost.isCut = true;
  }

  /** A creature that is deleted before a GM's tab pays for its shot takes those rounds with it. */
  noteDeleted(actor: string): void {
    const unpaid = this.#open.filter((cost) => cost.actor === actor && cost.isPosted && !cost.isPaid);
    for (const { kind, by } of unpaid) this.add(kind, -by);
    this.#open = this.#open.filter((cost) => !unpaid.includes(cost));
  }

  /** Call it with each write that the server has applied. */
  seeCause({ documentName, options, data }: WriteEvent<Tab>): void {
    const causes = documentName === "Actor" ? data.flatMap(entriesIn).map(([key]) => key) : [options[STAMP]];
    for (const cost of this.#open.filter(({ cause, isPosted }) => !isPosted && causes.includes(cause))) {
      cost.isPosted = true;
      this.add(cost.kind, cost.by);
    }
  }

  /** A tab pays its own costs, but a GM's tab may pay those of a stale one. */
  seePayment({ tab, actor, kind, shown, total, sentAt }: CountWrite): void {
    const alike = this.#open.filter((cost) => cost.actor === actor && cost.kind === kind && cost.by === total - shown);
    const unpaid = alike.filter(({ isPaid }) => !isPaid);
    unpaid.sort((one, other) => Math.abs(one.sentAt - sentAt) - Math.abs(other.sentAt - sentAt));
    const paid = unpaid.find((cost) => cost.tab === tab) ?? unpaid.find((cost) => this.stale.has(cost.tab));
    if (paid) paid.isPaid = true;
  }

  /** The costs of this kind of which a cut let only one write through. */
  halves(kind: string): Allowance[] {
    const cut = this.#open.filter((cost) => cost.kind === kind && cost.isCut);
    return cut.flatMap(({ isPosted = false, isPaid = false, by }) =>
      isPosted === isPaid ? [] : [{ kind, by: isPaid ? by : -by }],
    );
  }

  forget(kind: string): void {
    this.#open = this.#open.filter((cost) => cost.kind !== kind);
  }
}
