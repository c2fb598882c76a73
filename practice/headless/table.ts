import { Server } from "../server/server.ts";
import { defaultWorld } from "../shared/default-world.ts";
import type { Fault, Generation, WorldData } from "../shared/protocol.ts";
import { seededRandom, type Random } from "../shared/random.ts";
import { SYSTEM_PATH, systemChannel } from "../shared/system.ts";
import { Clock } from "./clock.ts";
import { readSite } from "./site.ts";
import { Tab, type JoinOptions, type Surroundings } from "./tab.ts";

export type { Fault, Generation, Tab, WorldData };

export interface TableOptions {
  generation: Generation;
  seed?: number | string;
  world?: WorldData;
  /** One way, in milliseconds, for each message. */
  latency?: (random: Random, tab: Tab) => number;
  /** With false, only the windows that are opened are drawn. */
  ui?: boolean;
  /** Alters the built system's script, to show that a test can fail. */
  patch?: (systemCode: string) => string;
}

/** A saved world is opened a minute after its last write. */
function openingTime(savedWorld: string): number {
  const writes = [...savedWorld.matchAll(/"modifiedTime":(\d+)/g)];
  return writes.reduce((latest, [, time]) => Math.max(latest, Number(time) + 60_000), Date.UTC(2026, 0, 1));
}

/** The practice table without a browser: one server and any number of tabs, on a virtual clock. */
export class Table {
  readonly generation: Generation;
  readonly server: Server<Tab>;
  readonly errors: Fault[] = [];
  readonly #tabs: Tab[] = [];
  readonly #clock: Clock;
  readonly #userIds: Map<string, string>;
  readonly #surroundings: Surroundings;

  constructor({ generation, seed = 1, world = defaultWorld(), latency = () => 0, ui = true, patch }: TableOptions) {
    const clock = (this.#clock = new Clock(openingTime(JSON.stringify(world))));
    // The time is part of the seed, so that a saved world is not dealt the ids that it already holds.
    const fullSeed = `${seed} ${clock.now}`;
    this.generation = generation;
    this.#userIds = new Map(world.User?.map((user) => [user.name, user._id]));
    this.server = new Server({
      world,
      channel: systemChannel(JSON.parse(readSite(`${SYSTEM_PATH}/system.json`))),
      random: seededRandom(`${fullSeed} server`),
      now: () => Math.floor(clock.now),
      report: (fault) => this.errors.push(fault),
    });
    const { server, errors } = this;
    this.#surroundings = { generation, seed: fullSeed, ui, clock, server, errors, latency, patch: patch ?? String };
  }

  get now(): number {
    return this.#clock.now;
  }

  /** The tabs that are open. */
  get tabs(): Tab[] {
    return this.#tabs.filter((tab) => !tab.closed);
  }

  /** Opens a tab and leaves the clock alone. It loads as time passes: see `tab.ready` and `tab.game?.ready`. */
  open(user: string, options: JoinOptions = {}): Tab {
    const userId = this.#userIds.get(user);
    if (!userId) throw new Error(`The world has no user named "${user}".`);
    const tab = new Tab(`${user}#${this.#tabs.length + 1}`, userId, this.#surroundings, options);
    this.#tabs.push(tab);
    return tab;
  }

  /** Opens a tab, and advances time until it is ready. */
  async join(user: string, options?: JoinOptions): Promise<Tab> {
    const tab = this.open(user, options);
    await this.run(tab.ready);
    return tab;
  }

  /** Advances time until the promise settles. Throws if it never can. */
  run<T>(promise: T | PromiseLike<T>): Promise<T> {
    return this.#clock.run(promise);
  }

  /** Advances time until no message or timeout is left, but for those of frozen tabs. Intervals do not count. */
  settle(): Promise<void> {
    return this.#clock.settle();
  }

  advance(milliseconds: number): Promise<void> {
    return this.#clock.advance(milliseconds);
  }

  /** Closes every tab, which frees its document. */
  close(): void {
    for (const tab of this.#tabs) tab.close();
  }
}

export const openTable = async (options: TableOptions): Promise<Table> => new Table(options);
