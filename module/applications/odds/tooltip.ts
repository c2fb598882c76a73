import type { Target } from "../../attack/targets.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { Latest, watchWorld } from "../../utils/live.ts";
import { attempt } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { renderManoeuvre } from "./manoeuvre.ts";
import { renderOdds } from "./panel.ts";

/** Foundry's tooltips are dark in either theme. */
const CLASSES = `${SYSTEM_ID} ag-odds-tooltip themed theme-dark`;

const latest = new Latest();
/** Stops refreshing the tooltip that was last shown. */
let stopWatching: (() => void) | undefined;
/** The buttons that already have listeners. A partial render keeps the buttons of the other parts. */
const bound = new WeakSet<HTMLElement>();

/** What a button would use, by its item's id, and who would attack together. */
interface Holder {
  itemOf(id: string): Item.Implementation | undefined;
  attackersOf(item: Usable): readonly Target[] | undefined;
}

async function show(button: HTMLElement, holder: Holder): Promise<void> {
  const item = holder.itemOf(button.closest<HTMLElement>("[data-item-id]")?.dataset.itemId ?? "");
  if (!item?.is("weapon", "consumable")) return;
  const isWanted = latest.begin();
  const html = await (item.system.action === "attack"
    ? renderOdds(item, () => ({ attackers: holder.attackersOf(item) }), isWanted, item.name)
    : renderManoeuvre(item));
  if (!html || !isWanted() || !button.isConnected) return;
  game.tooltip.activate(button, { html, cssClass: CLASSES });
  // A token can be moved with the keys while the pointer rests here.
  stopWatching?.();
  stopWatching = watchWorld(() =>
    button.isConnected && game.tooltip.element === button ? show(button, holder) : stopWatching?.(),
  );
}

function hide(button: HTMLElement): void {
  latest.end();
  if (game.tooltip.element === button) game.tooltip.deactivate();
}

/** Gives each button of a weapon or a manoeuvre its odds against the current targets, worked out on hover or focus. */
export function bindWeaponTooltips(root: HTMLElement, holder: Holder): void {
  for (const button of root.querySelectorAll<HTMLElement>("[data-weapon-tooltip], [data-manoeuvre-tooltip]")) {
    if (bound.has(button)) continue;
    bound.add(button);
    const open = () => attempt(() => show(button, holder));
    button.addEventListener("pointerenter", open);
    button.addEventListener("focus", () => button.matches(":focus-visible") && open());
    for (const type of ["pointerleave", "blur", "click"]) button.addEventListener(type, () => hide(button));
  }
}
