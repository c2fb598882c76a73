/** The model's money and gear. None is made or lost but by what a user asked for, or with a creature that comes or goes. */
import type { Tab } from "../../../practice/headless/tab.ts";
import type { Table } from "../../../practice/headless/table.ts";
import type { WriteEvent } from "../../../practice/server/server.ts";
import type { Data } from "../../../practice/shared/objects.ts";
import { sum } from "../compare.ts";
import { uuidIn } from "../entries.ts";
import type { Referee } from "../referee.ts";
import { Costs } from "./costs.ts";
import { type Held, heldBy } from "./counts.ts";
import { Crossings } from "./crossings.ts";
import { piecesOf, type Transfer, Transfers } from "./transfers.ts";

export class Goods {
  readonly crossings: Crossings;
  readonly costs: Costs;
  readonly transfers: Transfers;
  /** The money that each creature began with, deleted creatures too. */
  readonly openingMoney = new Map<string, number>();
  /** How many of each kind there should be in the world. */
  readonly counts = new Map<string, number>();
  /** What deleted creatures held, by the stack's UUID. A GM's card may still hand each stack over, once. */
  readonly #deletedStacks = new Map<string, Held>();

  constructor(
    readonly table: Table,
    readonly referee: Referee,
    stale: ReadonlySet<Tab>,
  ) {
    this.crossings = new Crossings(table, stale, (stack, state) => this.#cardFor(stack, state ?? "waiting"));
    this.costs = new Costs(table, stale, (kind, by) => this.#add(kind, by));
    this.transfers = new Transfers(table, referee.faults, (transfer) => this.#seeDone(transfer));
    for (const scene of table.server.snapshot().Scene!) {
      for (const token of scene.tokens) this.#seeToken(`Scene.${scene._id}.Token.${token._id}`, token);
    }
    // The server asks this before every write. It refuses nothing, and sees what the write is about to replace.
    table.server.refuse((event) => {
      this.#beforeWrite(event);
      return false;
    });
    table.server.onWrite((event) => this.#afterWrite(event));
  }

  watch(tab: Tab): void {
    this.crossings.watch(tab);
    this.costs.watch(tab);
  }

  /** What a creature should have, given which of the transfers count. */
  moneyOf(uuid: string, counts: (transfer: Transfer) => boolean): number {
    const paid = this.transfers.all.filter(counts).map(({ payments }) => payments[uuid] ?? 0);
    const changes = [...(this.referee.histories.get(uuid)?.counted.values() ?? [])];
    const typed = changes.map(({ outcome }) => outcome({}).money ?? 0);
    return sum([this.openingMoney.get(uuid)!, ...paid, ...typed]);
  }

  #cardFor(stack: string, state: Transfer["state"]): { id: string; count: number } | undefined {
    for (const transfer of this.transfers.all) {
      const piece = transfer.state === state && piecesOf(transfer).find(({ uuid }) => uuid === stack);
      if (piece) return { id: transfer.id, count: piece.count };
    }
    return undefined;
  }

  #add(kind: string, by: number): void {
    this.counts.set(kind, (this.counts.get(kind) ?? 0) + by);
  }

  #seeToken(tokenUuid: string, { actorId, actorLink }: Data): void {
    const uuid = actorLink ? `Actor.${actorId}` : `${tokenUuid}.Actor.${actorId}`;
    const source = this.table.server.read(uuid)!;
    this.openingMoney.set(uuid, source.system.money);
    for (const { kind, count } of heldBy(uuid, source)) this.#add(kind, count);
  }

  #seeDeletion(tokenUuid: string): void {
    const token = this.table.server.read(tokenUuid);
    if (!token) return;
    const uuid = `${tokenUuid}.Actor.${token.actorId}`;
    this.costs.noteDeleted(uuid);
    const handedOver = this.transfers.all.filter(({ state }) => state === "done").flatMap(piecesOf);
    for (const stack of heldBy(uuid, this.table.server.read(uuid)!)) {
      if (handedOver.some((piece) => piece.uuid === stack.uuid)) continue;
      this.#add(stack.kind, -stack.count);
      this.#deletedStacks.set(stack.uuid, stack);
    }
  }

  #seeDone(transfer: Transfer): void {
    const { reason, gear } = transfer.order;
    // What a merchant sells or buys stays in the world.
    if (reason === "buy" && !gear!.from) this.#add(gear!.name, gear!.count!);
    if (reason === "sell" && !gear!.to) this.#add(gear!.name, -gear!.count!);
    for (const { uuid, count } of piecesOf(transfer)) {
      const stack = this.#deletedStacks.get(uuid);
      if (stack) this.#add(stack.kind, Math.min(count, stack.count));
      this.#deletedStacks.delete(uuid);
    }
  }

  #beforeWrite(event: WriteEvent<Tab>): void {
    const { documentName, action, data } = event;
    if (documentName === "Item") for (const write of this.crossings.see(event)) this.costs.seePayment(write);
    // The soak deletes one token at a time, so the server refuses only the deletion of one that is gone.
    if (documentName === "Token" && action === "delete") this.#seeDeletion(uuidIn(event, data[0]!));
  }

  #afterWrite(event: WriteEvent<Tab>): void {
    const { documentName, action, data } = event;
    this.costs.seeCause(event);
    this.transfers.see(event);
    if (documentName === "Token" && action === "create")
      for (const token of data) this.#seeToken(uuidIn(event, token), token);
  }
}
