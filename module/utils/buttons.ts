import type { Key } from "../../src/schema/language.ts";
import { tameClicks } from "./clicks.ts";
import { t } from "./i18n.ts";
import { attempt } from "./notices.ts";

interface Button {
  label: Key;
  icon: string;
  run: () => unknown;
  gmOnly?: boolean;
}

export function iconButton({ label, icon, run }: Button): HTMLButtonElement {
  const button = document.createElement("button");
  const glyph = document.createElement("i");
  glyph.className = icon;
  glyph.setAttribute("aria-hidden", "true");
  button.type = "button";
  button.setAttribute("aria-label", t(label));
  button.dataset.tooltipText = t(label);
  button.append(glyph);
  tameClicks(button);
  button.addEventListener("click", () => attempt(run));
  return button;
}

export function addDirectoryButton(hook: "renderActorDirectory" | "renderItemDirectory", button: Button): void {
  Hooks.on(hook, (_directory: unknown, element: HTMLElement) => {
    // A render of only the list keeps the header, and the button in it.
    if ((button.gmOnly && !game.user.isGM) || element.querySelector(`[data-ag-button="${button.label}"]`)) return;
    const control = iconButton(button);
    control.dataset.agButton = button.label;
    control.append(t(button.label));
    const row = element.querySelector(".ag-directory-buttons") ?? document.createElement("div");
    row.className = "ag-directory-buttons";
    row.append(control);
    element.querySelector(".header-actions")?.append(row);
  });
}
