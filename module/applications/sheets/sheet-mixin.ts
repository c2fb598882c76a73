/** How every sheet takes edits, and keeps the user's place while it is drawn again. */
import { dragDataOf } from "../drops.ts";
import { inQueue } from "../../sync/queue.ts";
import { claimKeyboard, keyOf, tameClicks } from "../../utils/clicks.ts";
import { findDocument } from "../../utils/lookup.ts";
import { attempt } from "../../utils/notices.ts";
import { delay, SYSTEM_ID } from "../../utils/system.ts";
import { fittedAt, rowOf } from "./actions.ts";
import { change, type Edited, type Input } from "./fields.ts";
import { isEditing, modeView, setEditing } from "./mode.ts";

type Core = foundry.applications.api.DocumentSheetV2<Edited>;

const CONTROLS = "button, input, select, summary, [tabindex]";

/** The longest that a render waits for a pressed button to be released. */
const PRESS_MS = 500;

const textInput = (element: Element | null) =>
  element?.matches("input[type=text]") ? (element as HTMLInputElement) : null;

/** Gives the focus to the control that replaced this one, or else to the active tab. */
function refocus(content: HTMLElement, lost: Element): void {
  const controls = [...content.querySelectorAll<HTMLElement>(CONTROLS)];
  const next = controls.find((control) => keyOf(control) === keyOf(lost) && !control.closest(".tab:not(.active)"));
  next?.focus({ preventScroll: true });
  // A control that is no longer shown, such as a status that has ended, does not take the focus.
  if (next === content.ownerDocument.activeElement) textInput(next)?.select();
  else (content.querySelector<HTMLElement>(".tabs .active") ?? controls[0])?.focus({ preventScroll: true });
}

/**
 * `save` stores one changed control. The result is typed as its base, since the compiler cannot follow Foundry's
 * Handlebars mixin over a document sheet.
 */
export function SheetMixin<Base, Subject extends Edited>(
  Base: Base,
  save: (document: Subject, input: Input) => Promise<unknown>,
): Base {
  const { DocumentSheetV2, HandlebarsApplicationMixin } = foundry.applications.api;
  const Parent: typeof DocumentSheetV2 = HandlebarsApplicationMixin(Base as typeof DocumentSheetV2);

  class GameSheet extends Parent<Edited> {
    static override DEFAULT_OPTIONS: object = {
      classes: [SYSTEM_ID, "ag-sheet"],
      window: { resizable: true },
      form: { submitOnChange: true, handler: GameSheet.#onSubmit },
      actions: { mode: GameSheet.#onMode },
    };

    /** A part was not replaced, because it holds text that is not saved yet. */
    #stale = false;

    /**
     * Settles when the pressed button is released. A render before then would replace the button and lose its click.
     */
    #released: Promise<unknown> | undefined;

    /** Saves only the control that changed, so that a sheet never carries old values over newer ones. */
    static async #onSubmit(this: GameSheet, { type, target }: Event): Promise<void> {
      const input = target as Input;
      if (type !== "change" || !input.getAttribute("name") || !this.isEditable) return;
      const text = textInput(input);
      if (text) text.defaultValue = text.value;
      // A refusal, or a value that was already stored, changes no document, and so would redraw nothing.
      attempt(() =>
        inQueue("fields", [this.document], () => save(this.document as Subject, input)).finally(() => this.#redraw()),
      );
    }

    static #onMode(this: GameSheet): void {
      setEditing(this.document, !isEditing(this.document));
    }

    protected override async _prepareContext(...given: Parameters<Core["_prepareContext"]>) {
      return { ...(await super._prepareContext(...given)), ...modeView(this.document) };
    }

    /** During `change` and `focusout` the focus is between two controls, and a render would drop it. */
    async #redraw(): Promise<void> {
      await delay(0);
      await this.render();
    }

    protected override async _preRender(...given: Parameters<Core["_preRender"]>): Promise<void> {
      await super._preRender(...given);
      await this.#released;
    }

    protected override _replaceHTML(parts: Record<string, HTMLElement>, content: HTMLElement, options: never): void {
      const active = content.ownerDocument.activeElement;
      const focused = content.contains(active) ? active : null;
      const text = textInput(focused);
      const draft = text && text.value !== text.defaultValue ? text : content.querySelector("prose-mirror[open]");
      const draftPart = draft?.closest<HTMLElement>("[data-application-part]")?.dataset.applicationPart ?? "";
      // A part that holds unsaved text is kept, unless the user may no longer see it.
      const kept = parts[draftPart]?.hasAttribute("hidden") ? "" : draftPart;
      const summaries = () => [...content.querySelectorAll("summary")];
      const folds = new Map(summaries().map((summary) => [keyOf(summary), summary.matches("[open] > *")]));
      this.#stale = text !== null && draft === text;
      super._replaceHTML(Object.fromEntries(Object.entries(parts).filter(([id]) => id !== kept)), content, options);
      for (const summary of summaries()) {
        const open = folds.get(keyOf(summary));
        if (open !== undefined) summary.parentElement?.toggleAttribute("open", open);
      }
      if (focused && !focused.isConnected) refocus(content, focused);
    }

    protected override async _onFirstRender(...given: Parameters<Core["_onFirstRender"]>): Promise<void> {
      await super._onFirstRender(...given);
      const { element, document } = this;
      tameClicks(element);
      element.addEventListener("focusout", () => this.#stale && attempt(() => this.#redraw()));
      element.addEventListener("pointerdown", ({ target }) => {
        if (!(target as Element).closest("button, summary, .ag-chip, [type=checkbox]")) return;
        const clicked = new Promise((resolve) => element.addEventListener("click", resolve, { once: true }));
        this.#released = Promise.race([clicked.then(() => delay(0)), delay(PRESS_MS)]);
      });
      element.addEventListener("dragstart", ({ target, dataTransfer }) => {
        const row = (target as Partial<Element>).closest?.("[draggable=true]");
        if (!row?.matches(".ag-row, .ag-socket, .ag-suit-name")) return;
        const fitted = fittedAt(document, row);
        attempt(() =>
          dataTransfer?.setData(
            "text/plain",
            JSON.stringify(fitted ? dragDataOf(fitted) : rowOf(document, row).toDragData()),
          ),
        );
      });
    }

    /** Core disables every button of a sheet that can only be read, even those that change nothing on it. */
    protected override async _onRender(...given: Parameters<Core["_onRender"]>): Promise<void> {
      await super._onRender(...given);
      const forReaders = "[data-action=tab], [data-action=open], [data-action=show], [data-action=shop]";
      for (const button of this.element.querySelectorAll(forReaders)) button.removeAttribute("disabled");
      this.element.classList.toggle("ag-playing", !isEditing(this.document));
      claimKeyboard(this.element);
    }

    /** Saves any open editor, whose text would be lost when the window closes. */
    protected override async _preClose(...given: Parameters<Core["_preClose"]>): Promise<void> {
      await super._preClose(...given);
      const { document } = this;
      const editors =
        this.isEditable && (document.pack || findDocument(document.uuid))
          ? this.element.querySelectorAll<Input>("prose-mirror[open]")
          : [];
      for (const { name, value } of editors) attempt(() => change(document, { [name]: value }));
    }
  }
  return GameSheet as Base;
}
