import { LIMITS } from "../../src/rules/limits.ts";
import type { Key } from "../../src/schema/language.ts";
import { tameClicks } from "../utils/clicks.ts";
import { t } from "../utils/i18n.ts";
import { readWhole } from "../utils/input.ts";
import { attempt } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** A window with a form, which stays open, with all that was typed, until its input is good. */
export abstract class FormApp extends HandlebarsApplicationMixin(ApplicationV2)<Record<string, unknown>> {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    tag: "form",
    classes: [SYSTEM_ID, "ag-dialog"],
    position: { width: 400 },
    window: { contentClasses: ["standard-form"] },
    form: { closeOnSubmit: false, handler: FormApp.#onSubmit },
  };

  static readonly #open = new Map<string, FormApp>();

  #submitting = false;

  /** Only one window with this key is open at a time. */
  protected get key(): string {
    return this.constructor.name;
  }

  /**
   * If a window with this key is open, brings that one to the front with its input intact. Core's settings menu
   * constructs a new application on every click.
   */
  override async render(options?: boolean | object, more?: object): Promise<this> {
    const opens = options === true || Reflect.get(Object(options), "force") === true;
    const open = FormApp.#open.get(this.key);
    if (opens && open) {
      if (open.rendered) await open.maximize();
      if (open.rendered) open.bringToFront();
      return open as this;
    }
    if (opens) FormApp.#open.set(this.key, this);
    try {
      return await super.render(options as boolean, more);
    } finally {
      if (opens && !this.rendered) FormApp.#open.delete(this.key);
    }
  }

  protected override _attachFrameListeners(): void {
    super._attachFrameListeners();
    tameClicks(this.element);
  }

  protected override async _preClose(): Promise<void> {
    FormApp.#open.delete(this.key);
  }

  protected abstract accept(): Promise<void>;

  static async #onSubmit(this: FormApp): Promise<void> {
    if (this.#submitting) return;
    this.#submitting = true;
    attempt(() => this.accept().finally(() => (this.#submitting = false)));
  }

  #value(name: string): unknown {
    return this.form && new foundry.applications.ux.FormDataExtended(this.form).object[name];
  }

  protected text(name: string): string {
    const value = this.#value(name);
    return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  }

  protected checked(name: string): boolean {
    return this.#value(name) === true;
  }

  protected choice<Id extends string>(name: string, ids: readonly Id[]): Id | undefined {
    return ids.find((id) => id === this.text(name));
  }

  /** Blank is 0. `label` is the field's language key, for the refusal. */
  protected whole(name: string, label: Key, least: number = -LIMITS.flat, most: number = LIMITS.flat): number {
    return readWhole(this.text(name) || "0", t(label), least, most);
  }
}
