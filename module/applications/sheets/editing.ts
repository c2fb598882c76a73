/** How every sheet takes edits, and keeps the user's place while it is drawn again. */
import { inQueue } from "../../utils/queue.ts";
import { attempt } from "../../utils/notices.ts";
import { delay } from "../../utils/system.ts";
import type { Edited, Input } from "./fields.ts";

interface Sheet {
  readonly element: HTMLElement;
  readonly document: Edited;
  readonly isEditable: boolean;
  render(): Promise<unknown>;
}

const CONTROLS = "button, input, select, summary, [tabindex]";

/** The longest that a press on a button holds back a render. */
const PRESS_MS = 500;

/** Edits of one document run in order, so that each starts from what the last one left. */
export const inSequence = (document: Edited, edit: () => Promise<unknown>) => inQueue([`edit-${document.uuid}`], edit);

const textInput = (element: Element | null) =>
  element?.matches("input[type=text]") ? (element as HTMLInputElement) : null;

/** What tells a control from the others, across renders. */
function keyOf(control: Element): string {
  const own = ["name", "data-action", "data-key", "data-tab"].map((attribute) => control.getAttribute(attribute));
  const choice = control.matches("[type=checkbox]") && control.getAttribute("value");
  return [control.localName, control.closest<HTMLElement>("[data-uuid]")?.dataset.uuid, choice, ...own].join();
}

export class Editing {
  readonly #sheet: Sheet;
  readonly #save: (input: Input) => Promise<unknown>;
  #stale = false;
  /** Settles once a button that is held down is let go. One that was replaced meanwhile would lose its click. */
  released: Promise<unknown> | undefined;

  constructor(sheet: Sheet, save: (input: Input) => Promise<unknown>) {
    this.#sheet = sheet;
    this.#save = save;
  }

  listen(): void {
    const { element } = this.#sheet;
    element.addEventListener("change", ({ target }) => this.#onChange(target as Input));
    element.addEventListener("focusout", () => this.#stale && attempt(() => this.#redraw()));
    element.addEventListener("pointerdown", ({ target }) => {
      if (!(target as Element).closest("button, summary, .ag-chip, [type=checkbox]")) return;
      const clicked = new Promise((resolve) => element.addEventListener("click", resolve, { once: true }));
      this.released = Promise.race([clicked.then(() => delay(0)), delay(PRESS_MS)]);
    });
  }

  /** During `change` and `focusout` the focus is between two controls, and a render would drop it. */
  async #redraw(): Promise<void> {
    await delay(0);
    await this.#sheet.render();
  }

  #onChange(input: Input): void {
    if (!input.getAttribute("name") || !this.#sheet.isEditable) return;
    const text = textInput(input);
    if (text) text.defaultValue = text.value;
    // A refusal, or a value that was already stored, changes no document, and so would redraw nothing.
    attempt(() => inSequence(this.#sheet.document, () => this.#save(input)).finally(() => this.#redraw()));
  }

  /** Lets `replace` put in the new parts, but for one that holds text not yet saved. */
  keepPlace(parts: Record<string, HTMLElement>, content: HTMLElement, replace: (parts: object) => void): void {
    const active = content.ownerDocument.activeElement;
    const focused = content.contains(active) ? active : null;
    const text = textInput(focused);
    const draft = text && text.value !== text.defaultValue ? text : content.querySelector("prose-mirror[open]");
    const held = draft?.closest<HTMLElement>("[data-application-part]")?.dataset.applicationPart;
    const summaries = () => [...content.querySelectorAll("summary")];
    const folds = new Map(summaries().map((summary) => [keyOf(summary), summary.matches("[open] > *")]));
    this.#stale = text !== null && draft === text;

    replace(Object.fromEntries(Object.entries(parts).filter(([id]) => id !== held)));

    for (const summary of summaries()) {
      const open = folds.get(keyOf(summary));
      if (open !== undefined) summary.parentElement?.toggleAttribute("open", open);
    }
    if (!focused || focused.isConnected) return;
    const controls = [...content.querySelectorAll<HTMLElement>(CONTROLS)];
    const same = controls.filter((control) => keyOf(control) === keyOf(focused));
    const next = same.find((control) => !control.closest(".tab:not(.active)"));
    (next ?? content.querySelector<HTMLElement>(".tabs .active") ?? controls[0])?.focus({ preventScroll: true });
    if (next) textInput(next)?.select();
  }
}

/** Core disables every button of a sheet that can only be read, even those that only show more of it. */
export function enableReading(root: HTMLElement): void {
  for (const button of root.querySelectorAll("[data-action=tab], [data-action=open]"))
    button.removeAttribute("disabled");
}
