/** The bar above the hotbar, with all that a turn needs: attacks, defenses, stacks and End turn. */
import { putOut, stabilise } from "../../cards/rest.ts";
import { actingIn } from "../../combat/squads.ts";
import { answered } from "../../sync/connection.ts";
import { inQueue } from "../../sync/queue.ts";
import { modeOf } from "../../utils/clicks.ts";
import { watchWorld } from "../../utils/live.ts";
import { combatOf, requireActor } from "../../utils/lookup.ts";
import { attempt, Refusal } from "../../utils/notices.ts";
import { isRightClick } from "../../utils/right-click.ts";
import { SYSTEM_ID, templatePath } from "../../utils/system.ts";
import { AttackDialog } from "../attack-dialog.ts";
import { bindWeaponTooltips } from "../odds/tooltip.ts";
import { barAttackers, barCreatures, barView, squadOf } from "./bar-view.ts";
import { Docked } from "./docked.ts";
import { bindPaging, markArrows, turnPage } from "./paging.ts";
import { tilesKeyOf, tilesOf } from "./tiles.ts";
import { registerSwitch } from "../../utils/settings.ts";

const onCreature =
  (action: (actor: Actor.Implementation, button: HTMLElement, event: MouseEvent) => unknown) =>
  (event: MouseEvent, button: HTMLElement) =>
    attempt(() => {
      const [actor] = barCreatures();
      return actor && action(actor, button, event);
    });

const itemOn = (tile: string) => tilesOf(barCreatures()).get(tile) ?? undefined;

/** A right click opens an attack's options. */
function use(_actor: Actor.Implementation, { dataset }: HTMLElement, event: MouseEvent): unknown {
  const item = itemOn(dataset.itemId ?? "");
  if (!item) throw new Refusal("itemGone");
  const attackers = barAttackers();
  if (!isRightClick(event)) return item.use({ mode: modeOf(event), attackers });
  return (
    item.is("weapon", "consumable") &&
    item.system.action === "attack" &&
    new AttackDialog(item, attackers).render({ force: true })
  );
}

/** Clicks are queued, and each checks whose turn it is, so a double click cannot end the next creature's turn too. */
const endTurn = (actor: Actor.Implementation) =>
  inQueue("fields", [combatOf(actor) ?? null], async () => {
    const combat = combatOf(actor);
    if (!combat || !actingIn(combat).some((combatant) => combatant.actor === actor)) return;
    await answered(async () => combat.nextTurn(), { resend: false });
    // With nothing selected, a GM's bar follows the tracker.
    if (game.user.isGM && canvas.ready) canvas.tokens?.releaseAll();
  });

class ActionBar extends Docked {
  static override DEFAULT_OPTIONS = {
    id: "ag-action-bar",
    actions: {
      use: { buttons: [0, 2], handler: onCreature(use) },
      sheet: onCreature((actor) => actor.sheet?.render(true)),
      putOut: onCreature(putOut),
      stabilise: onCreature((actor, { dataset: { target = "" } }) => stabilise(requireActor(target), actor)),
      standUp: onCreature((actor) => actor.toggleStatusEffect("prone", { active: false })),
      selectSquad: onCreature((actor) =>
        squadOf(actor).forEach(({ object }) => object?.control({ releaseOthers: false })),
      ),
      endTurn: onCreature(endTurn),
      turnPage(this: ActionBar, _event: MouseEvent, { dataset }: HTMLElement) {
        turnPage(this.element, dataset.key);
      },
    },
  };

  static override PARTS = { bar: { template: templatePath("bar/actions") } };

  protected view(): object | null {
    return game.settings.get(SYSTEM_ID, "actionBar") ? barView() : null;
  }

  protected override dock(element: HTMLElement): void {
    const hotbar = document.querySelector("#ui-bottom #hotbar");
    if (hotbar) hotbar.before(element);
    else super.dock(element);
    // The bar's width follows the window, and the sidebar, which may have moved since the pointer was last here.
    window.addEventListener("resize", () => markArrows(element));
    element.addEventListener("pointerenter", () => markArrows(element));
  }

  protected override async _onRender(): Promise<void> {
    const [lead] = barCreatures();
    bindPaging(this.element, lead ? tilesKeyOf(lead) : "");
    bindWeaponTooltips(this.element, { itemOf: itemOn, attackersOf: barAttackers });
  }
}

let bar: ActionBar | undefined;

export function registerActionBar(): void {
  registerSwitch("actionBar", () => attempt(() => bar?.refresh()));
  game.keybindings.register(SYSTEM_ID, "actionBar", {
    name: "ARMOR_GRADE.Bar.key",
    editable: [{ key: "KeyB" }],
    onDown() {
      const button =
        document.querySelector<HTMLElement>("#ag-defense-prompt button") ??
        document.querySelector<HTMLElement>("#ag-action-bar [data-action=use]");
      button?.focus();
      return button !== null;
    },
  });
}

export function showActionBar(): Promise<void> {
  const shown = new ActionBar();
  bar = shown;
  const hooks = [
    "controlToken",
    "canvasReady",
    "updateUser",
    "updateWall",
    "updateCombat",
    "deleteCombat",
    "createCombatant",
    "updateCombatant",
    "deleteCombatant",
  ] as const;
  watchWorld(() => shown.refresh(), hooks);
  return shown.refresh();
}
