import { cleanHTML, h } from "../core/dom.ts";
import { i18n } from "../core/i18n.ts";

export const tooltip = h("div", { id: "tooltip", role: "tooltip", class: "themed theme-dark", hidden: true });

function follow({ target }: Event): void {
  const owner = (target as Element).closest?.<HTMLElement>("[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
  tooltip.hidden = true;
  if (!owner) return;
  const { tooltipText, tooltipHtml, tooltip: key, tooltipClass = "" } = owner.dataset;
  if (tooltipText !== undefined) tooltip.textContent = tooltipText;
  else if (tooltipHtml ?? key) tooltip.innerHTML = cleanHTML(tooltipHtml ?? i18n.localize(key ?? ""));
  else tooltip.textContent = owner.getAttribute("aria-label");
  tooltip.className = `themed theme-dark ${tooltipClass}`;
  tooltip.hidden = !tooltip.textContent;
  const { left, width, top, bottom } = owner.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = tooltip;
  tooltip.style.left = `${Math.max(4, Math.min(left + (width - offsetWidth) / 2, innerWidth - offsetWidth - 4))}px`;
  tooltip.style.top = `${bottom + offsetHeight + 10 > innerHeight ? top - offsetHeight - 6 : bottom + 6}px`;
}

export function activateTooltips(): void {
  document.addEventListener("pointerover", follow);
  document.addEventListener("focusin", (event) => (event.target as Element).matches(":focus-visible") && follow(event));
  for (const type of ["pointerdown", "focusout", "keydown"])
    document.addEventListener(type, () => (tooltip.hidden = true));
}
