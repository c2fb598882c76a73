import { COVER_KINDS, IN_THE_OPEN } from "../../../src/forecast/cover.ts";
import { MOST_CREATURES } from "../../../src/forecast/limits.ts";
import { FIRES } from "../../../src/forecast/tactics.ts";
import { isOneOf } from "../../../src/rules/tables.ts";
import { chosenRank } from "../../characters/rank-list.ts";
import { setRank } from "../../characters/ranks.ts";
import { readyCharacterNamed } from "../../characters/ready.ts";
import { allOf } from "../../sync/queue.ts";
import { t } from "../../utils/i18n.ts";
import { selectedTokens } from "../../utils/lookup.ts";
import { notify, Refusal } from "../../utils/notices.ts";
import { LiveApp } from "../live-app.ts";
import type { Choices } from "./answers.ts";
import { creatureToFight, sidesAmong, sidesInCombat } from "./entrants.ts";
import { isOfParty } from "./fighters.ts";
import { anotherLike, isReady, isReranked, type Member, rankIn } from "./member.ts";
import { placeTokens } from "./place.ts";
import { Side } from "./side.ts";
import { type SideKey, SIDES } from "./sides-view.ts";

type Creature = Actor.Implementation;

/** The left of the forecast's window, where a GM chooses the party and the enemies, and places the enemies. */
export abstract class SidesApp extends LiveApp {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    actions: {
      more: LiveApp.action(SidesApp.#more),
      fewer: LiveApp.action(SidesApp.#fewer),
      takeCombat: LiveApp.action(SidesApp.#takeCombat),
      takeSelected: LiveApp.action(SidesApp.#takeSelected),
      place: LiveApp.action(SidesApp.#place),
      rankPlaced: LiveApp.action(SidesApp.#rankPlaced),
    },
  };

  #choices: Choices = { party: new Side(), foes: new Side(), fire: "spread", cover: IN_THE_OPEN, level: 1 };
  /** Whether tokens are placed hidden. */
  protected placesHidden = false;

  /** Replaced by each of the user's edits, and by nothing else. */
  protected get choices(): Choices {
    return this.#choices;
  }

  protected choose(edit: Partial<Choices>): void {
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

  #add(found: unknown, chosen: SideKey | undefined): void {
    const actor = creatureToFight(found);
    const side = chosen ?? (isOfParty(actor) ? "party" : "foes");
    this.choose({ [side]: this.#choices[side].with({ actor }) });
  }

  /** An archetype stands for the character that it suggests. */
  async #addAny(found: unknown, side: SideKey | undefined): Promise<void> {
    const isArchetype =
      found instanceof Item.implementation && found.is("feature") && found.system.kind === "archetype";
    const actor = isArchetype && (await readyCharacterNamed(found.name, this.#choices.level));
    if (actor) this.choose({ party: this.#choices.party.with({ actor }) });
    else this.#add(found, side);
  }

  async #setLevel(level: number): Promise<void> {
    const { party } = this.#choices;
    const ready = new Map<Member, Creature | undefined>();
    for (const member of party.members.filter(isReady))
      ready.set(member, await readyCharacterNamed(member.actor.name, level));
    this.choose({ level, party: party.map((member) => ({ ...member, actor: ready.get(member) ?? member.actor })) });
  }

  async #setRank(control: HTMLInputElement): Promise<void> {
    const row = this.#rowAt(control);
    if (row) this.choose({ [row.side]: this.#choices[row.side].ranked(row.key, await chosenRank(control.value)) });
  }

  /** Gives these members' tokens the ranks that they are tried at. */
  async #giveRanks(members: readonly Member[]): Promise<void> {
    const given = allOf(members.map((member) => setRank(member.actor, rankIn(member))));
    await given.finally(() => this.choose({ foes: this.#choices.foes.following }));
  }

  /** Makes these the enemies, and places those that have no token. `onPlaced` is called before they get their ranks. */
  protected async placeFoes({ placed, unplaced }: Side, onPlaced?: () => void): Promise<void> {
    const tokens = unplaced.length > 0 ? await placeTokens(unplaced, this.placesHidden) : [];
    onPlaced?.();
    this.choose({ foes: new Side([...placed, ...tokens]) });
    await this.#giveRanks(tokens.filter(isReranked));
    notify("info", t("Forecast.placed", { count: tokens.length }));
  }

  static #more(this: SidesApp, button: HTMLElement): void {
    const row = this.#rowAt(button);
    if (row) this.choose({ [row.side]: this.#choices[row.side].with(anotherLike(row.first)) });
  }

  static #fewer(this: SidesApp, button: HTMLElement): void {
    const row = this.#rowAt(button);
    if (row) this.#choices = { ...this.#choices, [row.side]: this.#choices[row.side].without(row.key) };
  }

  static #takeCombat(this: SidesApp): void {
    this.choose(sidesInCombat());
  }

  static #takeSelected(this: SidesApp): void {
    this.choose(sidesAmong(selectedTokens(), "noneSelected"));
  }

  static async #place(this: SidesApp): Promise<void> {
    if (this.#choices.foes.unplaced.length > 0) await this.placeFoes(this.#choices.foes);
  }

  static #rankPlaced(this: SidesApp): Promise<void> {
    return this.#giveRanks(this.#choices.foes.reranked);
  }

  protected override async onChange(input: HTMLInputElement): Promise<void> {
    const { name, value, checked } = input;
    const side = this.#sideAt(input);
    if (name === "fire") this.choose({ fire: this.choice("fire", FIRES) ?? "spread" });
    else if (name === "hidden") this.placesHidden = checked;
    else if (name === "level") await this.#setLevel(Number(value));
    else if (name === "rank") await this.#setRank(input);
    else if (side && name === `cover-${side}`)
      this.choose({ cover: { ...this.#choices.cover, [side]: this.choice(name, COVER_KINDS) ?? "none" } });
    else if (value) {
      input.value = "";
      await this.#addAny(await fromUuid(value), side);
    }
  }

  protected override onDrop(dropped: unknown, target: Element): Promise<void> {
    return this.#addAny(dropped, this.#sideAt(target));
  }
}
