import { MOST_CREATURES } from "../../../src/forecast/limits.ts";
import { keysOf } from "../../../src/rules/tables.ts";
import { Latest } from "../../utils/live.ts";
import { allies, nameOf, party } from "../../utils/lookup.ts";
import { attempt, Refusal, requireGM } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";
import { type Answer, answersTo, type Choices, questionOf } from "./answers.ts";
import { creatureToFight } from "./entrants.ts";
import { FightBuilder } from "./fight-builder.ts";
import { isOfParty, signatureOf } from "./fighters.ts";
import { FORECAST_ICON } from "./forecast.ts";
import { Side } from "./side.ts";
import { SidesApp } from "./sides-app.ts";
import { sidesView } from "./sides-view.ts";

/** A change in the world starts a new forecast once nothing has changed for this many milliseconds. */
const PAUSE = 2000;

/** Plays a fight thousands of times, and says how it goes. Its second tab builds fights for the party. */
class ForecastApp extends SidesApp {
  static override DEFAULT_OPTIONS = {
    id: "ag-forecast",
    classes: ["ag-forecast"],
    position: { width: 930, height: 660, left: 60 },
    window: { title: "ARMOR_GRADE.Forecast.title", icon: FORECAST_ICON, resizable: true },
    actions: {
      showTab: LiveApp.action(ForecastApp.#showTab),
      build: LiveApp.action(ForecastApp.#build),
      cancel: LiveApp.action(ForecastApp.#cancel),
      keep: LiveApp.action(ForecastApp.#keep),
      release: LiveApp.action(ForecastApp.#release),
      unchoose: LiveApp.action(ForecastApp.#unchoose),
      openFight: LiveApp.action(ForecastApp.#openFight),
      placeFight: LiveApp.action(ForecastApp.#placeFight),
    },
  };

  static override PARTS = {
    sides: { template: templatePath("forecast/sides"), scrollable: [""] },
    request: { template: templatePath("forecast/request") },
    result: { template: templatePath("forecast/result"), scrollable: [""] },
    fights: { template: templatePath("forecast/fights"), scrollable: [""] },
  };

  readonly #latest = new Latest();
  readonly #builder = new FightBuilder();
  #isBuildShown = false;
  #answer: Answer = {};
  /** The choices of the answer that is shown, and the signature of its question. */
  #asked: { choices: Choices; signature: string } | null = null;
  /** The signature of each part's view as it was last drawn. A part whose view is the same is left alone. */
  readonly #drawn = new Map<string, string>();
  #combatantHook = 0;

  readonly #askAtPause = foundry.utils.debounce(() => attempt(() => this.#ask()), PAUSE);

  /** What each part shows, but for the result, which is drawn as each answer comes. */
  readonly #views = {
    sides: () => sidesView(this.choices),
    request: async () => ({ request: this.#isBuildShown && (await this.#builder.request.view(this.choices.party)) }),
    fights: async () => ({ fights: this.#isBuildShown && (await this.#builder.view(this.choices)) }),
  };

  static #showTab(this: ForecastApp, button: HTMLElement): void {
    this.#isBuildShown = button.dataset.key === "build";
  }

  /** The search is not awaited, so that the user's next click need not wait for it. */
  static #build(this: ForecastApp): void {
    // The bar is moved in place, since a render would take the focus.
    const showProgress = () =>
      this.element?.querySelector("progress")?.setAttribute("value", String(this.#builder.done));
    attempt(() => this.#builder.build(this.choices, showProgress).finally(() => this.#redraw()));
  }

  static #cancel(this: ForecastApp): void {
    this.#builder.cancel();
  }

  static #keep(this: ForecastApp, button: HTMLElement): void {
    const row = this.#builder.fightAt(button)?.foes.rows.get(this.uuidAt(button));
    if (row) this.#builder.request.toggleKept(row);
  }

  static #release(this: ForecastApp, button: HTMLElement): void {
    this.#builder.request.release(this.uuidAt(button));
  }

  static #unchoose(this: ForecastApp, button: HTMLElement): void {
    this.#builder.request.unchoose(this.uuidAt(button));
  }

  static #openFight(this: ForecastApp, button: HTMLElement): void {
    const fight = this.#builder.fightAt(button);
    if (!fight) return;
    this.choose({ foes: fight.foes });
    this.#isBuildShown = false;
  }

  static async #placeFight(this: ForecastApp, button: HTMLElement): Promise<void> {
    const fight = this.#builder.fightAt(button);
    if (!fight || fight.isPlaced) return;
    if (await this.#builder.isStale(this.choices)) throw new Refusal("staleFight");
    await this.placeFoes(fight.foes, () => (fight.isPlaced = true));
  }

  #drawOn(found: unknown): void {
    const actor = creatureToFight(found);
    if (isOfParty(actor)) throw new Refusal("notAnEnemy", { name: nameOf(actor) });
    this.#builder.request.choose(actor);
  }

  protected override async onChange(input: HTMLInputElement): Promise<void> {
    const { name, value } = input;
    if (!input.closest(".ag-forecast-request")) return super.onChange(input);
    if (name !== "choose") return this.#builder.request.set(name, value);
    input.value = "";
    if (value) this.#drawOn(await fromUuid(value));
  }

  protected override async onDrop(dropped: unknown, target: Element): Promise<void> {
    if (this.#isBuildShown && target.closest(".ag-forecast-request, .ag-forecast-fights")) this.#drawOn(dropped);
    else await super.onDrop(dropped, target);
  }

  async #redraw(): Promise<void> {
    const parts: string[] = [];
    for (const part of keysOf(this.#views))
      if (signatureOf(await this.#views[part]()) !== this.#drawn.get(part)) parts.push(part);
    if (this.rendered && parts.length > 0) await this.render({ parts });
  }

  /** The user's own edit is answered at once. A change in the world waits until play pauses. */
  protected override async refresh(): Promise<void> {
    await this.#redraw();
    if (this.choices === this.#asked?.choices) this.#askAtPause();
    // Not awaited, so that the user's next click need not wait for the fights to be played.
    else attempt(() => this.#ask());
  }

  /** Starts a forecast, unless it would be the one that is shown. */
  async #ask(): Promise<void> {
    if (!this.rendered) return;
    const choices = this.choices;
    const question = await questionOf(choices);
    // An edit that was made meanwhile asks again.
    if (!this.rendered || choices !== this.choices) return;
    const signature = signatureOf(question);
    const isShown = signature === this.#asked?.signature;
    this.#asked = { choices, signature };
    if (isShown) return;
    const isWanted = this.#latest.begin();
    for await (const answer of answersTo(question, isWanted)) {
      if (!isWanted()) return;
      this.#answer = answer;
      await this.render({ parts: ["result"] });
    }
  }

  protected override async _prepareContext({ parts = [] }: { parts?: string[] }) {
    const context = { hidden: this.placesHidden, isWorking: false, ...this.#answer };
    for (const part of keysOf(this.#views).filter((each) => parts.includes(each))) {
      const view = await this.#views[part]();
      this.#drawn.set(part, signatureOf(view));
      Object.assign(context, view);
    }
    return context;
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    // A combatant can be marked defeated with no change to its actor.
    this.#combatantHook = Hooks.on("updateCombatant", () => attempt(() => this.refresh()));
  }

  protected override _onClose(): void {
    super._onClose();
    Hooks.off("updateCombatant", this.#combatantHook);
    this.#latest.end();
    this.#builder.cancel();
    this.#asked = null;
  }

  async open(): Promise<void> {
    requireGM();
    const room = MOST_CREATURES - this.choices.foes.members.length;
    if (this.choices.party.members.length === 0 && room > 0)
      this.choose({ party: Side.of([...party(), ...allies()].slice(0, room)) });
    await this.render({ force: true });
    await this.#ask();
  }
}

let app: ForecastApp | undefined;

/** There is one window, which keeps both sides until the page is reloaded. */
export const openForecast = () => (app ??= new ForecastApp()).open();
