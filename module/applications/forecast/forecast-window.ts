import { adviceFor, adviceFrom, neighboursOf } from "../../../src/forecast/advice.ts";
import { type Encounter, Forecaster, MOST_CREATURES, USUAL_FIGHTS } from "../../../src/forecast/forecast.ts";
import { type Fire, FIRES } from "../../../src/forecast/tactics.ts";
import { isOneOf, keysOf, sum } from "../../../src/rules/tables.ts";
import { choicesOf, t } from "../../utils/i18n.ts";
import { Latest } from "../../utils/live.ts";
import { isCreature, party, selectedTokens } from "../../utils/lookup.ts";
import { attempt, notify, Refusal, type RefusalKey, requireGM } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";
import { fighterMaker, signatureOf } from "./fighters.ts";
import { FORECAST_ICON } from "./forecast.ts";
import { placeTokens } from "./place.ts";
import { packed, playUntil, sentenceOf } from "./run.ts";
import { Side } from "./side.ts";
import { resultView } from "./view.ts";

type Creature = Actor.Implementation;

/** The answer is shown after each of these counts of fights. */
const STEPS = [50, 500, USUAL_FIGHTS];
const NEIGHBOUR_FIGHTS = 1000;

const creaturesOf = (tokens: readonly TokenDocument.Implementation[]) =>
  tokens.flatMap(({ actor }) => (actor && isCreature(actor) ? [actor] : []));

/** Plays a fight thousands of times, and says how it goes. */
class ForecastApp extends LiveApp {
  static override DEFAULT_OPTIONS = {
    id: "ag-forecast",
    classes: ["ag-forecast"],
    position: { width: 900, height: 660, left: 60 },
    window: { title: "ARMOR_GRADE.Forecast.title", icon: FORECAST_ICON, resizable: true },
    actions: {
      more: LiveApp.action(ForecastApp.#more),
      fewer: LiveApp.action(ForecastApp.#fewer),
      takeCombat: LiveApp.action(ForecastApp.#takeCombat),
      takeSelected: LiveApp.action(ForecastApp.#takeSelected),
      place: LiveApp.action(ForecastApp.#place),
    },
  };

  static override PARTS = {
    sides: { template: templatePath("forecast/sides"), scrollable: [""] },
    result: { template: templatePath("forecast/result"), scrollable: [""] },
  };

  readonly #sides = { party: new Side(), foes: new Side() };
  readonly #latest = new Latest();
  #fire: Fire = "spread";
  #hidden = false;
  #result: ReturnType<typeof resultView> | null = null;
  #isWorking = false;
  /** The inputs of the result that is shown. A change in the world that leaves them the same starts no new forecast. */
  #basis = "";

  #sideOf(element: Element): Side | undefined {
    const { side } = element.closest<HTMLElement>("[data-side]")?.dataset ?? {};
    return isOneOf(keysOf(this.#sides), side) ? this.#sides[side] : undefined;
  }

  #baseActorAt(button: HTMLElement): Creature | undefined {
    return this.#sideOf(button)?.baseActors.find(({ uuid }) => uuid === this.uuidAt(button));
  }

  #add(actor: unknown, side: Side | undefined): void {
    if (!(actor instanceof Actor.implementation) || !isCreature(actor)) throw new Refusal("notACreature");
    const { party: friends, foes } = this.#sides;
    if (friends.members.length + foes.members.length >= MOST_CREATURES)
      throw new Refusal("tooManyCreatures", { most: MOST_CREATURES });
    (side ?? (actor.type === "character" ? friends : foes)).add(actor);
  }

  /**
   * Replaces each side with its members among these tokens, if it has any. Neutral NPCs and downed enemies are left
   * out.
   */
  #take(tokens: readonly TokenDocument.Implementation[], refusal: RefusalKey): void {
    const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
    const involved = tokens.filter(({ actor, disposition }) => disposition !== NEUTRAL || actor?.type === "character");
    const isFriend = ({ actor, disposition }: TokenDocument.Implementation) =>
      disposition === FRIENDLY || actor?.type === "character";
    const friends = creaturesOf(involved.filter(isFriend));
    const foes = creaturesOf(involved.filter((token) => !isFriend(token)));
    const standing = foes.filter(({ system }) => !system.down && !system.conditions.has("dead"));
    if (friends.length + standing.length === 0) throw new Refusal(refusal);
    const count =
      (friends.length || this.#sides.party.members.length) + (standing.length || this.#sides.foes.members.length);
    if (count > MOST_CREATURES) throw new Refusal("tooManyCreatures", { most: MOST_CREATURES });
    if (friends.length > 0) this.#sides.party.set(friends);
    if (standing.length > 0) this.#sides.foes.set(standing);
  }

  static #more(this: ForecastApp, button: HTMLElement): void {
    this.#add(this.#baseActorAt(button), this.#sideOf(button));
  }

  static #fewer(this: ForecastApp, button: HTMLElement): void {
    const base = this.#baseActorAt(button);
    if (base) this.#sideOf(button)?.remove(base);
  }

  static #takeCombat(this: ForecastApp): void {
    const tokens = (game.combat?.combatants.contents ?? []).flatMap(({ token }) => token ?? []);
    this.#take(tokens, "noCombatants");
  }

  static #takeSelected(this: ForecastApp): void {
    this.#take(selectedTokens(), "noneSelected");
  }

  static async #place(this: ForecastApp): Promise<void> {
    const { foes } = this.#sides;
    const { unplaced, members } = foes;
    const tokens = await placeTokens(unplaced, this.#hidden);
    foes.set([
      ...members.filter((member) => !unplaced.includes(member)),
      ...tokens.flatMap(({ actor }) => actor ?? []),
    ]);
    notify("info", t("Forecast.placed", { count: tokens.length }));
  }

  protected override async onChange(input: HTMLInputElement): Promise<void> {
    if (input.name === "fire") this.#fire = this.choice("fire", FIRES) ?? "spread";
    else if (input.name === "hidden") this.#hidden = input.checked;
    else if (input.value) this.#add(await fromUuid(input.value), this.#sideOf(input));
  }

  protected override onDrop(dropped: unknown, target: Element): void {
    this.#add(dropped, this.#sideOf(target));
  }

  protected override async refresh(): Promise<void> {
    await this.render({ parts: ["sides"] });
    // Not awaited, so that the user's next click need not wait for the fights to be played.
    attempt(() => this.#work());
  }

  async #work(): Promise<void> {
    const fighterOf = fighterMaker();
    const rules = houseRules();
    const { party: friends, foes } = this.#sides;
    const encounter: Encounter = {
      party: friends.roster.map(fighterOf),
      foes: foes.roster.map(fighterOf),
      fire: this.#fire,
    };
    const basis = signatureOf([encounter, rules]);
    if (!this.rendered || basis === this.#basis) return;
    this.#basis = basis;
    const isWanted = this.#latest.begin();
    const show = async (result: ReturnType<typeof resultView> | null, isWorking: boolean) => {
      this.#result = result;
      this.#isWorking = isWorking;
      await this.render({ parts: ["result"] });
    };
    if (encounter.party.length === 0 || encounter.foes.length === 0) return show(null, false);
    const forecaster = new Forecaster(encounter, rules);
    const adviceNow = () => adviceFor(forecaster.setup, forecaster.forecast);
    for (const fights of STEPS) {
      if (!(await playUntil(forecaster, fights, isWanted))) return;
      await show(resultView(forecaster.forecast, adviceNow().map(sentenceOf)), true);
    }
    const { forecast } = forecaster;
    const advice = adviceNow();
    for (const neighbour of neighboursOf(encounter, forecast.verdict)) {
      const other = new Forecaster(neighbour.encounter, rules);
      if (!(await playUntil(other, NEIGHBOUR_FIGHTS, isWanted))) return;
      advice.push(...adviceFrom(neighbour, other, forecast));
    }
    await show(resultView(forecast, [...new Set(advice.map(sentenceOf))]), false);
  }

  protected override async _prepareContext() {
    const offered = (pack: "characters" | "enemies", type: string) =>
      [
        { group: t("Forecast.world"), actors: game.actors.filter((actor) => actor.type === type) },
        { group: t("Forecast.compendium"), actors: packed(pack) },
      ].map(({ group, actors }) => ({
        group,
        actors: actors
          .map(({ name, uuid }) => ({ name, uuid }))
          .sort((one, other) => one.name.localeCompare(other.name)),
      }));
    const rowOf = (side: Side) => (base: Creature) => ({
      uuid: base.uuid,
      name: base.name,
      img: base.img,
      level: base.system.level,
      count: side.membersOf(base).length,
    });
    return {
      sides: keysOf(this.#sides).map((key) => ({
        key,
        title: t(`Forecast.${key}`),
        add: t(`Forecast.Add.${key}`),
        levels: key === "foes" && sum(this.#sides.foes.members.map(({ system }) => system.level)),
        rows: this.#sides[key].baseActors.map(rowOf(this.#sides[key])),
        offered: key === "party" ? offered("characters", "character") : offered("enemies", "npc"),
      })),
      fires: choicesOf(FIRES, "Forecast.Fire"),
      fire: this.#fire,
      hidden: this.#hidden,
      unplaced: this.#sides.foes.unplaced.length,
      result: this.#result,
      isWorking: this.#isWorking,
    };
  }

  protected override _onClose(): void {
    super._onClose();
    this.#latest.end();
    this.#basis = "";
  }

  async open(): Promise<void> {
    requireGM();
    if (this.#sides.party.members.length === 0)
      this.#sides.party.set(party().slice(0, MOST_CREATURES - this.#sides.foes.members.length));
    await this.render({ force: true });
    await this.#work();
  }
}

let app: ForecastApp | undefined;

/** There is one window, which keeps both sides until the page is reloaded. */
export const openForecast = () => (app ??= new ForecastApp()).open();
