/** Buying, selling, handing over, loot and pay. Each notes what its user asked for, at the model's own prices. */
import type { Tab } from "../../../practice/headless/tab.ts";
import type { Loose } from "../../../practice/shared/objects.ts";
import type { Order } from "../goods/transfers.ts";
import { PRICES } from "../model.ts";
import type { Party } from "../party.ts";
import { MERCHANT } from "../world.ts";
import {
  type Actions,
  anyOption,
  choose,
  inWindow,
  isInUse,
  onPartyPage,
  ownHolders,
  pause,
  pressInWindow,
  pressOnSheet,
} from "./controls.ts";

const MOST_CORPSES = 2;

const order = ({ goods }: Party, asked: Order) => goods.transfers.orders.push(asked);

const anyStack = (party: Party, tab: Tab, least = 1): Loose =>
  party.pick(
    ownHolders(party, tab).flatMap(({ items }) =>
      items.filter(({ name, system }: Loose) => name in PRICES && system.quantity >= least),
    ),
  );

/** All of a stack, or some. Never one of several, so that only a shot lowers a count by one. */
function someOf(party: Party, { system: { quantity } }: Loose): number {
  return quantity < 3 || party.random() < 0.2 ? quantity : party.between(2, Math.ceil(quantity / 2));
}

function dragToToken(party: Party, tab: Tab): void {
  const stack = anyStack(party, tab);
  const receiver = party.pick(party.holders)!;
  if (!stack) return;
  const { x, y, parent } = receiver.token(tab);
  // A drop reaches the top token, and creatures may have moved to one square.
  const isThere = (token: Loose) => token.x === x && token.y === y && token.actor?.type !== "object";
  if (parent.tokens.filter(isThere).length > 1) return;
  const gear = { name: stack.name, from: stack.actor.uuid, to: receiver.uuid };
  order(party, { tab, reason: "give", payments: {}, gear });
  tab.globals.Hooks.call("dropCanvasData", tab.globals.canvas, { ...stack.toDragData(), x: x + 10, y: y + 10 });
}

async function split(party: Party, tab: Tab): Promise<void> {
  const stack = anyStack(party, tab, 8);
  if (!stack) return;
  const { Hooks } = tab.globals;
  const hook = Hooks.once("renderDialogV2", (_dialog: unknown, element: HTMLElement) =>
    element.querySelector<HTMLElement>("[data-action=ok]")?.click(),
  );
  pressOnSheet(tab, stack.actor, "split", stack.uuid);
  await pause(tab);
  Hooks.off("renderDialogV2", hook);
}

/** Fills in the Hand Over dialog, for any other character, whoever owns it. Gives the receiver's UUID. */
function submitHandOver(party: Party, form: Loose, count: number): string {
  const to = anyOption(party, form.querySelector("[name=to]"));
  form.querySelector("[name=to]").value = to;
  form.querySelector("[name=count]").value = count;
  form.requestSubmit();
  return to;
}

function handOverGear(party: Party, tab: Tab): unknown {
  const stack = anyStack(party, tab);
  if (!stack) return undefined;
  const open = () => pressOnSheet(tab, stack.actor, "handOver", stack.uuid);
  return inWindow(tab, "HandOverDialog", open, (form) => {
    const count = someOf(party, stack);
    const gear = { name: stack.name, from: stack.actor.uuid, to: submitHandOver(party, form, count), count };
    order(party, { tab, reason: "give", payments: {}, gear });
  });
}

/** Sometimes the whole purse, so that two who spend it at once cannot both be covered. */
function handOverMoney(party: Party, tab: Tab): unknown {
  const giver = party.pick(ownHolders(party, tab));
  const open = () => pressOnSheet(tab, giver, "handMoney");
  return inWindow(tab, "HandOverDialog", open, (form) => {
    const amount = party.random() < 0.2 ? Math.max(1, giver.system.money) : party.between(1, 30);
    const to = submitHandOver(party, form, amount);
    order(party, { tab, reason: "give", payments: { [giver.uuid]: -amount, [to]: amount } });
  });
}

/** Types a count into a row of the catalogue, and presses its button. False if the row is gone. */
function trade(page: Loose, { uuid }: Loose, count: number, button: string): boolean {
  const row = page.querySelector(`[data-uuid="${uuid}"]`);
  if (!row) return false;
  row.querySelector("input").value = count;
  pressInWindow(row, button);
  return true;
}

/** The window opens at a merchant whom its user has targeted. */
const turnToCatalogue = (tab: Tab) => (page: Loose) => {
  const traders = page.querySelector("[name=trader]");
  if (traders?.value) choose(tab, traders, "");
};

/** Only players pay: what a GM takes from the catalogue is a copy. */
function buy(party: Party, tab: Tab): unknown {
  // Only the chest is in no combat. The others are refused.
  const buyer = party.random() < 0.8 ? party.world.chest.actor(tab) : party.pick(ownHolders(party, tab));
  const name = party.pick(Object.keys(PRICES))!;
  const count = party.between(1, 10);
  const open = () => pressOnSheet(tab, buyer, "catalogue");
  return inWindow(tab, "Catalogue", open, turnToCatalogue(tab), (page) => {
    if (!trade(page, tab.game.items.getName(name), count, "buy")) throw new Error(`The catalogue has no ${name}.`);
    const payments = { [buyer.uuid]: -PRICES[name]! * count };
    order(party, { tab, reason: "buy", payments, gear: { name, to: buyer.uuid, count } });
  });
}

function sell(party: Party, tab: Tab): unknown {
  const stack = anyStack(party, tab);
  if (!stack) return undefined;
  const { name, actor } = stack;
  const open = () => pressOnSheet(tab, actor, "catalogue");
  const turnToSelling = (page: Loose) => choose(tab, page.querySelector("[name=side]"), "sell");
  return inWindow(tab, "Catalogue", open, turnToCatalogue(tab), turnToSelling, (page) => {
    const count = someOf(party, stack);
    const payments = { [actor.uuid]: Math.floor((PRICES[name]! * count) / 2) };
    if (trade(page, stack, count, "sell"))
      order(party, { tab, reason: "sell", payments, gear: { name, from: actor.uuid, count } });
  });
}

/** The chest, which every player owns, buys from the merchant or sells to it. */
function tradeWithMerchant(party: Party, tab: Tab): unknown {
  const customer = party.world.chest.actor(tab);
  const merchant = party.world.merchant.actor(tab);
  const reason = party.random() < 0.7 ? "buy" : "sell";
  const [from, to] = reason === "buy" ? [merchant, customer] : [customer, merchant];
  const name = reason === "buy" && party.random() < 0.6 ? MERCHANT.counted : MERCHANT.traded;
  const open = () => pressOnSheet(tab, customer, "catalogue");
  const turnToMerchant = (page: Loose) => choose(tab, page.querySelector("[name=trader]"), merchant.uuid);
  const turnToSide = (page: Loose) => choose(tab, page.querySelector("[name=side]"), reason);
  return inWindow(tab, "Catalogue", open, turnToMerchant, turnToSide, (page) => {
    const stack = from.items.getName(name);
    if (!stack) return;
    const count = Math.min(stack.system.quantity, party.between(2, 6));
    const listed = PRICES[name]! * count;
    const price = reason === "buy" ? listed * (1 + MERCHANT.markup / 100) : Math.floor(listed / 2);
    const payments = { [from.uuid]: price, [to.uuid]: -price };
    if (trade(page, stack, count, reason))
      order(party, { tab, reason, payments, gear: { name, from: from.uuid, to: to.uuid, count } });
  });
}

function payParty(party: Party, tab: Tab): Promise<void> {
  return onPartyPage(tab, (page) => {
    const amount = party.between(1, 40);
    page.querySelector("[name=money]").value = amount;
    const ticked = [...page.querySelectorAll("[data-uuid]")].filter(
      (row) => row.querySelector("[type=checkbox]")?.checked,
    );
    const payments = Object.fromEntries(ticked.map(({ dataset }) => [dataset.uuid, amount]));
    order(party, { tab, reason: "pay", payments });
    pressInWindow(page, "money");
  });
}

/** Places a corpse, deals out all that the fallen carry, and often deletes the corpses within seconds. */
async function loot(party: Party, tab: Tab): Promise<void> {
  const { corpseId } = party.world;
  const scene = tab.game.scenes.contents[0];
  const corpses = (): Loose[] => scene.tokens.filter(({ actorId }: Loose) => actorId === corpseId);
  if (corpses().length < MOST_CORPSES)
    await scene.createEmbeddedDocuments("Token", [{ name: "Corpse", actorId: corpseId, y: 2000 }]);
  if (isInUse(tab, "PartyPage")) return;
  const looted = corpses();
  const open = () => onPartyPage(tab, (page) => pressInWindow(page, "loot"));
  const chooseTaker = (page: Loose) => {
    const select = page.querySelector("[name=all]");
    choose(tab, select, anyOption(party, select));
  };
  await inWindow(tab, "Loot", open, chooseTaker, (page) => {
    order(party, { tab, reason: "loot" });
    pressInWindow(page, "deal");
  });
  if (party.random() < 0.4) return;
  await pause(tab, party.random() ** 2 * 5000);
  await Promise.all(looted.filter(({ id }) => scene.tokens.has(id)).map((token) => token.delete()));
}

export const GEAR: Actions = {
  dragToToken: [3, dragToToken],
  split: [1, split],
  handOverGear: [3, handOverGear],
  handOverMoney: [3, handOverMoney],
  sell: [3, sell],
};

export const PLAYERS_GEAR: Actions = { buy: [4, buy], tradeWithMerchant: [5, tradeWithMerchant] };

export const GMS_GEAR: Actions = { payParty: [2, payParty], loot: [4, loot] };
