import type { Data, Loose } from "../../shared/objects.ts";
import { cleanHTML, h } from "../core/dom.ts";
import { i18n } from "../core/i18n.ts";
import { FormDataExtended } from "./form-data.ts";
import { PlainApplication } from "./plain-application.ts";

export class DialogV2 extends PlainApplication {
  static override DEFAULT_OPTIONS: Data = { id: "dialog-{id}", classes: ["dialog"], tag: "dialog" };

  /** Dismissal gives null, or rejects with `rejectClose`. */
  static wait({ rejectClose = false, close, render, ...options }: Data = {}): Promise<Loose> {
    return new Promise((resolve, reject) => {
      if (!options.buttons?.length) throw new Error("You must define at least one entry in options.buttons");
      const dismissed = (dialog: DialogV2) => {
        const result = close?.(new Event("close"), dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      };
      const dialog = new this({ ...options, submit: resolve, dismissed });
      dialog.render({ force: true }).then(() => render?.(new Event("render"), dialog), reject);
    });
  }

  static prompt({ ok, buttons = [], ...options }: Data = {}): Promise<Loose> {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...options, buttons: [confirm, ...buttons] });
  }

  static input({ ok, ...options }: Data = {}): Promise<Loose> {
    const callback = (_event: Event, button: Loose) => new FormDataExtended(button.form).object;
    return this.prompt({ ...options, ok: { callback, ...ok } });
  }

  static confirm({ yes, no, buttons = [], ...options }: Data = {}): Promise<Loose> {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", callback: () => false, default: !yes?.default, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...options, buttons: [...answers, ...buttons] });
  }

  _draw(): HTMLElement[] {
    const { content = "", buttons } = this.options;
    const body = h("div", { class: "dialog-content standard-form" });
    body.innerHTML = typeof content === "string" ? cleanHTML(content) : content.innerHTML;
    const usual = buttons.find((button: Data) => button.default) ?? buttons[0];
    const controls = buttons.map((button: Data) => {
      const attributes = { type: button.type ?? "submit", "data-action": button.action, autofocus: button === usual };
      const glyph = button.icon && h("i", { class: button.icon, "aria-hidden": "true" });
      return h(
        "button",
        { ...attributes, class: button.class, disabled: !!button.disabled },
        glyph,
        i18n.localize(button.label),
      );
    });
    const submit = (event: SubmitEvent) => this.#choose(event, event.submitter ?? controls[buttons.indexOf(usual)]);
    return [
      h(
        "form",
        { class: "dialog-form standard-form", submit },
        body,
        h("footer", { class: "form-footer" }, ...controls),
      ),
    ];
  }

  override async _onFirstRender(): Promise<void> {
    this.element.setAttribute("open", "");
    Object.assign(this.position, { left: undefined, top: undefined });
    this.setPosition(this.options.position);
    this.element.querySelector<HTMLElement>("[autofocus]")?.focus();
  }

  /** A button's click is taken before the form's own checks, as in Foundry. */
  override _onClickAction(event: MouseEvent, target: HTMLElement): void {
    const isButton = this.options.buttons.some(({ action }: Data) => action === target.dataset.action);
    if (isButton && event.type === "click") void this.#choose(event, target);
  }

  async #choose(event: Event, target: HTMLElement): Promise<void> {
    event.preventDefault();
    const { action, callback } = this.options.buttons.find((button: Data) => button.action === target.dataset.action);
    await this.options.submit?.((await callback?.(event, target, this)) ?? action, this);
    await this.close();
  }

  override _onClose(): void {
    this.options.dismissed?.(this);
  }
}
