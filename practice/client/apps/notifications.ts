import type { Data } from "../../shared/objects.ts";
import { classes, cleanHTML, h, iconButton } from "../core/dom.ts";
import { host } from "../core/globals.ts";

const MOST_SHOWN = 4;

export const noticeList = h("div", { id: "notifications", role: "status" });

/** A notice leaves when its animation ends: a timer would hold up the headless table's clock. */
function notify(type: string, message: string | Error, { permanent = false, progress = false } = {}) {
  const text = Object.assign(h("p"), { innerHTML: cleanHTML(typeof message === "string" ? message : message.message) });
  const remove = () => element.remove();
  const element = h(
    "div",
    { class: classes("notification", type, !permanent && !progress && "passing"), animationend: remove },
    text,
    iconButton("xmark", "Dismiss", { click: remove }),
  );
  host.log.notices.push({ type, text: text.textContent });
  noticeList.append(element);
  if (noticeList.children.length > MOST_SHOWN) noticeList.firstElementChild?.remove();
  const bar = progress ? h("progress", { max: 1, value: 0 }) : null;
  if (bar) text.after(bar);
  /** A progress notice leaves once it is complete. */
  const update = ({ pct, message: next }: Data) => {
    bar?.setAttribute("value", pct);
    if (next) host.log.notices.push({ type, text: (text.textContent = next) });
    if (pct === 1) element.classList.add("passing");
  };
  return { update, remove };
}

const level = (type: string) => (message: string | Error, options?: Data) => notify(type, message, options);

export const notifications = { info: level("info"), warn: level("warning"), error: level("error") };
