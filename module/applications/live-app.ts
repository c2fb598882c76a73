import { keyOf } from "../utils/clicks.ts";
import { watchWorld } from "../utils/live.ts";
import { attempt } from "../utils/notices.ts";
import { loadPartials } from "../utils/system.ts";
import { FormApp } from "./form-app.ts";

/**
 * A window that is drawn again after whatever its user does in it, and when the world changes. A button with
 * `data-action="press"` is told apart by its `data-key`. What the user does is handled one thing at a time.
 */
export abstract class LiveApp extends FormApp {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: ["ag-live"],
    actions: { press: LiveApp.#press },
  };

  #stopWatching = () => {};
  #last: Promise<unknown> = Promise.resolve();

  static #press(this: LiveApp, _event: Event, button: HTMLElement): void {
    this.#handle(() => this.onPress(button));
  }

  #handle(action: () => unknown): void {
    const handled = this.#last.then(action).finally(() => this.rendered && this.refresh());
    this.#last = handled.catch(() => {});
    attempt(() => handled);
  }

  protected onPress(_button: HTMLElement): unknown {
    return undefined;
  }

  protected onChange(_input: HTMLInputElement): unknown {
    return undefined;
  }

  /** A window takes dropped documents only if it has this. */
  protected onDrop?(dropped: unknown, target: Element): unknown;

  protected async accept(): Promise<void> {}

  protected async refresh(): Promise<void> {
    await this.render();
  }

  protected override async _preFirstRender(): Promise<void> {
    await loadPartials();
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("change", ({ target }) =>
      this.#handle(() => this.onChange(target as HTMLInputElement)),
    );
    const drop = (event: DragEvent) => {
      const { uuid } = Object(foundry.applications.ux.TextEditor.implementation.getDragEventData(event));
      this.#handle(async () =>
        this.onDrop?.(typeof uuid === "string" ? await fromUuid(uuid) : null, event.target as Element),
      );
    };
    if (this.onDrop) new foundry.applications.ux.DragDrop.implementation({ callbacks: { drop } }).bind(this.element);
    this.#stopWatching = watchWorld(() => this.refresh());
  }

  /** Core gives the focus back only to a control with an id or a name. */
  protected override _replaceHTML(...given: Parameters<FormApp["_replaceHTML"]>): void {
    const { activeElement } = document;
    const key = activeElement && given[1].contains(activeElement) && keyOf(activeElement);
    super._replaceHTML(...given);
    if (key)
      [...given[1].querySelectorAll<HTMLElement>("button, input, select")]
        .find((control) => keyOf(control) === key)
        ?.focus();
  }

  protected override _onClose(): void {
    this.#stopWatching();
  }
}
