import type { Peer, Server } from "./server.ts";

interface Network {
  now(): number;
  at(time: number, task: () => void): void;
  /** One way, in milliseconds. */
  latency(): number;
}

/** One tab's socket. Each direction keeps its order, however its delays vary. */
export class Connection<Tab extends { name: string }> {
  receive: (text: string) => void = () => {};
  #peer: Peer<Tab> | null;
  /** The connections that lost what they were carrying. */
  readonly #severed = new WeakSet<object>();
  readonly #unsent: string[] = [];
  readonly #lastArrival = { up: 0, down: 0 };

  constructor(
    readonly server: Server<Tab>,
    readonly tab: Tab,
    readonly userId: string,
    readonly network: Network,
  ) {
    this.#peer = this.#newPeer();
  }

  #carry(direction: "up" | "down", task: () => void): void {
    const time = Math.max(this.#lastArrival[direction], this.network.now() + this.network.latency());
    this.#lastArrival[direction] = time;
    this.network.at(time, task);
  }

  #newPeer(): Peer<Tab> {
    const peer: Peer<Tab> = {
      tab: this.tab,
      userId: this.userId,
      deliver: (text) => this.#carry("down", () => this.#peer === peer && this.receive(text)),
    };
    return peer;
  }

  send(text: string): void {
    const peer = this.#peer;
    if (peer) this.#carry("up", () => this.#severed.has(peer) || this.server.receive(peer, text));
    else this.#unsent.push(text);
  }

  /** What is on its way to the tab is lost, answers included. What the tab has sent still arrives, unless `losesSent`. */
  disconnect(losesSent = false): void {
    const peer = this.#peer;
    if (!peer) return;
    this.#peer = null;
    if (losesSent) this.#severed.add(peer);
    this.#carry("up", () => this.server.detach(peer));
    this.receive(JSON.stringify({ type: "disconnect" }));
  }

  /** As socket.io does, sends what was held back. Missed broadcasts stay missed. */
  reconnect(): void {
    if (this.#peer) return;
    const peer = (this.#peer = this.#newPeer());
    this.#carry("up", () => this.server.attach(peer));
    for (const text of this.#unsent.splice(0)) this.send(text);
    this.receive(JSON.stringify({ type: "connect" }));
  }
}
