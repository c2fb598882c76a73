import type { Data } from "../../shared/objects.ts";
import { h, iconButton } from "../core/dom.ts";
import { CONFIG } from "../core/globals.ts";

/** A control whose inner inputs have no names: the form sees one value and one change. */
abstract class FormControl extends HTMLElement {
  #built = false;

  get name(): string | null {
    return this.getAttribute("name");
  }

  protected abstract build(): HTMLElement[];

  connectedCallback(): void {
    if (this.#built) return;
    this.#built = true;
    this.replaceChildren(...this.build());
    for (const input of this.querySelectorAll("input, textarea")) {
      input.toggleAttribute("disabled", this.hasAttribute("disabled"));
      input.addEventListener("change", (event) => {
        event.stopPropagation();
        this.dispatchEvent(new Event("change", { bubbles: true }));
      });
    }
  }
}

/** Foundry's rich-text editor, as a plain box of HTML. A toggled one shows its content until it is opened. */
class ProseMirror extends FormControl {
  get value(): string {
    return this.querySelector("textarea")?.value ?? this.getAttribute("value") ?? "";
  }

  protected build(): HTMLElement[] {
    const editor = h("textarea", { "aria-label": this.getAttribute("aria-label") ?? "Text, as HTML" }, this.value);
    if (!this.hasAttribute("toggled")) return [editor];
    const content = h("div", { class: "editor-content" }, ...this.childNodes);
    const click = () => {
      [editor.hidden, content.hidden] = [content.hidden, editor.hidden];
      editor.focus();
    };
    editor.hidden = true;
    return [content, editor, iconButton("pen-to-square", "Edit", { class: "icon toggle", click })];
  }
}

class MultiCheckbox extends FormControl {
  get value(): string[] {
    return [...this.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  }

  protected build(): HTMLElement[] {
    return [...this.querySelectorAll("option")].map((option) => {
      const box = h("input", { type: "checkbox", value: option.value, checked: option.hasAttribute("selected") });
      return h("label", { class: "checkbox" }, box, option.textContent);
    });
  }
}

class EnrichedContent extends HTMLElement {
  connectedCallback(): void {
    CONFIG.TextEditor.enrichers.find(({ id }: Data) => id === this.getAttribute("enricher"))?.onRender(this);
  }
}

export function defineElements(): void {
  customElements.define("prose-mirror", ProseMirror);
  customElements.define("multi-checkbox", MultiCheckbox);
  customElements.define("multi-select", class extends MultiCheckbox {});
  customElements.define("enriched-content", EnrichedContent);
}
