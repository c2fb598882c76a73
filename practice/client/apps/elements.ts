import type { Data } from "../../shared/objects.ts";
import { h, iconButton } from "../core/dom.ts";
import { CONFIG } from "../core/globals.ts";

/** Foundry's toggled rich-text editor, as a plain box of HTML. Saving tells of a change, and then closes it. */
class ProseMirror extends HTMLElement {
  #built = false;

  get name(): string | null {
    return this.getAttribute("name");
  }
  get value(): string {
    return this.querySelector("textarea")?.value ?? this.getAttribute("value") ?? "";
  }

  connectedCallback(): void {
    if (this.#built) return;
    this.#built = true;
    const content = h("div", { class: "editor-content" }, ...this.childNodes);
    const change = (event: Event) => event.stopPropagation();
    const label = this.getAttribute("aria-label") ?? "Text, as HTML";
    const editor = h("textarea", { "aria-label": label, change }, this.value) as HTMLTextAreaElement;
    const show = (open: boolean) => {
      this.toggleAttribute("open", open);
      this.replaceChildren(
        ...(open ? [editor, h("button", { type: "button", click: save }, "Save")] : [content, toggle]),
      );
    };
    const save = () => {
      if (editor.value !== (this.getAttribute("value") ?? "")) {
        this.setAttribute("value", editor.value);
        this.dispatchEvent(new Event("change", { bubbles: true }));
      }
      show(false);
    };
    const click = () => (show(true), editor.focus());
    const toggle = iconButton("pen-to-square", "Edit", { class: "icon toggle", click });
    show(false);
  }
}

class EnrichedContent extends HTMLElement {
  connectedCallback(): void {
    CONFIG.TextEditor.enrichers.find(({ id }: Data) => id === this.getAttribute("enricher"))?.onRender(this);
  }
}

export function defineElements(): void {
  customElements.define("prose-mirror", ProseMirror);
  customElements.define("enriched-content", EnrichedContent);
}
