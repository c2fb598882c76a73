/** Keeps the party's chance in one combat up to date, in the pauses of play. */
import { Forecaster } from "../../../src/forecast/forecast.ts";
import { EncounterError } from "../../../src/forecast/limits.ts";
import { t } from "../../utils/i18n.ts";
import { Latest, watchWorld } from "../../utils/live.ts";
import { Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { signatureOf } from "../forecast/fighters.ts";
import { playUntil, refusalOf } from "../forecast/run.ts";
import { percent } from "../odds/numbers.ts";
import { COMBAT_HOOKS, encounterIn, mayMove } from "./standing.ts";

/** Play has paused once nothing that matters has changed for this many milliseconds. */
const PAUSE = 2000;
const FIGHTS = 1000;

interface Chance {
  figure: string;
  hint: string;
}

export interface Shown {
  /** The last that was worked out. */
  chance: Chance | null;
  isStale: boolean;
}

const noChance = (hint: string): Chance => ({ figure: t("Chance.none"), hint });

export class Follower {
  readonly #combat: Combat.Implementation;
  readonly #isSeen: () => boolean;
  readonly #show: (shown: Shown) => void;
  readonly #latest = new Latest();
  readonly #unwatch: () => void;
  /** It is `due` when play has paused, and stays so for as long as nobody could see the answer. */
  #state: "waiting" | "due" | "working" | "done" = "due";
  #last: { chance: Chance; signature: string } | null = null;

  constructor(combat: Combat.Implementation, isSeen: () => boolean, show: (shown: Shown) => void) {
    this.#combat = combat;
    this.#isSeen = isSeen;
    this.#show = show;
    const matters = (hook: string, given: readonly unknown[]) => {
      const isChange = mayMove(combat, hook, given);
      if (isChange) this.#wait();
      return isChange;
    };
    const paused = () => {
      this.#state = "due";
      return this.catchUp();
    };
    this.#unwatch = watchWorld(paused, COMBAT_HOOKS, { pause: PAUSE, matters });
  }

  /** Drops any work at once, so that it never competes with a hit or a turn. */
  #wait(): void {
    this.#latest.end();
    if (this.#state === "done") this.#show({ chance: this.#last?.chance ?? null, isStale: true });
    this.#state = "waiting";
  }

  /** Works the chance out if that is due and someone could see it. */
  async catchUp(): Promise<void> {
    if (this.#state !== "due" || !this.#isSeen()) return;
    this.#state = "working";
    const isLatest = this.#latest.begin();
    const answer = await this.#answer(() => isLatest() && this.#isSeen()).catch((error: unknown) => {
      const refusal = error instanceof EncounterError ? refusalOf(error) : error;
      if (!(refusal instanceof Refusal)) throw error;
      return { chance: noChance(refusal.message), signature: "" };
    });
    if (!isLatest()) return;
    this.#state = answer ? "done" : "due";
    if (!answer) return;
    this.#last = answer;
    this.#show({ chance: answer.chance, isStale: false });
  }

  /** Null if it ceased to be wanted. */
  async #answer(isWanted: () => boolean) {
    const encounter = await encounterIn(this.#combat);
    const rules = houseRules();
    const signature = signatureOf({ encounter, rules });
    if (signature === this.#last?.signature) return this.#last;
    if (encounter.party.length === 0) return { chance: noChance(t("Chance.noParty")), signature };
    if (encounter.foes.length === 0) return { chance: noChance(t("Chance.noFoes")), signature };
    const forecaster = new Forecaster(encounter, rules);
    if (!(await playUntil(forecaster, FIGHTS, isWanted))) return null;
    const { win, margin, fights } = forecaster.forecast;
    const hint = t("Chance.hint", { fights, points: (100 * margin).toFixed(1) });
    return { chance: { figure: percent(win), hint }, signature };
  }

  stop(): void {
    this.#unwatch();
    this.#latest.end();
  }
}
