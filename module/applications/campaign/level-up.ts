import { gainsAt, TOP_LEVEL } from "../../../src/rules/advancement.ts";
import { mayBuild } from "../../characters/built.ts";
import { watchGains } from "../../characters/gains.ts";
import { choicesFor, levelsOwed, levelUp, nextGains, takeBackLevel } from "../../characters/levels.ts";
import { Library } from "../../characters/library.ts";
import { catchUp, choicesForMissed, type Missed, missedBy } from "../../characters/missed.ts";
import { type Chosen, picksOf } from "../../characters/offers.ts";
import { levelOf, recordAt } from "../../characters/records.ts";
import { t } from "../../utils/i18n.ts";
import { attempt, confirm, notify } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";
import { LevelOptions } from "./level-options.ts";

/** Asks for the next level's choices and for what earlier ones still owe, and can take the last level back. */
export class LevelUp extends LiveApp {
  static override DEFAULT_OPTIONS = {
    classes: ["ag-level-up"],
    position: { width: 940, top: 24 },
    window: { title: "ARMOR_GRADE.Levels.up", icon: "fa-solid fa-angles-up" },
    actions: {
      levelUp: this.action(LevelUp.#onLevelUp),
      takeBack: this.action(LevelUp.#onTakeBack),
      catchUp: this.action<LevelUp>(function (button) {
        return this.#catchUp(button, this.#chosen);
      }),
      goWithout: this.action<LevelUp>(async function (button) {
        const question = t("Levels.goWithoutQuestion", { level: Number(button.dataset.level) });
        if (await confirm(t("Levels.goWithout"), question)) await this.#catchUp(button, null);
      }),
      show: this.action<LevelUp>(function ({ dataset }) {
        this.#show(Number(dataset.key));
      }),
    },
  };

  static override PARTS = { page: { template: templatePath("campaign/level-up"), scrollable: [".ag-options"] } };

  readonly #actor: Actor.Implementation;
  readonly #library: Library;
  readonly #options: LevelOptions;
  #chosen: Chosen = {};
  /** The level whose question the user has asked to see. */
  #asked: number | undefined;

  private constructor(actor: Actor.Implementation, library: Library) {
    super();
    this.#actor = actor;
    this.#library = library;
    this.#options = new LevelOptions(actor, library);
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

  #show(level: number | undefined): void {
    this.#asked = level;
    this.#chosen = {};
  }

  /** What is missed comes before the next level, unless its level was typed by hand and so may have been given too. */
  #shownOf(missed: readonly Missed[]): Missed | undefined {
    const actor = this.#actor;
    if (this.#asked === levelOf(actor) + 1) return undefined;
    return (
      missed.find(({ level }) => level === this.#asked) ??
      missed.find(({ level }) => recordAt(actor, level) ?? levelOf(actor) >= TOP_LEVEL)
    );
  }

  static async #onLevelUp(this: LevelUp, { dataset }: HTMLElement): Promise<void> {
    await levelUp(this.#actor, Number(dataset.level), this.#library, this.#chosen);
    await this.#afterChange();
  }

  static async #onTakeBack(this: LevelUp, { dataset }: HTMLElement): Promise<void> {
    await takeBackLevel(this.#actor, Number(dataset.level));
    await this.#afterChange();
  }

  async #catchUp({ dataset }: HTMLElement, chosen: Chosen | null): Promise<void> {
    await catchUp(this.#actor, Number(dataset.level), this.#library, chosen);
    const [next] = missedBy(this.#actor);
    this.#show(next?.level);
    if (!next && levelsOwed(this.#actor) === 0) await this.close();
  }

  /** The window stays open while the character has another level to take. */
  async #afterChange(): Promise<void> {
    const actor = this.#actor;
    notify("info", t("Levels.now", { name: actor.name, level: levelOf(actor) }));
    this.#show(undefined);
    if (levelsOwed(actor) === 0) await this.close();
  }

  #missedView(missed: Missed) {
    const { level, what } = missed;
    const actor = this.#actor;
    return {
      headline: t(`Levels.Missed.${what}`, { name: actor.name, level }),
      notes: recordAt(actor, level) ? [] : [t("Levels.typed", { level })],
      groups: this.#options.groupsOf(level, choicesForMissed(actor, missed, this.#library), this.#chosen),
      missed: { level, take: t(`Levels.Take.${what}`) },
    };
  }

  #nextView(level: number) {
    const actor = this.#actor;
    const { name } = actor;
    if (level > TOP_LEVEL) return { headline: t("Refusal.topLevel", { name, level: level - 1 }) };
    const offers = choicesFor(actor, this.#library, this.#chosen);
    const { health, proficiency, attacks } = nextGains(actor, picksOf(offers, this.#chosen));
    const notes = [
      proficiency > 0 && t("Levels.proficiency"),
      gainsAt(level, 0).attacks > 0 && t(attacks > 0 ? "Levels.attack" : "Levels.hasAttack", { name }),
      levelsOwed(actor) > 1 && t("Levels.owed", { name, count: levelsOwed(actor) }),
    ];
    return {
      headline: t("Levels.gains", { name, level, health }),
      notes: notes.filter(Boolean),
      groups: this.#options.groupsOf(level, offers, this.#chosen),
      next: level,
    };
  }

  protected override async _prepareContext() {
    const level = levelOf(this.#actor);
    const missed = missedBy(this.#actor);
    const shown = this.#shownOf(missed);
    const steps = [
      ...missed.map((each) => ({ ...each, label: t(`Levels.Step.${each.what}`, { level: each.level }) })),
      ...(level < TOP_LEVEL ? [{ level: level + 1, label: t("Levels.Step.next", { level: level + 1 }) }] : []),
    ].map((step) => ({ ...step, isShown: step.level === (shown?.level ?? level + 1) }));
    return {
      level,
      steps: missed.length > 0 && steps,
      canTakeBack: Boolean(recordAt(this.#actor, level)),
      ...(shown ? this.#missedView(shown) : this.#nextView(level + 1)),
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
