import type { Data, Loose } from "../../shared/objects.ts";
import type { Write } from "../../shared/protocol.ts";
import { instances } from "../apps/application.ts";
import { noticeList } from "../apps/notifications.ts";
import { activateLinks } from "../apps/text-editor.ts";
import { activateTooltips, tooltip } from "../apps/tooltip.ts";
import { board } from "../canvas/board.ts";
import { button, h, icon } from "../core/dom.ts";
import { game, host, ui } from "../core/globals.ts";
import { strict } from "../core/strict.ts";
import { afterWrite } from "../documents/responses.ts";
import { ChatLog } from "./chat.ts";
import { ActorDirectory, Compendium, CompendiumDirectory, ItemDirectory, Settings } from "./directories.ts";
import { Hotbar } from "./hotbar.ts";
import { CombatTracker } from "./tracker.ts";

const TABS = [
  ["chat", "Chat", "comments", ChatLog],
  ["combat", "Combat", "hourglass-half", CombatTracker],
  ["actors", "Actors", "user", ActorDirectory],
  ["items", "Items", "suitcase", ItemDirectory],
  ["compendium", "Packs", "book-atlas", CompendiumDirectory],
  ["settings", "Settings", "gears", Settings],
] as const;

function changeTab(chosen: string): void {
  for (const [id] of TABS) {
    document.getElementById(id)?.classList.toggle("active", id === chosen);
    document.querySelector(`#sidebar-tabs [data-tab="${id}"]`)?.setAttribute("aria-pressed", String(id === chosen));
  }
  ui.chat.scrollBottom();
}

function sidebar(): HTMLElement {
  const tabs = TABS.map(([id, label, glyph]) =>
    button({ class: "icon", "data-tab": id, click: () => changeTab(id) }, icon(glyph), h("span", {}, label)),
  );
  const nav = h("div", { id: "sidebar-tabs", role: "group", "aria-label": "Sidebar tabs" }, ...tabs);
  return h("section", { id: "sidebar", "aria-label": "Sidebar" }, nav, ...TABS.map(([id]) => h("div", { id })));
}

function follow(documents: Loose[], { action, documentName, parentUuid, pack, data, options }: Write): void {
  if (options.render === false) return;
  if (pack) return void instances.get(Compendium.idOf(pack))?.render();
  if (documentName === "ChatMessage") {
    for (const message of documents) {
      if (action === "delete") ui.chat.deleteMessage(message.id);
      else ui.chat[action === "create" ? "postOne" : "updateMessage"](message);
    }
    return;
  }
  const listed = action !== "update" || data.some((change: Data) => change.name || change.img || change.ownership);
  if (!parentUuid && listed) ({ Actor: ui.actors, Item: ui.items })[documentName]?.render();
  if (["User", "Macro"].includes(documentName)) ui.hotbar.render();
  const tracked =
    ["Combat", "Combatant", "Token"].includes(documentName) || (game.combat && documentName === "ActiveEffect");
  if (tracked) ui.combat.render();
}

/** Lays out the page, and draws the sidebar and the hotbar unless the host has no use for them. */
export async function drawInterface(): Promise<void> {
  for (const [id, , , Tab] of TABS) ui[id] = new Tab();
  Object.assign(ui, { hotbar: new Hotbar(), sidebar: strict("ui.sidebar", { changeTab }) });
  const furniture = host.ui ? [board, h("div", { id: "ui-bottom" }, h("div", { id: "hotbar" })), sidebar()] : [];
  document.body.append(h("div", { id: "interface" }, h("div", { id: "windows" }), ...furniture, noticeList, tooltip));
  activateLinks();
  activateTooltips();
  afterWrite(follow);
  await Promise.all([...TABS.map(([id]) => id), "hotbar"].map((id) => ui[id].render({ force: true })));
  changeTab("chat");
}
