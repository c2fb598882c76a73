/** Who is at the soak's table, and the world that they play in. */
import type { Generation, Tab, TableOptions } from "../../practice/headless/table.ts";
import { fixedId } from "../../practice/shared/default-world.ts";
import type { Data } from "../../practice/shared/objects.ts";
import { type Random, seededRandom } from "../../practice/shared/random.ts";
import { type Creature, Stage } from "../stage.ts";
import type { Passage } from "./audit.ts";
import type { Intent } from "./intents.ts";
import { WEAPONS } from "./model.ts";
import { Referee } from "./referee.ts";

export const SEATS = ["gm", "gm", "gm2", "player", "player2", "player3", "player4"] as const;
export const WARDROBE = ["light", "medium", "heavy"];

const ITEMS = [
  ...Object.entries(WEAPONS).map(([name, { dice, type, ap, kinetic }]) => ({
    name,
    type: "weapon",
    system: { ap, attackBonus: 3, parts: [{ dice, type, delivery: kinetic ? "kinetic" : "direct" }] },
  })),
  ...WARDROBE.map((name) => ({ _id: fixedId(name), name, type: "armor", system: { class: name } })),
];

/** Mostly quick, and now and then stalled for longer than a keeper is waited for. */
const latency = (random: Random) => (random() < 0.003 ? 2000 + random() * 10_000 : 5 + random() ** 2 * 150);

export class Party {
  readonly random: Random;
  readonly referee: Referee;
  readonly creatures: Creature[] = [];
  /** The tab in each seat. */
  readonly seats: (Tab | null)[] = SEATS.map(() => null);
  readonly cutOff = new Set<Tab>();
  readonly passages: Passage[] = [];
  /** Every tab that there has been. */
  readonly tabs: Tab[] = [];
  combatId = "";
  raiderId = "";
  /** The intent whose order is about to go out. */
  #sending: Intent | null = null;

  private constructor(
    readonly stage: Stage,
    seed: string,
  ) {
    this.random = seededRandom(`${seed} actions`);
    this.referee = new Referee(stage.table);
  }

  static async gather(generation: Generation, seed: string, patch: TableOptions["patch"]): Promise<Party> {
    const stage = await Stage.open({ generation, seed, latency, patch, ui: false });
    const party = new Party(stage, seed);
    for (const [index, owner] of SEATS.slice(3).entries()) {
      party.enrol(
        await stage.creature({
          name: owner,
          type: "character",
          owner,
          health: 30,
          items: ITEMS,
          token: { x: index * 100 },
        }),
      );
    }
    const raider = await stage.creature({ health: 40, items: ITEMS, system: { worn: fixedId("medium") } });
    party.raiderId = raider.token(stage.gm).actorId;
    for (const creature of [raider, await stage.place(party.raiderId), await stage.place(party.raiderId)])
      party.enrol(creature);
    party.combatId = await stage.combat(party.creatures);
    await stage.play(stage.gm.game.combats.get(party.combatId).startCombat());
    stage.gm.close();
    for (const seat of SEATS.keys()) party.sit(seat);
    await stage.table.settle();
    return party;
  }

  enrol(creature: Creature): void {
    this.creatures.push(creature);
    this.referee.follow(creature.uuid);
  }

  pick<Thing>(things: readonly Thing[]): Thing | undefined {
    return things[Math.floor(this.random() * things.length)];
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  /** The tabs at which somebody could click now. */
  get awake(): Tab[] {
    return this.seats.filter((tab): tab is Tab => Boolean(tab?.game?.ready) && !tab!.frozen && !this.cutOff.has(tab!));
  }

  sit(seat: number): void {
    const tab: Tab = this.stage.table.open(SEATS[seat]!, {
      beforeInit: ({ Hooks }) => Hooks.once("ready", () => this.#watch(tab)),
    });
    this.seats[seat] = tab;
    this.tabs.push(tab);
  }

  /** Records what a user asks for, and whether they are told that it was done. */
  async ask(intent: Omit<Intent, "asked">, action: () => Promise<unknown>): Promise<void> {
    const asked: Intent = { ...intent, asked: ++this.referee.step };
    this.referee.intents.push(asked);
    this.#sending = asked;
    const answer = action();
    this.#sending = null;
    try {
      await answer;
      asked.answered = ++this.referee.step;
    } catch (error) {
      asked.refused = true;
      throw error;
    }
  }

  #watch(tab: Tab): void {
    const { socket, user } = tab.game;
    const emit = socket.emit.bind(socket);
    socket.emit = (channel: string, signal: Data, ...rest: unknown[]) => {
      if (signal.type === "order" && this.#sending) this.#sending.order = signal.id;
      return emit(channel, signal, ...rest);
    };
    if (!user.isGM || this.cutOff.has(tab)) return;
    this.referee.watching.add(tab);
    this.#watchTracker(tab);
  }

  #watchTracker(tab: Tab): void {
    const { combatId } = this;
    const sight = () => {
      const { round, turn, turns, combatant } = tab.game.combats.get(combatId);
      return { round, turn, size: turns.length, id: combatant?.id, target: combatant?.actor?.uuid };
    };
    let before = sight();
    const pass = ({ round, id, target }: typeof before, phase: string) =>
      this.passages.push({ witness: tab, combat: combatId, key: `${round}-${id}-${phase}`, target });
    for (const hook of ["updateCombat", "createCombatant", "deleteCombatant"]) {
      tab.globals.Hooks.on(hook, async () => {
        await Promise.resolve();
        const now = sight();
        const stepped = now.round * now.size + now.turn === before.round * before.size + before.turn + 1;
        if (
          hook === "updateCombat" &&
          stepped &&
          now.size === before.size &&
          before.round > 0 &&
          now.id !== before.id
        ) {
          pass(before, "end");
          pass(now, "start");
        }
        before = now;
      });
    }
  }
}
