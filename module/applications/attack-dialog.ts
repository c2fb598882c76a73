import { MODES } from "../../src/rules/d20.ts";
import { DAMAGE_TYPES, DELIVERIES } from "../../src/rules/damage-types.ts";
import { type Cover, COVERS, FLAMMABILITIES } from "../../src/rules/defense.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { foreseenTargets, launchOf } from "../attack/caught.ts";
import { doubtsAboutClick } from "../attack/doubts.ts";
import { ammunitionFor, type AttackOptions, gatherAttack } from "../attack/gather.ts";
import { costOf } from "../attack/supplies.ts";
import type { Target } from "../attack/targets.ts";
import { useItem } from "../attack/use.ts";
import { selectedWith } from "../attack/wielders.ts";
import { canAim } from "../canvas/aim.ts";
import { knownName } from "../canvas/names.ts";
import { targetedTokens } from "../canvas/selection.ts";
import type { Usable } from "../data/items/weapon.ts";
import { damageTags, obstacleLines, reasonLines } from "../utils/describe.ts";
import { choicesOf, t } from "../utils/i18n.ts";
import { watchWorld } from "../utils/live.ts";
import { Refusal } from "../utils/notices.ts";
import { templatePath } from "../utils/system.ts";
import { FormApp } from "./form-app.ts";
import { showOddsIn } from "./odds/dialog.ts";
import { estimateOf } from "./odds/estimate.ts";
import { coverName } from "../utils/describe-cover.ts";

/** The choice that leaves a target the cover that was found on the map. Any other choice replaces that cover. */
const FOUND = "found";

const usualCoverOf = ({ cover, behind }: CardTarget) => (behind ? FOUND : cover);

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
  /** What each target's list of covers showed by itself, by token UUID, when the list was last drawn. */
  #usualCover = new Map<string, Cover | typeof FOUND>();
  #listed = "";
  #stops: (() => void)[] = [];

  readonly #attackers?: readonly Target[];

  /** With no `attackers`, the selected members of the wielder's squad attack together. */
  constructor(item: Usable, attackers?: readonly Target[]) {
    super();
    this.#attackers = attackers;
    this.#item = item;
  }

  override get title(): string {
    return t("Attack.title", { name: this.#item.name });
  }

  protected override get key(): string {
    return `attack ${this.#item.uuid}`;
  }

  /** The cover that the user has changed, by token UUID. */
  get #namedCover(): Record<string, Cover> {
    const named = [...this.#usualCover].map(([uuid, usual]) => [
      uuid,
      this.choice(`cover-${uuid.split(".").at(-1)}`, COVERS),
      usual,
    ]);
    return Object.fromEntries(named.filter(([, cover, usual]) => cover && cover !== usual));
  }

  /** Empty if the attack would be refused, as a blast behind a wall is. The odds panel then shows the reason. */
  get #targets(): CardTarget[] {
    try {
      return foreseenTargets(this.#item, {});
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  }

  #targetsView() {
    const named = this.rendered ? this.#namedCover : {};
    const targets = this.#targets;
    this.#listed = JSON.stringify(targets);
    this.#usualCover = new Map(targets.map((target) => [target.token ?? "", usualCoverOf(target)]));
    return targets.map((target) => ({
      id: target.token?.split(".").at(-1),
      name: knownName(target),
      cover: named[target.token ?? ""] ?? usualCoverOf(target),
      covers: !target.isObject && [
        ...(target.behind ? [{ id: FOUND, label: coverName(target.behind) }] : []),
        ...COVERS.map((id) => ({ id, label: t(`Cover.${id}`) })),
      ],
      reasons: [...reasonLines((estimateOf(target) ?? target).reasons), ...obstacleLines(target)],
    }));
  }

  /** The form's current values. Throws a Refusal that names any field that cannot be read. */
  get choices(): AttackOptions {
    const dice = this.text("extra");
    const type = this.choice("extraType", DAMAGE_TYPES) ?? "piercing";
    return {
      attackers: this.#attackers ?? selectedWith(this.#item),
      mode: this.choice("mode", MODES),
      bonus: this.whole("bonus", "Attack.bonus"),
      cover: this.#namedCover,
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
      flammabilities: choicesOf(FLAMMABILITIES, "Flammability"),
      types: choicesOf(DAMAGE_TYPES, "DamageType"),
      deliveries: choicesOf(DELIVERIES, "Delivery"),
      usualType: system.parts[0]?.type,
      loaded: system.ammunition?.id,
      ammunition: system.ammunitionChoices.map(({ id, name, system: { quantity } }) => ({
        id,
        label: t("Sheet.rounds", { name, quantity }),
      })),
      targets: this.#targetsView(),
      own: reasonLines(system.attack().roll?.reasons),
      aims: system.area !== null && targetedTokens().length === 0 && canAim(system.area, launchOf(this.#item).user),
      submit: { label: t("Attack.submit"), icon: "fa-solid fa-dice-d20" },
    };
  }

  protected override async _onFirstRender(): Promise<void> {
    const relist = () => JSON.stringify(this.#targets) !== this.#listed && this.render({ parts: ["targets"] });
    this.#stops = [showOddsIn(this, this.#item), watchWorld(relist, ["updateWall"])];
  }

  protected override _onClose(): void {
    for (const stop of this.#stops) stop();
  }

  protected async accept(): Promise<void> {
    const { choices } = this;
    gatherAttack(this.#item, choices);
    if (!choices.attackers) costOf(this.#item, ammunitionFor(this.#item, choices));
    doubtsAboutClick(this.#item, choices);
    await Promise.all([this.close(), useItem(this.#item, choices)]);
  }
}
