/** Who is at the soak's table, and the world that they play in. */
import { Tab } from "../../practice/headless/tab.ts";
import type { TableOptions } from "../../practice/headless/table.ts";
import { fixedId } from "../../practice/shared/default-world.ts";
import type { Data, Loose } from "../../practice/shared/objects.ts";
import type { Generation } from "../../practice/shared/protocol.ts";
import { type Random, seededRandom } from "../../practice/shared/random.ts";
import { Creature, Stage } from "../stage.ts";
import { History } from "./history.ts";
import { WEAPONS } from "./model.ts";
import { entriesIn, type Intent, Referee } from "./referee.ts";

export const SEATS = ["gm", "gm", "gm2", "player", "player2", "player3", "player4"] as const;
export const WARDROBE = ["light", "medium", "heavy"];

const ITEMS = [
  ...Object.entries(WEAPONS).map(([name, { dice, type, ap, kinetic, turns, blast }]) => ({
    name,
    type: "weapon",
    system: {
      ap,
      blast: blast ?? 0,
      attackBonus: 3,
      parts: [{ dice, type, delivery: kinetic ? "kinetic" : "direct" }],
    },
    effects: turns ? [{ name, type: "onHit", transfer: false, system: { turns } }] : [],
  })),
  ...WARDROBE.map((name) => ({ _id: fixedId(name), name, type: "armor", system: { class: name } })),
];

/** Each character starts with one stack, and hands it about. */
/** Each holder of rations starts with this much money, which no seed can use up. */
export const PURSE = 10_000;

export const RATIONS = { name: "rations", type: "gear", system: { quantity: 250 } };

/** It stands between the second character and the third. */
export const WALL_X = 200;

/** The share of messages that stall for 2 to 12 seconds, and of actions that are a mishap. */
const WEATHER = { usual: { stalls: 0.003, mishaps: 0.1 }, harsh: { stalls: 0.03, mishaps: 0.2 } };

const MOST_SKEW_MS = 30_000;

export interface Setting {
  seed: string;
  generation: Generation;
  harsh?: boolean;
  patch?: TableOptions["patch"];
}

/** A turn's start or end that a GM's tab saw. */
export interface Passage {
  witness: Tab;
  id: string;
  target: string;
}

export class Party {
  readonly random: Random;
  readonly referee: Referee;
  readonly creatures: Creature[] = [];
  /** The characters, and a chest that all players own. */
  readonly holders: Creature[] = [];
  /** The tab in each seat. */
  readonly seats: (Tab | null)[] = SEATS.map(() => null);
  /** The tabs whose socket is down now, and those whose socket has ever dropped. */
  readonly offline = new Set<Tab>();
  readonly dropped = new Set<Tab>();
  readonly passages: Passage[] = [];
  /** Every tab that there has been. */
  readonly tabs: Tab[] = [];
  /** In a third of the runs no key of a ledger is ever deleted. */
  readonly #deletionsFail: boolean;
  combatId = "";
  raiderId = "";

  private constructor(
    readonly stage: Stage,
    seed: string,
    readonly mishaps: number,
  ) {
    this.random = seededRandom(`${seed} actions`);
    this.referee = new Referee(stage.table);
    this.#deletionsFail = this.random() < 1 / 3;
  }

  static async gather({ generation, seed, harsh, patch }: Setting): Promise<Party> {
    const { stalls, mishaps } = WEATHER[harsh ? "harsh" : "usual"];
    const latency = (random: Random) => (random() < stalls ? 2000 + random() * 10_000 : 5 + random() ** 2 * 150);
    const stage = await Stage.open({ generation, seed, latency, patch, ui: false });
    const party = new Party(stage, seed, mishaps);
    // How many short rests heal rests on what the resting tab has seen, which the model does not follow.
    await stage.play(stage.gm.game.settings.set("armor-grade", "houseRules", { shortRests: null }));
    await stage.play(
      stage.gm.game.scenes.contents[0].createEmbeddedDocuments("Wall", [{ c: [WALL_X, -500, WALL_X, 300] }]),
    );
    for (const [index, owner] of SEATS.slice(3).entries()) {
      party.enrol(
        await stage.creature({
          name: owner,
          type: "character",
          owner,
          health: 30,
          system: { money: PURSE },
          items: [...ITEMS, RATIONS],
          token: { x: index * 100 },
        }),
      );
    }
    const chest = await stage.creature({ name: "Chest", type: "character", token: { y: 500 } });
    await stage.play(chest.actor(stage.gm).update({ ownership: { default: 3 } }));
    const system = { money: PURSE };
    const corpse = await stage.creature({ name: "Corpse", system, items: [RATIONS], token: { y: 2000 } });
    await stage.play(
      corpse.actor(stage.gm).createEmbeddedDocuments("ActiveEffect", [{ name: "Dead", statuses: ["dead"] }]),
    );
    party.referee.histories.set(chest.uuid, new History(chest.uuid, "bystander"));
    party.holders.push(...party.creatures, chest, corpse);
    const raider = await stage.creature({
      health: 40,
      items: ITEMS,
      token: { y: 1000 },
      system: { worn: fixedId("medium") },
    });
    party.raiderId = raider.token(stage.gm).actorId;
    for (const creature of [
      raider,
      await stage.place(party.raiderId, { y: 1000 }),
      await stage.place(party.raiderId, { y: 1000 }),
    ])
      party.enrol(creature);
    party.combatId = await stage.combat(party.creatures);
    stage.gm.close();
    for (const seat of SEATS.keys()) party.sit(seat);
    await stage.table.settle();
    await stage.play(party.seats[0]!.game.combats.get(party.combatId).startCombat());
    return party;
  }

  enrol(creature: Creature): void {
    this.creatures.push(creature);
    this.referee.histories.set(
      creature.uuid,
      new History(creature.uuid, creature.uuid.includes("Token") ? "npc" : "fighter"),
    );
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

  sit(seat: number): void {
    const tab: Tab = this.stage.table.open(SEATS[seat]!, {
      clockSkew: this.between(-MOST_SKEW_MS, MOST_SKEW_MS),
      beforeInit: ({ Hooks }) => Hooks.once("setup", () => this.#watch(tab)),
    });
    this.seats[seat] = tab;
    this.tabs.push(tab);
  }

  leave(seat: number): void {
    this.seats[seat]?.close();
    this.seats[seat] = null;
  }

  /** Whether a tab still waits for an answer about this creature, so that what it shows is not yet what it means. */
  isWaiting(tab: Tab, actor: Loose): boolean {
    const seen = new Set(entriesIn(actor._source).map(([key]) => key));
    const last = this.referee.lastOwn.get(`${tab.name} ${actor.uuid}`);
    if (
      last &&
      !seen.has(last.key) &&
      entriesIn(actor._source).every(([, { type, time }]) => type !== "checkpoint" || time < last.time)
    )
      return true;
    return this.referee.intents.some(
      (intent) => intent.tab === tab && intent.target === actor.uuid && !intent.answer && !seen.has(intent.key ?? ""),
    );
  }

  /** Records what a user asks for, and what they are told. */
  async ask(intent: Intent, action: () => Promise<unknown>): Promise<void> {
    this.referee.intents.push(intent);
    try {
      await action();
      intent.answer = "done";
    } catch (error) {
      if (!(error as Error).message.includes("has not answered")) intent.answer = "refused";
      throw error;
    }
  }

  #watch(tab: Tab): void {
    tab.globals.Hooks.on("preUpdateActor", (actor: Loose, changed: Data) => {
      this.referee.noteSending(tab, actor, changed);
      for (const ledger of this.#deletionsFail ? Object.values<Data>(changed.system?.ledger ?? {}) : []) {
        for (const key in ledger) if (typeof ledger[key] !== "string") delete ledger[key];
      }
    });
    tab.globals.Hooks.on("renderDialogV2", (_dialog: unknown, element: HTMLElement) => {
      const answer = this.random() < 0.7 ? "yes" : "no";
      if (element.textContent.includes("cannot act"))
        element.querySelector<HTMLElement>(`[data-action=${answer}]`)?.click();
    });
    if (tab.game.user.isGM) tab.globals.Hooks.once("ready", () => this.#watchTracker(tab));
  }

  #watchTracker(tab: Tab): void {
    const { combatId } = this;
    const look = () => {
      const { round, turn, turns, combatant } = tab.game.combats.get(combatId);
      return { round, turn, size: turns.length, id: combatant?.id, target: combatant?.actor?.uuid };
    };
    let before = look();
    const pass = ({ round, id, target }: typeof before, step: string) =>
      this.passages.push({ witness: tab, id: `${combatId}-${round}-${id}-${step}`, target });
    for (const hook of ["updateCombat", "createCombatant", "deleteCombatant"]) {
      tab.globals.Hooks.on(hook, async () => {
        await Promise.resolve();
        const now = look();
        const stepped = now.round * now.size + now.turn === before.round * before.size + before.turn + 1;
        if (
          hook === "updateCombat" &&
          stepped &&
          now.size === before.size &&
          before.round > 0 &&
          now.id !== before.id &&
          // A tab that missed a new combatant can be told of a turn past the end of its own list.
          now.id
        ) {
          pass(before, "turnEnd");
          pass(now, "turnStart");
        }
        before = now;
      });
    }
  }
}
