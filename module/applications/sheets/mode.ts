/** Every sheet is in play or in edit mode. In play, nothing that defines a creature or an item can be changed by a slip. */
import { t } from "../../utils/i18n.ts";
import type { Edited } from "./fields.ts";

const modes = new WeakMap<Edited, boolean>();

/** A creature with nothing on it is still being made, and so is a loose item. What another holds starts as its holder is. */
export function isEditing(document: Edited): boolean {
  const { parent } = document;
  const usual =
    document instanceof Actor
      ? document.items.size === 0
      : !parent || parent instanceof TokenDocument || isEditing(parent);
  if (document instanceof Actor && !modes.has(document)) modes.set(document, usual);
  return modes.get(document) ?? usual;
}

export const switchMode = (document: Edited) => void modes.set(document, !isEditing(document));

export const modeView = (document: Edited) => ({
  editing: isEditing(document),
  modeHint: t(isEditing(document) ? "Sheet.toPlay" : "Sheet.toEdit"),
});

const EDITS = [
  "remove",
  "addItem",
  "addEffect",
  "addPart",
  "removePart",
  "addChange",
  "removeChange",
  "newSuit",
  "removeGrant",
];

/** What changes in the course of play. */
const PLAYED = ["health", "system.quantity", "system.money", "system.ammo.loaded", "system.uses.spent"];

/** Takes away the buttons that add and delete, and locks the fields. Notes can still be written. */
export function lockForPlay(sheet: HTMLElement): void {
  for (const button of sheet.querySelectorAll<HTMLElement>(".window-content [data-action]")) {
    if (EDITS.includes(button.dataset.action ?? "")) button.remove();
    else if (button.dataset.action === "pickImage") button.toggleAttribute("disabled", true);
  }
  for (const control of sheet.querySelectorAll<HTMLInputElement>(":is(input, select)[name]")) {
    if (!PLAYED.includes(control.name))
      control.toggleAttribute(control.type === "text" ? "readonly" : "disabled", true);
  }
}
