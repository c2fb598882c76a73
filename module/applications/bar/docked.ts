import { tameClicks } from "../../utils/clicks.ts";
import { SYSTEM_ID } from "../../utils/system.ts";

const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/**
 * The keys that the toolbar handles, each with how far it moves the focus. Any other, such as T, is left to Foundry.
 */
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Enter: 0,
  " ": 0,
  Tab: 0,
};

function onKey(event: KeyboardEvent): void {
  const buttons = [
    ...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("button:not([tabindex='-1'])"),
  ];
  const step = STEPS[event.key];
  const focused = event.target as HTMLButtonElement;
  if (step === undefined && event.key !== "Escape") return;
  event.stopPropagation();
  if (step === undefined) focused.blur();
  if (!step) return;
  event.preventDefault();
  buttons.at((buttons.indexOf(focused) + step) % buttons.length)?.focus();
}

/** A strip with no window. It is no form, so Foundry's keys work while one of its buttons has the focus. */
export abstract class Docked extends HandlebarsApplicationMixin(ApplicationV2)<Record<string, unknown>> {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    classes: [SYSTEM_ID, "ag-docked"],
    window: { frame: false, positioned: false },
  };

  /** The last view that was not null. A render that waits in Foundry's queue draws it, even if a close will follow. */
  #view = "";
  #isWanted = false;

  /** All that is drawn, as plain data; or null for nothing. */
  protected abstract view(): object | null;

  /** Draws it again only if it would look different, so that a button is not replaced under the pointer. */
  async refresh(): Promise<void> {
    const view = this.view();
    const text = view ? JSON.stringify(view) : this.#view;
    const isWanted = view !== null;
    // A module may have closed it.
    const isAsAsked = isWanted === this.#isWanted && (this.rendered || !isWanted);
    if (isAsAsked && text === this.#view) return;
    this.#view = text;
    this.#isWanted = isWanted;
    await (isWanted ? this.render({ force: true }) : this.close({ animate: false }));
  }

  protected override async _prepareContext() {
    return { ...JSON.parse(this.#view) };
  }

  /** Above all else that stands over the hotbar. */
  protected dock(element: HTMLElement): void {
    (document.querySelector("#ui-bottom") ?? document.body).prepend(element);
  }

  protected override _insertElement(element: HTMLElement): void {
    this.dock(element);
    tameClicks(element);
    element.addEventListener("keydown", onKey);
  }
}
