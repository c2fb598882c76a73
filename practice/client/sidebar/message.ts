import type { Data, Loose } from "../../shared/objects.ts";
import { TextEditor } from "../apps/text-editor.ts";
import { classes, cleanHTML, h, iconButton } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";

async function contentOf(message: Loose): Promise<string> {
  const isPrivate = !message.isContentVisible;
  // Rolls are drawn only where the content has no markup of its own, or may not be seen.
  if (!message.isRoll || (!isPrivate && /<\w/.test(message.content))) {
    return message.content && TextEditor.enrichHTML(cleanHTML(message.content));
  }
  return (await Promise.all(message.rolls.map((roll: Loose) => roll.render({ isPrivate })))).join("");
}

/** Core's frame around a message. */
export async function renderMessage(message: Loose, options: Data): Promise<HTMLElement> {
  if (typeof message.system.renderHTML === "function") {
    const own = await message.system.renderHTML(options);
    Hooks.callAll("renderChatMessageHTML", message, own);
    return own;
  }
  const shown: boolean = message.isContentVisible;
  const alias = shown ? message.alias : message.author?.name;
  const whisperTo = message.whisper.map((id: string) => game.users.get(id)?.name).join(", ");
  const flavor = h("span", { class: "flavor-text" }, !shown && `${alias} privately rolled some dice`);
  if (shown && message.flavor) flavor.innerHTML = cleanHTML(message.flavor);
  const header = h(
    "header",
    { class: "message-header flexrow" },
    h("span", { class: "message-sender" }, alias),
    h("span", { class: "message-metadata" }, iconButton("ellipsis", "Message options", { class: "icon message-menu" })),
    shown && whisperTo && h("span", { class: "whisper-to" }, `To: ${whisperTo}`),
    flavor.textContent && flavor,
  );
  const content = Object.assign(h("div", { class: "message-content" }), { innerHTML: await contentOf(message) });
  const style = classes("chat-message message flexcol", whisperTo && "whisper", message.blind && "blind");
  const element = h("li", { class: style, "data-message-id": message.id }, header, content);
  Hooks.callAll("renderChatMessageHTML", message, element, { message: message.toObject(), alias, whisperTo });
  return element;
}
