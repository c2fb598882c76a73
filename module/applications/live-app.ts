import { inQueue } from "../sync/queue.ts";
import { keyOf } from "../utils/clicks.ts";
import { watchWorld } from "../utils/live.ts";
import { attempt } from "../utils/notices.ts";
import { loadPartials } from "../utils/system.ts";
import { FormApp } from "./form-app.ts";

const TYPED = "[type=text], [type=search]";

/**
 * A window that is drawn again after whatever its user does in it, and when the world changes. What the
 * user does is handled one thing at a time.
 */
export abstract class LiveApp extends FormApp {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: ["ag-live"],
  };

  #stopWatching = () => {};

  /** Makes a handler for `actions`, which waits for what the user did before and draws the window again after. */
  protected static action<App extends LiveApp>(run: (this: App, button: HTMLElement) => unknown) {
    return function (this: App, _event: Event, button: HTMLElement): void {
      this.#handle(() => run.call(this, button));
    };
  }

  #handle(action: () => unknown): void {
    const handle = () =>
      Promise.resolve()
        .then(action)
        .finally(() => this.rendered && this.refresh());
    attempt(() => inQueue("fields", [{ uuid: this.id }], handle));
  }

  protected onChange(_input: HTMLInputElement): unknown {
    return undefined;
  }

  protected onDrop(_dropped: unknown, _target: Element): unknown {
    return undefined;
  }

  protected async accept(): Promise<void> {}

  /** The `data-uuid` of the row that holds this control. */
  protected uuidAt(control: Element): string {
    return control.closest<HTMLElement>("[data-uuid]")?.dataset.uuid ?? "";
  }

  protected async refresh(): Promise<void> {
    await this.render();
  }

  protected override async _preFirstRender(): Promise<void> {
    await loadPartials();
  }

  protected override async _onFirstRender(): Promise<void> {
    // Text fields are read when a button needs them. A render on `change` would lose the click that ended the typing.
    this.element.addEventListener("change", ({ target }) => {
      if (!(target as Element).matches(TYPED)) this.#handle(() => this.onChange(target as HTMLInputElement));
    });
    const drop = (event: DragEvent) => {
      const { uuid } = Object(foundry.applications.ux.TextEditor.implementation.getDragEventData(event));
      this.#handle(async () =>
        this.onDrop(typeof uuid === "string" ? await fromUuid(uuid) : null, event.target as Element),
      );
    };
    new foundry.applications.ux.DragDrop.implementation({ callbacks: { drop } }).bind(this.element);
    this.#stopWatching = watchWorld(() => this.refresh());
  }

  /** Keeps what was typed, and the focus, which core gives back only to a control with an id or a name. */
  protected override _replaceHTML(...given: Parameters<FormApp["_replaceHTML"]>): void {
    const controls = () =>
      new Map(
        [...given[1].querySelectorAll<HTMLInputElement>("button, input, select")].map((control) => [
          keyOf(control),
          control,
        ]),
      );
    const before = controls();
    const { activeElement } = document;
    super._replaceHTML(...given);
    for (const [key, control] of controls()) {
      const old = before.get(key);
      if (!old || old === control) continue;
      if (old.matches(TYPED) && old.value !== old.defaultValue) control.value = old.value;
      if (old !== activeElement) continue;
      control.focus();
      if (old.matches(TYPED)) control.setSelectionRange(old.selectionStart, old.selectionEnd);
    }
  }

  protected override _onClose(): void {
    this.#stopWatching();
  }
}
