import type { Data } from "../../shared/objects.ts";
import { cleanHTML, h } from "../core/dom.ts";
import { i18n } from "../core/i18n.ts";

export const tooltip = h("div", { id: "tooltip", role: "tooltip", hidden: true });

function placeBeside(owner: HTMLElement): void {
  const { left, width, top, bottom } = owner.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = tooltip;
  tooltip.style.left = `${Math.max(4, Math.min(left + (width - offsetWidth) / 2, innerWidth - offsetWidth - 4))}px`;
  tooltip.style.top = `${bottom + offsetHeight + 10 > innerHeight ? top - offsetHeight - 6 : bottom + 6}px`;
}

export const tooltipManager = {
  element: null as HTMLElement | null,

  activate(owner: HTMLElement, options: Data = {}): void {
    const { dataset } = owner;
    const text = options.text ?? (options.html ? undefined : dataset.tooltipText);
    const html = options.html ?? dataset.tooltipHtml ?? (dataset.tooltip && i18n.localize(dataset.tooltip));
    if (text !== undefined || !html) tooltip.textContent = text ?? owner.getAttribute("aria-label");
    else if (typeof html === "string") tooltip.innerHTML = cleanHTML(html);
    else tooltip.replaceChildren(html);
    tooltip.className = `themed theme-dark ${options.cssClass ?? dataset.tooltipClass ?? ""}`;
    tooltip.hidden = !tooltip.textContent;
    tooltipManager.element = owner;
    placeBeside(owner);
  },

  deactivate(): void {
    tooltip.hidden = true;
    tooltipManager.element = null;
  },
};

function follow(target: Element): void {
  const owner = target.closest<HTMLElement>("[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
  if (owner && owner !== tooltipManager.element) tooltipManager.activate(owner);
  else if (!tooltipManager.element?.contains(target)) tooltipManager.deactivate();
}

export function activateTooltips(): void {
  document.addEventListener("pointerover", ({ target }) => follow(target as Element));
  document.addEventListener(
    "focusin",
    ({ target }) => (target as Element).matches(":focus-visible") && follow(target as Element),
  );
  for (const type of ["pointerdown", "focusout", "keydown"]) {
    document.addEventListener(type, () => tooltipManager.deactivate());
  }
}
