import type { Data } from "../../shared/objects.ts";
import { classes, h, iconButton, trackPointer } from "../core/dom.ts";
import type { ApplicationV2 } from "./application.ts";

let topmost = 100;

export function raise(element: HTMLElement): void {
  element.style.zIndex = String(++topmost);
}

/** Centres a window that has no place yet, and keeps it on the screen. */
export function placeWindow(element: HTMLElement, position: Data): void {
  for (const side of ["width", "height"] as const) {
    element.style[side] = typeof position[side] === "number" ? `${position[side]}px` : "";
  }
  element.style.maxHeight = "";
  const [spareX, spareY] = [innerWidth - element.offsetWidth, innerHeight - element.offsetHeight];
  position.left = Math.max(0, Math.min(position.left ?? spareX / 2, spareX));
  position.top = Math.max(0, Math.min(position.top ?? spareY / 2, spareY));
  Object.assign(element.style, { left: `${position.left}px`, top: `${position.top}px` });
  element.style.maxHeight = `calc(100vh - ${position.top}px)`;
}

export function buildFrame(app: ApplicationV2, element: HTMLElement): void {
  const { icon, resizable, contentTag, contentClasses } = app.options.window;
  const dragging = (x: string, y: string, from: () => number[]) => (event: PointerEvent) => {
    if ((event.target as Element).closest("button")) return;
    const [startX = 0, startY = 0] = from();
    trackPointer(event, (dx, dy) => app.setPosition({ [x]: startX + dx, [y]: startY + dy }));
  };
  const title = h("h1", { class: "window-title", id: `${app.id}-window-title` });
  const header = h(
    "header",
    { class: "window-header", pointerdown: dragging("left", "top", () => [app.position.left, app.position.top]) },
    icon && h("i", { class: `window-icon ${icon}`, "aria-hidden": "true" }),
    title,
    iconButton("xmark", "Close Window", { class: "header-control icon", "data-action": "close" }),
  );
  header.addEventListener("dblclick", () => void (element.matches(".minimized") ? app.maximize() : app.minimize()));
  const content = h(contentTag, { class: classes("window-content", ...contentClasses) });
  const resize = dragging("width", "height", () => [element.offsetWidth, element.offsetHeight]);
  element.classList.add("application");
  element.setAttribute("aria-labelledby", title.id);
  if (element.localName === "div") element.setAttribute("role", "dialog");
  element.append(
    header,
    content,
    ...(resizable ? [h("div", { class: "window-resize-handle", pointerdown: resize })] : []),
  );
  element.addEventListener("pointerdown", () => raise(element));
  element.addEventListener("keydown", (event) => event.key === "Escape" && void app.close());
  Object.assign(app.window, { header, title, content });
}
