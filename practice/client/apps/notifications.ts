import type { Data } from "../../shared/objects.ts";
import { classes, cleanHTML, h, iconButton } from "../core/dom.ts";
import { host } from "../core/globals.ts";
import { i18n } from "../core/i18n.ts";
import { escapeHTML } from "../core/utils.ts";

const MOST_SHOWN = 4;

export const noticeList = h("div", { id: "notifications", role: "status" });

function markupOf(message: string | Error, { localize, format }: Data): string {
  const text = typeof message === "string" ? message : message.message;
  if (!format) return cleanHTML(localize ? i18n.localize(text) : text);
  const escaped = Object.entries(format).map(([name, value]) => [name, escapeHTML(value)]);
  return cleanHTML(i18n.format(text, Object.fromEntries(escaped)));
}

/** A notice leaves when its animation ends: a timer would hold up the headless table's clock. */
function notify(message: string | Error, type = "info", options: Data = {}): Data {
  const text = Object.assign(h("p"), { innerHTML: markupOf(message, options) });
  const remove = () => element.remove();
  const style = classes(
    "notification",
    type,
    options.progress && "progress",
    !options.permanent && !options.progress && "passing",
  );
  const element = h(
    "div",
    { class: style, animationend: remove },
    text,
    iconButton("xmark", "Dismiss", { click: remove }),
  );
  host.log.notices.push({ type, text: text.textContent });
  noticeList.append(element);
  if (noticeList.children.length > MOST_SHOWN) noticeList.firstElementChild?.remove();
  const update = ({ pct = 0, message: next, ...more }: Data): void => {
    if (next) text.innerHTML = markupOf(next, more);
    element.style.setProperty("--pct", `${pct * 100}%`);
    if (pct >= 1) remove();
  };
  return { element, update, remove };
}

const level = (type: string) => (message: string | Error, options?: Data) => notify(message, type, options);

export const notifications = {
  notify,
  info: level("info"),
  warn: level("warning"),
  error: level("error"),
  success: level("success"),
  remove: (notice: Data): void => notice.remove(),
};
