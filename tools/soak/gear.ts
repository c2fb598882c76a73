/** The actions that move rations and money, none of which may change how much there is. */
import type { Tab } from "../../practice/headless/table.ts";
import type { Loose } from "../../practice/shared/objects.ts";
import { type Party, RATIONS } from "./party.ts";

const holdersIn = (party: Party, tab: Tab): Loose[] => party.holders.filter((holder) => holder.actor(tab).isOwner);

const rationsIn = (party: Party, tab: Tab): Loose =>
  party.pick(
    holdersIn(party, tab).flatMap((holder) =>
      holder.actor(tab).items.filter(({ name }: Loose) => name === RATIONS.name),
    ),
  );

export function handOver(party: Party, tab: Tab): void {
  const [stack, { x, y }] = [rationsIn(party, tab), party.pick(holdersIn(party, tab)).token(tab)];
  if (stack)
    tab.globals.Hooks.call("dropCanvasData", tab.globals.canvas, { ...stack.toDragData(), x: x + 10, y: y + 10 });
}

/** By the row's own button, and its dialog as it opens. */
export async function split(party: Party, tab: Tab): Promise<void> {
  const stack = rationsIn(party, tab);
  if (!stack || stack.system.quantity < 2) return;
  tab.globals.Hooks.once("renderDialogV2", (_dialog: unknown, element: HTMLElement) =>
    element.querySelector<HTMLElement>("[data-action=ok]")?.click(),
  );
  pressOnSheet(tab, stack.actor, "split", stack.uuid);
}

function pressOnSheet(tab: Tab, { sheet }: Loose, action: string, uuid = ""): void {
  const button = tab.document.createElement("button");
  button.dataset.uuid = uuid;
  sheet.options.actions[action].handler.call(sheet, new tab.globals.Event("click"), button);
}

/** Has the next window of this class used as soon as it is drawn. Any that an earlier refusal left open is closed first. */
async function whenDrawn(tab: Tab, name: string, use: (element: Loose) => void): Promise<void> {
  const open = [...tab.globals.foundry.applications.instances.values()];
  await Promise.all(open.filter((app: Loose) => app.constructor.name === name).map((app: Loose) => app.close()));
  tab.globals.Hooks.once(`render${name}`, (_app: unknown, element: Loose) => use(element));
}

const pickFrom = (party: Party, select: Loose) => (select.value = party.pick<Loose>([...select.options]).value);

/** Part of a stack or some money, to any other character, whoever owns it. */
export const giveToFriend = (what: "rations" | "money") => async (party: Party, tab: Tab) => {
  const stack = rationsIn(party, tab);
  if (stack?.actor.type !== "character" || stack.system.quantity < 1) return;
  await whenDrawn(tab, "HandOverDialog", (form) => {
    pickFrom(party, form.querySelector("[name=to]"));
    form.querySelector("[name=count]").value = Math.ceil(
      party.random() * (what === "money" ? 9 : stack.system.quantity),
    );
    form.requestSubmit();
  });
  pressOnSheet(tab, stack.actor, what === "money" ? "handMoney" : "handOver", stack.uuid);
};

/** From the party's page. The corpse is handed rations again by other actions. */
export async function loot(party: Party, tab: Tab): Promise<void> {
  await whenDrawn(tab, "PartyPage", (page) => page.querySelector("[data-key=loot]").click());
  await whenDrawn(tab, "Loot", (page) => {
    const taker = page.querySelector(`[data-uuid="gear ${RATIONS.name}"] select`);
    if (taker) pickFrom(party, taker);
    taker?.dispatchEvent(new tab.globals.Event("change", { bubbles: true }));
    page.querySelector("[data-key=deal]").click();
  });
  const directory = Object.assign(tab.document.createElement("div"), {
    innerHTML: '<div class="header-actions"></div>',
  });
  tab.globals.Hooks.callAll("renderActorDirectory", null, directory);
  directory.querySelector<HTMLElement>('[data-ag-button="Party.title"]')?.click();
}
