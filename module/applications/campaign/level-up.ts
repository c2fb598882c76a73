import { gainsAt, TOP_LEVEL } from "../../../src/rules/advancement.ts";
import { signed } from "../../../src/schema/language.ts";
import { mayBuild } from "../../characters/built.ts";
import { watchGains } from "../../characters/gains.ts";
import { choicesFor, levelsOwed, levelUp, takeBackLevel } from "../../characters/levels.ts";
import { Library } from "../../characters/library.ts";
import type { Chosen } from "../../characters/offers.ts";
import { levelOf, recordAt } from "../../characters/records.ts";
import { t } from "../../utils/i18n.ts";
import { attempt, notify } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";
import { summaryOf } from "./worth.ts";

/** Asks for the next level's choices, and can take the last level back. */
export class LevelUp extends LiveApp {
  static override DEFAULT_OPTIONS = {
    classes: ["ag-level-up"],
    position: { width: 440 },
    window: { title: "ARMOR_GRADE.Levels.up", icon: "fa-solid fa-angles-up" },
    actions: { levelUp: this.action(LevelUp.#onLevelUp), takeBack: this.action(LevelUp.#onTakeBack) },
  };

  static override PARTS = { page: { template: templatePath("campaign/level-up"), scrollable: [".ag-options"] } };

  readonly #actor: Actor.Implementation;
  readonly #library: Library;
  #chosen: Chosen = {};

  private constructor(actor: Actor.Implementation, library: Library) {
    super();
    this.#actor = actor;
    this.#library = library;
  }

  static async open(actor: Actor.Implementation): Promise<void> {
    await new LevelUp(actor, await Library.open()).render({ force: true });
  }

  protected override get key(): string {
    return `level ${this.#actor.uuid}`;
  }

  protected override get subject(): Actor.Implementation {
    return this.#actor;
  }

  protected override onChange({ name, value }: HTMLInputElement): void {
    this.#chosen = { ...this.#chosen, [name]: value };
  }

  static async #onLevelUp(this: LevelUp, { dataset }: HTMLElement): Promise<void> {
    await levelUp(this.#actor, Number(dataset.level), this.#library, this.#chosen);
    await this.#afterChange();
  }

  static async #onTakeBack(this: LevelUp, { dataset }: HTMLElement): Promise<void> {
    await takeBackLevel(this.#actor, Number(dataset.level));
    await this.#afterChange();
  }

  /** The window stays open while the character has another level to take. */
  async #afterChange(): Promise<void> {
    const actor = this.#actor;
    notify("info", t("Levels.now", { name: actor.name, level: levelOf(actor) }));
    this.#chosen = {};
    if (levelsOwed(actor) === 0) await this.close();
  }

  protected override async _prepareContext() {
    const actor = this.#actor;
    const { talent, ability } = this.#chosen;
    const level = levelOf(actor);
    const stored = actor._source.system.abilities;
    const { talents, abilities } = choicesFor(actor, this.#library);
    return {
      name: actor.name,
      level,
      owed: levelsOwed(actor) > 1 && levelsOwed(actor),
      next: level < TOP_LEVEL && level + 1,
      gains: gainsAt(level + 1, stored.con + Number(ability === "con")),
      talents: talents.map((each) => ({
        uuid: each.uuid,
        name: each.name,
        text: summaryOf(each),
        chosen: each.uuid === talent,
      })),
      abilities: abilities.map((id) => ({
        id,
        name: t(`Ability.${id}`),
        value: signed(stored[id] + 1),
        chosen: id === ability,
      })),
      canTakeBack: Boolean(recordAt(actor, level)),
    };
  }
}

const awaitsChoice = (actor: Actor.Implementation) => !mayBuild(actor) && levelsOwed(actor) > 0;

/** When a GM gives a level that needs a choice, this window opens for the character's player. */
export function watchLevels(): void {
  watchGains();
  if (game.user.isGM) return;
  Hooks.on("updateActor", (actor, changed) => {
    const isGiven = foundry.utils.hasProperty(changed, "flags.armor-grade.earnedLevel");
    if (isGiven && actor.isOwner && awaitsChoice(actor)) attempt(() => LevelUp.open(actor));
  });
}
