import { deepClone, type Data } from "../shared/objects.ts";
import type { Fault, FaultKind, Notice, Request, WorldData, Write } from "../shared/protocol.ts";
import { randomId, type Random } from "../shared/random.ts";
import { EMBEDDED_KEYS } from "../shared/writes.ts";
import { permits } from "./permissions.ts";
import { Store } from "./store.ts";

/** The server's end of one tab's connection. */
export interface Peer<Tab> {
  tab: Tab;
  userId: string;
  deliver(text: string): void;
}

export interface WriteEvent<Tab> extends Write {
  tab: Tab;
  /** The writer's name. */
  user: string;
}

interface ServerOptions {
  world: WorldData;
  /** The system's socket channel, if its manifest asks for one. */
  channel: string | null;
  random: Random;
  now(): number;
  report(fault: Fault): void;
}

class Refusal extends Error {
  constructor(
    message: string,
    readonly fault?: FaultKind,
  ) {
    super(message);
  }
}

/** Orders writes, checks permissions and broadcasts. It has no transactions and no compare-and-set. */
export class Server<Tab extends { name: string }> {
  readonly #options: ServerOptions;
  readonly #store: Store;
  readonly #peers = new Set<Peer<Tab>>();
  readonly #listeners = new Set<(event: WriteEvent<Tab>) => void>();
  readonly #refusals = new Set<(event: WriteEvent<Tab>) => boolean>();
  readonly #queries = new Map<number, (result: unknown) => void>();
  #lastQuery = 0;

  constructor(options: ServerOptions) {
    this.#options = options;
    this.#store = new Store(options.world);
  }

  snapshot(): WorldData {
    return deepClone(this.#store.world());
  }

  /** The stored source of a document, not copied: do not change it. An unlinked token's actor has its delta applied. */
  read(uuid: string): Data | undefined {
    return this.#store.read(uuid);
  }

  /** Calls the listener after each applied write, until the returned function is called. */
  onWrite(listener: (event: WriteEvent<Tab>) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Makes matching writes reject, until the returned function is called. */
  refuse(predicate: (event: WriteEvent<Tab>) => boolean): () => void {
    this.#refusals.add(predicate);
    return () => void this.#refusals.delete(predicate);
  }

  attach(peer: Peer<Tab>): void {
    if (!this.#active().includes(peer.userId)) this.#broadcast({ type: "presence", userId: peer.userId, active: true });
    this.#peers.add(peer);
  }

  detach(peer: Peer<Tab>): void {
    if (!this.#peers.delete(peer) || this.#active().includes(peer.userId)) return;
    this.#broadcast({ type: "presence", userId: peer.userId, active: false });
  }

  receive(peer: Peer<Tab>, text: string): void {
    const request = JSON.parse(text) as Request;
    const reply = (notice: Notice) => peer.deliver(JSON.stringify(notice));
    const { userId } = peer;
    if (request.type === "join") {
      this.attach(peer);
      return reply({ type: "world", world: this.#store.world(), active: this.#active() });
    }
    if (request.type === "emit") {
      if (request.channel === this.#options.channel) this.#broadcast({ ...request, userId }, peer);
      return;
    }
    if (request.type === "query")
      return this.#ask(request, (result) => reply({ type: "answer", id: request.id, result }));
    if (request.type === "answer") return this.#queries.get(request.query)?.(request.result);
    const { write, id } = request;
    const user = this.#store.root("User", userId)!;
    const event = { ...write, tab: peer.tab, user: user.name };
    try {
      if ([...this.#refusals].some((refuses) => refuses(event))) throw new Refusal("The server refused the write.");
      this.#check(write, user);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.fault) this.#options.report({ tab: peer.tab.name, kind: error.fault, message: error.message });
      return reply({ type: "refusal", id, message: error.message });
    }
    for (const entry of write.data) this.#stamp(write, entry, userId);
    this.#store.apply(write);
    reply({ type: "write", id, write, userId });
    this.#broadcast({ type: "write", write, userId }, peer);
    for (const listener of this.#listeners) listener(event);
  }

  /** A query reaches every tab of its user, the sender too, and the first answer wins. */
  #ask({ userId, name, data }: Extract<Request, { type: "query" }>, answer: (result: unknown) => void): void {
    const query = ++this.#lastQuery;
    this.#queries.set(query, (result) => this.#queries.delete(query) && answer(result));
    const text = JSON.stringify({ type: "query", query, name, data } satisfies Notice);
    for (const peer of this.#peers) if (peer.userId === userId) peer.deliver(text);
  }

  #active(): string[] {
    return [...this.#peers].map((peer) => peer.userId);
  }

  #broadcast(notice: Notice, except?: Peer<Tab>): void {
    const text = JSON.stringify(notice);
    for (const peer of this.#peers) if (peer !== except) peer.deliver(text);
  }

  #check(write: Write, user: Data): void {
    const { action, documentName, parentUuid } = write;
    if (parentUuid && !this.#store.read(parentUuid)) throw new Refusal(`The parent ${parentUuid} does not exist!`);
    const seen = new Set<string>();
    for (const entry of write.data) {
      if (action === "create" && !(write.options.keepId && entry._id)) entry._id = randomId(this.#options.random);
      const label = `${documentName} [${entry._id}]`;
      const stored = this.#store.target(write, entry._id);
      if (action !== "create" && !stored) throw new Refusal(`${label} does not exist!`);
      if (!permits(this.#store, user, write, entry)) {
        throw new Refusal(`User ${user.name} lacks permission to ${action} ${label}`, "permission");
      }
      // A repeated id replaces a world document, but is refused within a parent.
      if (action === "create" && parentUuid && (stored || seen.has(entry._id))) {
        throw new Refusal(`${label} already exists within the parent collection of ${parentUuid}`, "duplicate");
      }
      seen.add(entry._id);
    }
  }

  #stamp({ action, documentName }: Write, entry: Data, userId: string): void {
    if (action === "delete" || documentName === "Token") return;
    const now = this.#options.now();
    const modified = { modifiedTime: now, lastModifiedBy: userId };
    if (action === "update") return void (entry._stats = modified);
    const create = (source: Data): void => {
      source._id ??= randomId(this.#options.random);
      if (source._stats) Object.assign(source._stats, modified, { createdTime: now });
      for (const key of Object.values(EMBEDDED_KEYS)) source[key]?.forEach(create);
    };
    create(entry);
  }
}
