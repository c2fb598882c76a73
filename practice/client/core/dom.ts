import type { Data } from "../../shared/objects.ts";

export type Child = Node | string | false | null | undefined;

/** An element. Children that are strings stay text, and attributes that are functions become listeners. */
export function h(tag: string, attributes: Data = {}, ...children: Child[]): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined && value !== null) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...children.filter((child) => !!child).map((child) => child as Node));
  return element;
}

export const classes = (...names: unknown[]): string => names.filter(Boolean).join(" ");

export const icon = (name: string): HTMLElement => h("i", { class: `fa-solid fa-${name}`, "aria-hidden": "true" });

export const button = (attributes: Data, ...children: Child[]): HTMLElement =>
  h("button", { type: "button", ...attributes }, ...children);

export const iconButton = (name: string, label: string, attributes: Data): HTMLElement =>
  button({ class: "icon", "aria-label": label, "data-tooltip-text": label, ...attributes }, icon(name));

export const dragAttributes = (data: Data): Data => ({
  draggable: "true",
  dragstart: (event: DragEvent) => event.dataTransfer?.setData("text/plain", JSON.stringify(data)),
});

/** Drops what Foundry's allowlist is known to drop. */
export function cleanHTML(html: string): string {
  if (!html.includes("<")) return html;
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const element of template.content.querySelectorAll("*")) {
    if (/^(svg|script|style|iframe)$|-/.test(element.localName)) element.remove();
    for (const name of element.getAttributeNames()) if (name.startsWith("on")) element.removeAttribute(name);
  }
  return template.innerHTML;
}

/** Redraws a box, and gives the focus back to the control of the same name. */
export function redraw(box: HTMLElement, ...children: Child[]): void {
  const nameOf = (element: Element) => element.getAttribute("aria-label") ?? element.textContent;
  const focused = box.contains(document.activeElement) && document.activeElement;
  box.replaceChildren(...children.filter((child) => !!child).map((child) => child as Node));
  if (focused)
    [...box.querySelectorAll<HTMLElement>("button, [tabindex]")]
      .find((control) => nameOf(control) === nameOf(focused))
      ?.focus();
}

/** Follows the pointer from a press until it is let go. */
export function trackPointer(start: PointerEvent, move: (x: number, y: number) => void, end?: () => void): void {
  const follow = (event: PointerEvent) => move(event.clientX - start.clientX, event.clientY - start.clientY);
  const release = () => {
    document.removeEventListener("pointermove", follow);
    end?.();
  };
  document.addEventListener("pointermove", follow);
  document.addEventListener("pointerup", release, { once: true });
}
