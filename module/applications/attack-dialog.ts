import { MODES } from "../../src/rules/d20.ts";
import { DAMAGE_TYPES, DELIVERIES } from "../../src/rules/damage-types.ts";
import { type Cover, COVERS, FLAMMABILITIES } from "../../src/rules/defense.ts";
import { ammunitionFor, type AttackOptions, gatherAttack } from "../attack/gather.ts";
import { costOf } from "../attack/supplies.ts";
import { useItem } from "../attack/use.ts";
import { targetedTokens } from "../canvas/selection.ts";
import type { Usable } from "../data/items/weapon.ts";
import { damageTags } from "../utils/describe.ts";
import { choicesOf, t } from "../utils/i18n.ts";
import { attempt } from "../utils/notices.ts";
import { templatePath } from "../utils/system.ts";
import { FormApp } from "./form-app.ts";
import { showOddsIn } from "./odds/dialog.ts";

/** The choices for one attack. Closing it rolls nothing and spends nothing. */
export class AttackDialog extends FormApp {
  static override DEFAULT_OPTIONS = { classes: ["ag-attack-dialog"], window: { icon: "fa-solid fa-crosshairs" } };

  static override PARTS = {
    choices: { template: templatePath("dialogs/attack") },
    targets: { template: templatePath("dialogs/attack-targets") },
    odds: { template: templatePath("odds/slot") },
    footer: { template: templatePath("dialogs/footer") },
  };

  readonly #item: Usable;
  #targetHook = 0;
  #stopOdds = () => {};

  constructor(item: Usable) {
    super();
    this.#item = item;
  }

  override get title(): string {
    return t("Attack.title", { name: this.#item.name });
  }

  protected override get key(): string {
    return `attack ${this.#item.uuid}`;
  }

  #coverOf(token: TokenDocument.Implementation): Cover {
    return (this.rendered ? this.choice(`cover-${token.id}`, COVERS) : undefined) ?? "none";
  }

  /** What the form says now. Refuses, by name, what it cannot read. */
  get choices(): AttackOptions {
    const dice = this.text("extra");
    const type = this.choice("extraType", DAMAGE_TYPES) ?? "piercing";
    return {
      mode: this.choice("mode", MODES),
      bonus: this.whole("bonus", "Attack.bonus"),
      cover: Object.fromEntries(targetedTokens().map((token) => [token.uuid, this.#coverOf(token)])),
      flammability: this.choice("flammability", FLAMMABILITIES),
      ammunition: this.text("ammunition"),
      extra: dice ? [{ dice, type, delivery: this.choice("extraDelivery", DELIVERIES) }] : [],
    };
  }

  protected override async _prepareContext() {
    const { system } = this.#item;
    return {
      tags: damageTags(gatherAttack(this.#item)),
      modes: choicesOf(MODES, "Mode"),
      covers: choicesOf(COVERS, "Cover"),
      flammabilities: choicesOf(FLAMMABILITIES, "Flammability"),
      types: choicesOf(DAMAGE_TYPES, "DamageType"),
      deliveries: choicesOf(DELIVERIES, "Delivery"),
      usualType: system.parts[0]?.type,
      loaded: system.ammunition?.id,
      ammunition: system.ammunitionChoices.map(({ id, name, system: { quantity } }) => ({
        id,
        label: t("Attack.rounds", { name, quantity }),
      })),
      targets: targetedTokens().map((token) => ({ id: token.id, name: token.name, cover: this.#coverOf(token) })),
      submit: { label: t("Attack.submit"), icon: "fa-solid fa-dice-d20" },
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    this.#stopOdds = showOddsIn(this, this.#item);
    this.#targetHook = Hooks.on("targetToken", (user) => {
      if (user === game.user) attempt(() => this.render({ parts: ["targets"] }));
    });
  }

  protected override _onClose(): void {
    this.#stopOdds();
    Hooks.off("targetToken", this.#targetHook);
  }

  protected async accept(): Promise<void> {
    const { choices } = this;
    gatherAttack(this.#item, choices);
    costOf(this.#item, ammunitionFor(this.#item, choices));
    await Promise.all([this.close(), useItem(this.#item, choices)]);
  }
}
