import { COVER_KINDS, IN_THE_OPEN } from "../../../src/forecast/cover.ts";
import { MOST_CREATURES } from "../../../src/forecast/limits.ts";
import { FIRES } from "../../../src/forecast/tactics.ts";
import { isOneOf } from "../../../src/rules/tables.ts";
import { chosenRank } from "../../characters/rank-list.ts";
import { setRank } from "../../characters/ranks.ts";
import { readyCharacterNamed } from "../../characters/ready.ts";
import { allOf } from "../../sync/queue.ts";
import { t } from "../../utils/i18n.ts";
import { Latest } from "../../utils/live.ts";
import { nameOf, party, selectedTokens } from "../../utils/lookup.ts";
import { attempt, notify, Refusal, type RefusalKey, requireGM } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";
import { type Answer, answersTo, type Choices, questionOf } from "./answers.ts";
import { isFighter, isOutOfFight, signatureOf } from "./fighters.ts";
import { FORECAST_ICON } from "./forecast.ts";
import { anotherLike, isReady, isReranked, type Member, rankIn } from "./member.ts";
import { placeTokens } from "./place.ts";
import { Side } from "./side.ts";
import { type SideKey, SIDES, sidesView } from "./sides-view.ts";

type Creature = Actor.Implementation;

/** A change in the world starts a new forecast once nothing has changed for this many milliseconds. */
const PAUSE = 2000;

/** A token, or a combatant that has none. */
interface Entrant {
  actor: Creature | null;
  disposition: number | undefined;
}

/** The side that an entrant fights on. A neutral NPC is on neither. */
function sideOf({ actor, disposition }: Entrant): SideKey | null {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  if (actor?.type === "character" || disposition === FRIENDLY) return "party";
  return disposition === NEUTRAL ? null : "foes";
}

/** Plays a fight thousands of times, and says how it goes. */
class ForecastApp extends LiveApp {
  static override DEFAULT_OPTIONS = {
    id: "ag-forecast",
    classes: ["ag-forecast"],
    position: { width: 930, height: 660, left: 60 },
    window: { title: "ARMOR_GRADE.Forecast.title", icon: FORECAST_ICON, resizable: true },
    actions: {
      more: LiveApp.action(ForecastApp.#more),
      fewer: LiveApp.action(ForecastApp.#fewer),
      takeCombat: LiveApp.action(ForecastApp.#takeCombat),
      takeSelected: LiveApp.action(ForecastApp.#takeSelected),
      place: LiveApp.action(ForecastApp.#place),
      rankPlaced: LiveApp.action(ForecastApp.#rankPlaced),
    },
  };

  static override PARTS = {
    sides: { template: templatePath("forecast/sides"), scrollable: [""] },
    result: { template: templatePath("forecast/result"), scrollable: [""] },
  };

  readonly #latest = new Latest();
  /** Replaced by each of the user's edits, and by nothing else. */
  #choices: Choices = { party: new Side(), foes: new Side(), fire: "spread", cover: IN_THE_OPEN, level: 1 };
  #hidden = false;
  #answer: Answer = {};
  /** The choices of the answer that is shown, and the signature of its question. */
  #asked: { choices: Choices; signature: string } | null = null;
  /** The signature of the lists as they were last drawn. */
  #drawnSides = "";
  #combatantHook = 0;

  readonly #askAtPause = foundry.utils.debounce(() => attempt(() => this.#ask()), PAUSE);

  #choose(edit: Partial<Choices>): void {
    const choices = { ...this.#choices, ...edit };
    if (choices.party.members.length + choices.foes.members.length > MOST_CREATURES)
      throw new Refusal("tooManyCreatures", { most: MOST_CREATURES });
    this.#choices = choices;
  }

  #sideAt(element: Element): SideKey | undefined {
    const { side } = element.closest<HTMLElement>("[data-side]")?.dataset ?? {};
    return isOneOf(SIDES, side) ? side : undefined;
  }

  #rowAt(control: HTMLElement): { side: SideKey; key: string; first: Member } | undefined {
    const side = this.#sideAt(control);
    const key = this.uuidAt(control);
    const first = side && this.#choices[side].rows.get(key)?.[0];
    return side && first && { side, key, first };
  }

  #add(actor: unknown, chosen: SideKey | undefined): void {
    if (actor instanceof Actor.implementation && actor.type === "object")
      throw new Refusal("Encounter.object", { name: nameOf(actor) });
    if (!(actor instanceof Actor.implementation) || !isFighter(actor)) throw new Refusal("notACreature");
    if (isOutOfFight(actor)) throw new Refusal("outOfFight", { name: nameOf(actor) });
    const side = chosen ?? (actor.type === "character" ? "party" : "foes");
    this.#choose({ [side]: this.#choices[side].with({ actor }) });
  }

  /** An archetype stands for the character that it suggests. */
  async #addAny(found: unknown, side: SideKey | undefined): Promise<void> {
    const isArchetype =
      found instanceof Item.implementation && found.is("feature") && found.system.kind === "archetype";
    const actor = isArchetype && (await readyCharacterNamed(found.name, this.#choices.level));
    if (actor) this.#choose({ party: this.#choices.party.with({ actor }) });
    else this.#add(found, side);
  }

  async #setLevel(level: number): Promise<void> {
    const { party } = this.#choices;
    const ready = new Map<Member, Creature | undefined>();
    for (const member of party.members.filter(isReady))
      ready.set(member, await readyCharacterNamed(member.actor.name, level));
    this.#choose({ level, party: party.map((member) => ({ ...member, actor: ready.get(member) ?? member.actor })) });
  }

  async #setRank(control: HTMLInputElement): Promise<void> {
    const row = this.#rowAt(control);
    if (row) this.#choose({ [row.side]: this.#choices[row.side].ranked(row.key, await chosenRank(control.value)) });
  }

  /** Gives these members' tokens the ranks that they are tried at. */
  async #giveRanks(members: readonly Member[]): Promise<void> {
    const given = allOf(members.map((member) => setRank(member.actor, rankIn(member))));
    await given.finally(() => this.#choose({ foes: this.#choices.foes.following }));
  }

  /** Replaces each side with its members among these entrants, if it has any that can still fight. */
  #take(entrants: readonly Entrant[], refusal: RefusalKey): void {
    const edit: Partial<Choices> = {};
    for (const key of SIDES) {
      const actors = entrants.flatMap((entrant) => (sideOf(entrant) === key && entrant.actor) || []);
      const side = Side.of([...new Set(actors)].filter(isFighter));
      if (side.members.length > 0) edit[key] = side;
    }
    if (!edit.party && !edit.foes) throw new Refusal(refusal);
    this.#choose(edit);
  }

  static #more(this: ForecastApp, button: HTMLElement): void {
    const row = this.#rowAt(button);
    if (row) this.#choose({ [row.side]: this.#choices[row.side].with(anotherLike(row.first)) });
  }

  static #fewer(this: ForecastApp, button: HTMLElement): void {
    const row = this.#rowAt(button);
    if (row) this.#choices = { ...this.#choices, [row.side]: this.#choices[row.side].without(row.key) };
  }

  static #takeCombat(this: ForecastApp): void {
    if (!game.combat) throw new Refusal("noCombatToForecast");
    const entrants = game.combat.combatants.map(({ actor, token }) => ({
      actor,
      disposition: (token ?? actor?.prototypeToken)?.disposition,
    }));
    this.#take(entrants, "noCombatants");
  }

  static #takeSelected(this: ForecastApp): void {
    this.#take(selectedTokens(), "noneSelected");
  }

  static async #place(this: ForecastApp): Promise<void> {
    const { placed, unplaced } = this.#choices.foes;
    if (unplaced.length === 0) return;
    const tokens = await placeTokens(unplaced, this.#hidden);
    this.#choose({ foes: new Side([...placed, ...tokens]) });
    await this.#giveRanks(tokens.filter(isReranked));
    notify("info", t("Forecast.placed", { count: tokens.length }));
  }

  static #rankPlaced(this: ForecastApp): Promise<void> {
    return this.#giveRanks(this.#choices.foes.reranked);
  }

  protected override async onChange(input: HTMLInputElement): Promise<void> {
    const { name, value, checked } = input;
    const side = this.#sideAt(input);
    if (name === "fire") this.#choose({ fire: this.choice("fire", FIRES) ?? "spread" });
    else if (name === "hidden") this.#hidden = checked;
    else if (name === "level") await this.#setLevel(Number(value));
    else if (name === "rank") await this.#setRank(input);
    else if (side && name === `cover-${side}`)
      this.#choose({ cover: { ...this.#choices.cover, [side]: this.choice(name, COVER_KINDS) ?? "none" } });
    else if (value) {
      input.value = "";
      await this.#addAny(await fromUuid(value), side);
    }
  }

  protected override onDrop(dropped: unknown, target: Element): Promise<void> {
    return this.#addAny(dropped, this.#sideAt(target));
  }

  /** The user's own edit is answered at once. A change in the world waits until play pauses. */
  protected override async refresh(): Promise<void> {
    if (signatureOf(await sidesView(this.#choices)) !== this.#drawnSides) await this.render({ parts: ["sides"] });
    if (this.#choices === this.#asked?.choices) this.#askAtPause();
    // Not awaited, so that the user's next click need not wait for the fights to be played.
    else attempt(() => this.#ask());
  }

  /** Starts a forecast, unless it would be the one that is shown. */
  async #ask(): Promise<void> {
    if (!this.rendered) return;
    const choices = this.#choices;
    const question = await questionOf(choices);
    // An edit that was made meanwhile asks again.
    if (!this.rendered || choices !== this.#choices) return;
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

  protected override async _prepareContext({ parts }: { parts?: string[] }) {
    const sides = await sidesView(this.#choices);
    if (parts?.includes("sides")) this.#drawnSides = signatureOf(sides);
    return { ...sides, hidden: this.#hidden, isWorking: false, ...this.#answer };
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
    this.#asked = null;
  }

  async open(): Promise<void> {
    requireGM();
    const room = MOST_CREATURES - this.#choices.foes.members.length;
    if (this.#choices.party.members.length === 0 && room > 0) this.#choose({ party: Side.of(party().slice(0, room)) });
    await this.render({ force: true });
    await this.#ask();
  }
}

let app: ForecastApp | undefined;

/** There is one window, which keeps both sides until the page is reloaded. */
export const openForecast = () => (app ??= new ForecastApp()).open();
