/**
 * Every sheet is in play or in edit mode. In play, nothing that defines a creature or an item can be changed by a slip.
 */
import { ownItems } from "../../characters/built.ts";
import { t } from "../../utils/i18n.ts";
import type { Edited } from "./fields.ts";

const modes = new WeakMap<Edited, boolean>();

/**
 * A creature with no items but the manoeuvres starts in edit mode for its owner, and so does a loose item. An embedded document follows
 * its parent.
 */
export function isEditing(document: Edited): boolean {
  if (document instanceof Actor && !document.isOwner) return false;
  const { parent } = document;
  const usual =
    document instanceof Actor
      ? ownItems(document).length === 0
      : !parent || parent instanceof TokenDocument || isEditing(parent);
  if (document instanceof Actor && !modes.has(document)) modes.set(document, usual);
  return modes.get(document) ?? usual;
}

/** Draws the open sheets of a document, and of those within it, which follow its mode. */
function redraw(document: Edited): void {
  document.render();
  if (document instanceof Actor) document.items.forEach(redraw);
  if (!(document instanceof ActiveEffect)) document.effects.forEach(redraw);
}

export function setEditing(document: Edited, editing: boolean): void {
  modes.set(document, editing);
  redraw(document);
}

/** The fields that change in the course of play. The `ag-field` partial locks all others in play mode. */
const OPEN_IN_PLAY = {
  "system.quantity": true,
  "system.money": true,
  "system.ammo.loaded": true,
  "system.uses.spent": true,
};

/** With `playing`, the templates lock their fields and leave out the buttons that add and delete. */
export const modeView = (document: Edited) => ({
  editing: isEditing(document),
  playing: !isEditing(document),
  openInPlay: OPEN_IN_PLAY,
  modeHint: t(isEditing(document) ? "Sheet.toPlay" : "Sheet.toEdit"),
});
