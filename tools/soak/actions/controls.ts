/** Works the system's buttons and windows as a user does. */
import type { Tab } from "../../../practice/headless/tab.ts";
import type { Loose } from "../../../practice/shared/objects.ts";
import type { Party } from "../party.ts";
import { cardButton, windowButton } from "../protocol.ts";

/** Something that a user begins. Nobody waits for its answer. */
export type Action = (party: Party, tab: Tab) => unknown;

/** Each action by name, with how often it is chosen. */
export type Actions = Record<string, [weight: number, Action]>;

/** The combatants that this tab shows. */
export const present = (party: Party, tab: Tab): Loose[] =>
  party.creatures.flatMap((creature) => creature.actor(tab) ?? []);

export const owned = (party: Party, tab: Tab): Loose[] => present(party, tab).filter((actor) => actor.isOwner);

/** The characters, and the chest, that this user owns. */
export const ownHolders = (party: Party, tab: Tab): Loose[] =>
  party.holders.map((holder) => holder.actor(tab)).filter((actor) => actor.isOwner);

/** Clicks a card's button. It is disabled until the click is over, and a refusal is shown just after that. */
export function click(tab: Tab, button: HTMLElement): Promise<void> {
  return new Promise((resolve, reject) => {
    async function onEnd(): Promise<void> {
      const shown = tab.notices.length;
      for (let turn = 0; turn < 10; turn++) await Promise.resolve();
      const notice = tab.notices[shown];
      if (notice) reject(new Error(notice.text));
      else resolve();
    }
    Object.defineProperty(button, "disabled", {
      get: () => false,
      set(busy) {
        if (!busy) void onEnd();
      },
    });
    button.click();
  });
}

export async function pressOnCard(tab: Tab, card: Loose, name: string): Promise<void> {
  const button = (await card.renderHTML()).querySelector(cardButton(name));
  if (button) await click(tab, button);
}

/** Runs a sheet's own handler for a button. The sheet is not drawn, which would cost more than the action. */
export function pressOnSheet(tab: Tab, { sheet }: Loose, name: string, uuid = ""): void {
  const button = tab.document.createElement("button");
  button.dataset.uuid = uuid;
  const action = sheet.options.actions[name];
  (action.handler ?? action).call(sheet, new tab.globals.Event("click"), button);
}

/** A button that is missing is a fault, so that the soak cannot stop playing a window unnoticed. */
export function pressInWindow(within: Element, name: string): void {
  const button = within.querySelector<HTMLElement>(windowButton(name));
  if (!button) throw new Error(`The window has no button named ${name}.`);
  button.click();
}

/** By the tab's own clock, so it lasts while the tab is frozen, and never ends if the tab closes. */
export const pause = (tab: Tab, milliseconds = 5) =>
  new Promise((resolve) => tab.globals.setTimeout(resolve, milliseconds));

export function choose(tab: Tab, select: Loose, value: string): void {
  select.value = value;
  select.dispatchEvent(new tab.globals.Event("change", { bubbles: true }));
}

export const anyOption = (party: Party, select: Loose): string =>
  party.pick<Loose>([...select.options].filter(({ value }) => value))?.value ?? "";

const PATIENT_SECONDS = 30;

const inUse = new WeakMap<Tab, Set<string>>();

/** Whether this tab's user is still at work in a window of this class. */
export const isInUse = (tab: Tab, name: string) => inUse.get(tab)?.has(name) ?? false;

const windowsNamed = (tab: Tab, name: string): Loose[] =>
  [...tab.globals.foundry.applications.instances.values()].filter((app) => app.constructor.name === name);

/**
 * Opens a window of this class, takes each step in it once it is drawn, and closes it, since an open window is drawn
 * again after every write. The steps end early if the system refuses to open the window, or closes it.
 */
export async function inWindow(tab: Tab, name: string, open: () => unknown, ...steps: ((element: Loose) => unknown)[]) {
  if (isInUse(tab, name)) return;
  const names = inUse.get(tab) ?? new Set();
  inUse.set(tab, names.add(name));
  const closeAll = () => Promise.all(windowsNamed(tab, name).map((app) => app.close()));
  const told = tab.notices.length;
  await closeAll();
  await open();
  await pause(tab);
  // A window's buttons are handled in turn, so this one may be behind a write that awaits its answer.
  const isAwaited = () => windowsNamed(tab, name).length === 0 && tab.notices.length === told;
  for (let seconds = 0; isAwaited() && seconds < PATIENT_SECONDS; seconds++) await pause(tab, 1000);
  const [app] = windowsNamed(tab, name);
  for (const step of steps) {
    if (!app?.rendered) break;
    await step(app.element);
    await pause(tab);
  }
  await closeAll();
  names.delete(name);
  if (!app && tab.notices.length === told) throw new Error(`The window ${name} did not open, and nothing said why.`);
}

/** From the Actors sidebar. The soak's tabs draw no sidebar, so the system is handed an empty one for its button. */
export function onPartyPage(tab: Tab, step: (page: Loose) => unknown): Promise<void> {
  function open(): void {
    const directory = tab.document.createElement("div");
    directory.innerHTML = '<div class="header-actions"></div>';
    tab.globals.Hooks.callAll("renderActorDirectory", null, directory);
    directory.querySelector<HTMLElement>('[data-ag-button="Party.title"]')!.click();
  }
  return inWindow(tab, "PartyPage", open, step);
}
