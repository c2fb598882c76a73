import { CONDITIONS } from "../../src/rules/conditions.ts";
import { isBarredToObjects } from "../../src/rules/objects.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { changeStacks } from "../ledger/edits.ts";
import { stacksImage } from "../ledger/icons.ts";
import { conditionHint } from "../utils/describe.ts";
import { findActor } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { addRankControl } from "./rank-hud.ts";

let shown: Actor.Implementation | null = null;

const statusOf = (control: HTMLElement | null) => STATUSES.find((status) => status === control?.dataset.statusId);

/** A left click adds a stack and a right click takes one. Core would toggle, so the click stops here. */
function stepStacks(event: Event): void {
  const status = event.target instanceof Element && statusOf(event.target.closest(".effect-control"));
  const actor = shown;
  if (!status || !actor) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type !== "auxclick") attempt(() => changeStacks(actor, status, event.type === "click" ? 1 : -1));
}

export function registerHud(): void {
  Hooks.on("renderTokenHUD", (hud, element) => {
    shown = findActor(hud.object?.actor?.uuid ?? "");
    if (hud.object) addRankControl(element, hud.object.document);
    for (const type of ["click", "contextmenu", "auxclick"])
      element.addEventListener(type, stepStacks, { capture: true });
    for (const control of element.querySelectorAll<HTMLElement>(".effect-control")) {
      if (shown?.system.isObject && isBarredToObjects(control.dataset.statusId ?? "")) control.remove();
      const status = statusOf(control);
      if (status && shown) control.setAttribute("src", stacksImage(status, shown.system.stacks[status]));
      const condition = CONDITIONS.find((id) => id === control.dataset.statusId);
      if (condition) control.dataset.tooltipText = conditionHint(condition);
      // Core lights a condition only if it has that condition's own effect.
      if (condition && shown?.system.conditions.has(condition)) control.classList.add("active");
    }
  });
}
