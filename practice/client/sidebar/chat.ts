import type { Data, Loose } from "../../shared/objects.ts";
import { openMenu, type MenuEntry } from "../apps/menu.ts";
import { PlainApplication } from "../apps/plain-application.ts";
import { h } from "../core/dom.ts";
import { game, ui, v14 } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { i18n } from "../core/i18n.ts";
import { escapeHTML, Semaphore } from "../core/utils.ts";
import { documentClass } from "../data/document-fields.ts";
import { Roll } from "../dice/roll.ts";
import { MODE_SETTING, MODES } from "../documents/chat-message.ts";
import { Panel } from "./panel.ts";

const MOST_SHOWN = 100;
const MODE_LABELS: Data = { public: "Public roll", gm: "Private to GM", blind: "Blind to GM", self: "Self only" };

/** The log and its popouts are light even in the dark theme. */
const LOG_CLASSES = "chat-log themed theme-light";

class ChatPopout extends PlainApplication {
  static override DEFAULT_OPTIONS: Data = { classes: ["chat-popout"], position: { width: 300 } };

  override get title(): string {
    return this.options.message.isContentVisible ? this.options.message.alias : "Private roll";
  }
  async _draw(): Promise<HTMLElement[]> {
    this.options.message.apps[this.id] = this;
    return [h("ol", { class: LOG_CLASSES }, await this.options.message.renderHTML())];
  }
  override _onClose(): void {
    delete this.options.message.apps[this.id];
  }
}

export class ChatLog extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "chat", classes: ["sidebar-tab"] };

  readonly #log = h("ol", { class: LOG_CLASSES });
  readonly #scroller = h(
    "div",
    { class: "chat-scroll", tabindex: 0, role: "log", "aria-label": "Messages" },
    this.#log,
  );
  readonly #rows = new Map<string, HTMLElement>();
  readonly #queue = new Semaphore(1);
  readonly #systemEntries: Data[] = [];

  _draw(): HTMLElement[] {
    const modes = Object.entries(MODES).filter(([value]) => value !== "ic");
    const current = game.settings.get("core", MODE_SETTING);
    const options = modes.map(([value, mode]) =>
      h("option", { value, selected: value === current }, MODE_LABELS[mode]),
    );
    const change = ({ target }: Loose) => game.settings.set("core", MODE_SETTING, target.value);
    const keydown = (event: Loose) => {
      if (event.key !== "Enter" || !event.target.value.trim()) return;
      this.processMessage(event.target.value).catch((error) => ui.notifications.error(escapeHTML(error.message)));
      event.target.value = "";
    };
    const box = h("input", {
      id: "chat-message",
      type: "text",
      "aria-label": "Chat message",
      placeholder: "Try /r 4d4",
      keydown,
    });
    return [
      this.#scroller,
      h("div", { class: "chat-form" }, box, h("select", { "aria-label": "Roll mode", change }, ...options)),
    ];
  }

  override async _onFirstRender(): Promise<void> {
    Hooks.callAll("getChatMessageContextOptions", this, this.#systemEntries);
    this.#log.addEventListener("contextmenu", (event) => this.#openMenu(event));
    this.#log.addEventListener(
      "click",
      (event) => (event.target as Element).closest(".message-menu") && this.#openMenu(event),
    );
    await Promise.all(game.messages.contents.slice(-MOST_SHOWN / 4).map((message: Loose) => this.postOne(message)));
  }

  async processMessage(text: string): Promise<Loose> {
    const ChatMessage = documentClass("ChatMessage");
    const data = { speaker: ChatMessage.getSpeaker() };
    if (!Hooks.call("chatMessage", this, v14 ? `<p>${escapeHTML(text)}</p>` : text, data)) return undefined;
    const [, command, rest = ""] = /^\/(\S+)\s*(.*)/.exec(text.trim()) ?? [];
    if (!command) return ChatMessage.create({ ...data, content: escapeHTML(text) });
    if (!["r", "roll"].includes(command)) throw new Error(`/${command} is not a valid chat message command.`);
    return Roll.create(rest, ChatMessage.getSpeakerActor(data.speaker)?.getRollData()).toMessage(data);
  }

  postOne(message: Loose): Promise<void> {
    return this.#show(message, true);
  }

  updateMessage(message: Loose): Promise<void> {
    return this.#show(message, false);
  }

  deleteMessage(id: string): Promise<void> {
    return this.#queue.add(() => this.#drop(id));
  }

  /** A message that grows does not move the log. */
  get isAtBottom(): boolean {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    return scrollHeight - scrollTop - clientHeight < 40;
  }

  scrollBottom(): void {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }

  #drop(id = ""): void {
    this.#rows.get(id)?.remove();
    this.#rows.delete(id);
  }

  /** Each change makes a fresh element. */
  #show(message: Loose, isNew: boolean): Promise<void> {
    return this.#queue.add(async () => {
      const prior = this.#rows.get(message.id);
      if (!this.rendered) return;
      if (!message.visible) return this.#drop(message.id);
      // An update posts a message that has just been revealed, but not one that is older than the log.
      if (!prior && !isNew && !game.messages.contents.slice(-MOST_SHOWN / 4).includes(message)) return;
      const row = await message.renderHTML();
      if (prior) prior.replaceWith(row);
      else this.#log.append(row);
      this.#rows.set(message.id, row);
      if (this.#rows.size > MOST_SHOWN) this.#drop(this.#rows.keys().next().value);
      if (!prior) this.scrollBottom();
    });
  }

  #openMenu(event: MouseEvent): void {
    const row = (event.target as Element).closest<HTMLElement>("[data-message-id]");
    const message = game.messages.get(row?.dataset.messageId);
    if (!message) return;
    const entries: MenuEntry[] = this.#systemEntries.flatMap((entry) => {
      const [label, test = true] = v14 ? [entry.label, entry.visible] : [entry.name, entry.condition];
      const run = (chosen: Event) => (v14 ? entry.onClick(chosen, row) : entry.callback(row));
      return (typeof test === "function" ? test(row) : test)
        ? { label: i18n.localize(label), icon: entry.icon, run }
        : [];
    });
    const popOut = () => new ChatPopout({ message }).render({ force: true });
    entries.push({ label: "Pop Out Message", icon: "fa-solid fa-up-right-from-square", run: popOut });
    if (message.isOwner) entries.push({ label: "Delete", icon: "fa-solid fa-trash", run: () => message.delete() });
    openMenu(event, entries);
  }
}
