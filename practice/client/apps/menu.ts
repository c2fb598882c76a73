import { button, h } from "../core/dom.ts";

export interface MenuEntry {
  label: string;
  /** Font Awesome classes, or an `<i>` element's markup. */
  icon?: string;
  run(event: Event): unknown;
}

const closeMenu = (): void => document.getElementById("context-menu")?.remove();

export function openMenu(event: MouseEvent, entries: MenuEntry[]): void {
  event.preventDefault();
  closeMenu();
  if (!entries.length) return;
  const opener = event.target as HTMLElement;
  const items = entries.map((entry) => {
    const glyph = h("i", { class: /class="([^"]*)"/.exec(entry.icon ?? "")?.[1] ?? entry.icon, "aria-hidden": "true" });
    const click = (chosen: Event) => (closeMenu(), entry.run(chosen));
    return button({ class: "context-item", role: "menuitem", click }, glyph, entry.label);
  });
  const keydown = ({ key, target }: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) items.at((items.indexOf(target as HTMLElement) + step) % items.length)?.focus();
    if (key === "Escape") opener.focus();
    if (key === "Escape" || key === "Tab") closeMenu();
  };
  const menu = h("div", { id: "context-menu", role: "menu", keydown }, ...items);
  (document.getElementById("windows") ?? document.body).append(menu);
  const { left, bottom } = opener.getBoundingClientRect();
  menu.style.left = `${Math.min(event.clientX || left, innerWidth - menu.offsetWidth - 4)}px`;
  menu.style.top = `${Math.min(event.clientY || bottom, innerHeight - menu.offsetHeight - 4)}px`;
  items[0]?.focus();
}

document.addEventListener("pointerdown", ({ target }) => (target as Element).closest("#context-menu") ?? closeMenu());
