/** Follows each transfer card from the user's request to its end. */
import { isDeepStrictEqual } from "node:util";
import type { Tab } from "../../../practice/headless/tab.ts";
import type { Table } from "../../../practice/headless/table.ts";
import type { WriteEvent } from "../../../practice/server/server.ts";
import { differs, show, sum } from "../compare.ts";
import { entriesIn, uuidIn } from "../entries.ts";
import { isTransfer, type Request, requestOf, transferEntryId, transferState } from "../protocol.ts";

/** What a user asked for, at the model's own prices. */
export interface Order {
  tab: Tab;
  reason: "buy" | "sell" | "give" | "loot" | "pay";
  /** What each creature gains, by UUID. Loot has none: its shares are the card's, and must add up to nothing. */
  payments?: Record<string, number>;
  /** A whole stack that is dragged has no count. */
  gear?: { name: string; from?: string; to?: string; count?: number };
}

export interface Transfer {
  id: string;
  /** As it was posted, since a card that is done drops some of it. */
  request: Request;
  order: Order;
  payments: Record<string, number>;
  state: ReturnType<typeof transferState>;
  /** The creatures that have its entry. */
  marked: Set<string>;
}

function paymentsOn({ payments }: Request): Record<string, number> {
  const net: Record<string, number> = {};
  for (const { actor, amount } of payments) if (amount !== 0) net[actor] = (net[actor] ?? 0) + amount;
  return net;
}

function isFor({ reason, payments, gear }: Order, request: Request): boolean {
  if (reason !== request.reason) return false;
  if (reason === "loot") return true;
  const [lot, ...others] = request.lots;
  if (!gear || !lot) return !gear && !lot && isDeepStrictEqual(payments, paymentsOn(request));
  const count = sum((gear.from ? lot.pieces : lot.shares).map((each) => each.count));
  const found = [others.length, lot.name, lot.pieces[0]?.actor, lot.shares[0]?.to, count];
  return isDeepStrictEqual(found, [0, gear.name, gear.from, gear.to, gear.count ?? count]);
}

export const piecesOf = ({ request }: Transfer) =>
  request.lots.flatMap(({ pieces }) =>
    pieces.map(({ actor, item, count }) => ({ uuid: `${actor}.Item.${item}`, count })),
  );

export class Transfers {
  /** Those that no card has answered. The system may have refused them. */
  orders: Order[] = [];
  readonly all: Transfer[] = [];
  readonly #byEntryId = new Map<string, Transfer>();

  constructor(
    readonly table: Table,
    readonly faults: string[],
    readonly onDone: (transfer: Transfer) => void,
  ) {}

  /** Call it with each write that the server has applied. */
  see(event: WriteEvent<Tab>): void {
    const { documentName, action, tab } = event;
    for (const data of event.data) {
      if (documentName === "Actor") {
        for (const [, { type, id }] of entriesIn(data))
          if (type === "change") this.#byEntryId.get(id)?.marked.add(uuidIn(event, data));
      }
      if (documentName !== "ChatMessage" || action === "delete") continue;
      if (action === "create" && isTransfer(data.system ?? {})) this.#seePosted(tab, data._id, requestOf(data.system));
      this.#seeState(data._id);
    }
  }

  #seePosted(tab: Tab, id: string, request: Request): void {
    const order = this.orders.findLast((each) => each.tab === tab && isFor(each, request));
    if (!order) {
      this.faults.push(`nothing explains the transfer ${id} by ${tab.name}: ${show(request)}`);
      return;
    }
    this.orders.splice(this.orders.indexOf(order), 1);
    const payments = order.payments ?? paymentsOn(request);
    if (!order.payments)
      this.faults.push(...differs(`the sum of the payments on ${id}`, sum(Object.values(payments)), 0));
    const transfer: Transfer = { id, request, order, payments, state: "waiting", marked: new Set() };
    this.all.push(transfer);
    this.#byEntryId.set(transferEntryId(id), transfer);
  }

  #seeState(id: string): void {
    const transfer = this.#byEntryId.get(transferEntryId(id));
    if (!transfer) return;
    const state = transferState(this.table.server.read(`ChatMessage.${id}`)!.system);
    if (transfer.state === "done") {
      this.faults.push(...differs(`the transfer ${id}, which was done,`, state, "done"));
      return;
    }
    transfer.state = state;
    if (state === "done") this.onDone(transfer);
  }

  /** A transfer is all or nothing: one that is done has reached everyone on it, and a cancelled one nobody. */
  audit(): string[] {
    const exists = (uuid: string) => Boolean(this.table.server.read(uuid));
    return this.all.flatMap((transfer) => {
      const { id, state, marked, payments, request } = transfer;
      if (state === "waiting") return [];
      if (state === "cancelled") return differs(`the list of entries of the cancelled transfer ${id}`, [...marked], []);
      const receivers = request.lots.flatMap(({ shares }) => shares.map(({ to }) => to));
      const missed = [...Object.keys(payments), ...receivers].filter((uuid) => !marked.has(uuid) && exists(uuid));
      // A merchant may sell part of a stack.
      const kept = request.reason === "buy" ? [] : piecesOf(transfer).filter(({ uuid }) => exists(uuid));
      return [
        ...missed.map((uuid) => `the transfer ${id} is done, but was never applied to ${uuid}`),
        ...kept.map(({ uuid }) => `the transfer ${id} is done, but its giver still has ${uuid}`),
      ];
    });
  }
}
