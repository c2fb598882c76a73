/** Who is at the soak's table, and the state of each one's tab. */
import type { Tab } from "../../practice/headless/tab.ts";
import type { TableOptions } from "../../practice/headless/table.ts";
import type { Data, Loose } from "../../practice/shared/objects.ts";
import type { Generation } from "../../practice/shared/protocol.ts";
import { type Random, seededRandom } from "../../practice/shared/random.ts";
import { type Creature, Stage } from "../stage.ts";
import { entriesIn } from "./entries.ts";
import { Goods } from "./goods/goods.ts";
import { History } from "./history.ts";
import { Fires } from "./map/fires.ts";
import { Placings } from "./map/placings.ts";
import { Triggers } from "./map/triggers.ts";
import { isNoAnswer } from "./notices.ts";
import { type Intent, Referee } from "./referee.ts";
import { type Passage, watchTracker } from "./tracker.ts";
import { buildWorld, type World } from "./world.ts";

export const SEATS = ["gm", "gm", "gm2", "player", "player2", "player3", "player4"] as const;

/** The share of messages that stall for 2 to 12 seconds, and of actions that are a mishap. */
const WEATHER = { usual: { stalls: 0.003, mishaps: 0.1 }, harsh: { stalls: 0.03, mishaps: 0.2 } };

const MOST_SKEW_MS = 30_000;

export interface Setting {
  seed: string;
  generation: Generation;
  harsh?: boolean;
  patch?: TableOptions["patch"];
}

export class Party {
  readonly random: Random;
  readonly referee: Referee;
  readonly goods: Goods;
  readonly fires: Fires;
  readonly triggers: Triggers;
  readonly placings: Placings;
  /** All that have ever been in the combat. */
  readonly creatures: Creature[] = [];
  /** The characters and the chest. */
  readonly holders: Creature[];
  /** The tab in each seat. */
  readonly seats: (Tab | null)[] = SEATS.map(() => null);
  /** The tabs whose socket is down now. */
  readonly offline = new Set<Tab>();
  /** The tabs whose socket has ever dropped. */
  readonly stale = new Set<Tab>();
  readonly passages: Passage[] = [];
  /** The tabs that have been open since the last audit. */
  tabs: Tab[] = [];
  /** In a third of the runs no key of a ledger is ever deleted. */
  readonly #deletionsFail: boolean;

  private constructor(
    readonly stage: Stage,
    readonly world: World,
    seed: string,
    readonly mishaps: number,
  ) {
    this.random = seededRandom(`${seed} actions`);
    this.referee = new Referee(stage.table);
    this.goods = new Goods(stage.table, this.referee, this.stale);
    this.holders = [...world.characters, world.chest];
    this.#deletionsFail = this.random() < 1 / 3;
    for (const creature of [...world.characters, ...world.raiders]) this.enrol(creature);
    for (const { uuid } of [world.chest, world.merchant])
      this.referee.histories.set(uuid, new History(uuid, "bystander"));
    for (const { uuid } of world.objects) this.referee.histories.set(uuid, new History(uuid, "object"));
    this.placings = new Placings(this.referee, world);
    this.fires = new Fires(this.referee, world);
    this.triggers = new Triggers(this.referee);
  }

  static async gather({ generation, seed, harsh, patch }: Setting): Promise<Party> {
    const { stalls, mishaps } = WEATHER[harsh ? "harsh" : "usual"];
    const latency = (random: Random) => (random() < stalls ? 2000 + random() * 10_000 : 5 + random() ** 2 * 150);
    const stage = await Stage.open({ generation, seed, latency, patch, ui: false });
    const party = new Party(stage, await buildWorld(stage), seed, mishaps);
    stage.gm.close();
    for (const seat of SEATS.keys()) party.sit(seat);
    await stage.table.settle();
    await stage.play(party.seats[0]!.game.combats.get(party.world.combatId).startCombat());
    return party;
  }

  enrol(creature: Creature): void {
    const { uuid } = creature;
    this.creatures.push(creature);
    this.referee.histories.set(uuid, new History(uuid, uuid.includes("Token") ? "npc" : "fighter"));
  }

  pick<Thing>(things: readonly Thing[]): Thing | undefined {
    return things[Math.floor(this.random() * things.length)];
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  /** The tabs at which somebody could click now, offline ones too. */
  get awake(): Tab[] {
    return this.seats.filter((tab): tab is Tab => Boolean(tab?.game?.ready) && !tab!.frozen);
  }

  get upToDate(): Tab[] {
    return this.awake.filter((tab) => !this.stale.has(tab));
  }

  get upToDateGM(): Tab | undefined {
    return this.upToDate.find(({ game }) => game.user.isGM);
  }

  sit(seat: number): void {
    const tab: Tab = this.stage.table.open(SEATS[seat]!, {
      clockSkew: this.between(-MOST_SKEW_MS, MOST_SKEW_MS),
      beforeInit: ({ Hooks }) => Hooks.once("setup", () => this.#watch(tab)),
    });
    this.seats[seat] = tab;
    this.tabs.push(tab);
  }

  leave(seat: number): void {
    const tab = this.seats[seat];
    if (!tab) return;
    this.goods.costs.noteCut(tab);
    tab.close();
    this.seats[seat] = null;
  }

  disconnect(tab: Tab, losesSent: boolean): void {
    this.goods.costs.noteCut(tab);
    this.offline.add(tab);
    this.stale.add(tab);
    tab.disconnect({ losesSent });
  }

  /** Whether a tab still waits for an answer about this creature, so that what it shows is not yet what it means. */
  isWaiting(tab: Tab, actor: Loose): boolean {
    const entries = new Map(entriesIn(actor._source));
    const last = this.referee.lastOwn.get(`${tab.name} ${actor.uuid}`);
    const isFolded = ({ time }: Data) =>
      [...entries.values()].some((each) => each.type === "checkpoint" && each.time >= time);
    if (last && !entries.has(last.key) && !isFolded(last)) return true;
    const own = this.referee.intents.filter((intent) => intent.tab === tab && intent.target === actor.uuid);
    return own.some(({ answer, key = "" }) => !answer && !entries.has(key));
  }

  /** Records what a user asks for, and what they are told. */
  async ask(intent: Intent, action: () => Promise<unknown>): Promise<void> {
    this.referee.intents.push(intent);
    try {
      await action();
      intent.answer = "done";
    } catch (error) {
      if (!isNoAnswer((error as Error).message)) intent.answer = "refused";
      throw error;
    }
  }

  #watch(tab: Tab): void {
    const { Hooks, game } = tab.globals;
    // A GM can hide the compendia. The catalogue then lists only the world's few items, and is far cheaper to draw.
    for (const pack of game.packs) Object.defineProperty(pack, "visible", { value: false });
    this.goods.watch(tab);
    this.fires.watch(tab);
    this.triggers.watch(tab);
    Hooks.on("preUpdateActor", (actor: Loose, changed: Data) => {
      this.referee.noteSending(tab, actor, changed);
      for (const ledger of this.#deletionsFail ? Object.values<Data>(changed.system?.ledger ?? {}) : []) {
        for (const key in ledger) if (typeof ledger[key] !== "string") delete ledger[key];
      }
    });
    Hooks.on("renderDialogV2", (_dialog: unknown, element: HTMLElement) => {
      if (!element.querySelector("[data-action=yes]")) return;
      element.querySelector<HTMLElement>(`[data-action=${this.random() < 0.7 ? "yes" : "no"}]`)!.click();
    });
    if (game.user.isGM) Hooks.once("ready", () => watchTracker(tab, this.world.combatId, this.passages));
  }
}
