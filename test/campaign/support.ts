import { sheetOf, topWindow } from "../sheets/support.ts";
import { drawn, openStage, textOf } from "../support/table.ts";

/** A compendium's item, as a tab has it. */
export async function fromPack(stage, tab, name) {
  const packs = tab.game.packs.filter(({ documentName }) => documentName === "Item");
  const { uuid } = packs.flatMap(({ index }) => index.contents).find((entry) => entry.name === name);
  return stage.play(tab.globals.fromUuid(uuid));
}

/** Two players, each with a character. The first has their sheet open. */
export async function campaign(generation, { system = {}, items = [], armor, rules, latency } = {}) {
  const stage = await openStage(generation, { latency });
  if (rules) await stage.play(stage.gm.game.settings.set("armor-grade", "houseRules", rules));
  const hero = await stage.creature({ name: "Hero", type: "character", owner: "player", system, items, armor });
  const token = { displayName: stage.gm.globals.CONST.TOKEN_DISPLAY_MODES.HOVER };
  const friend = await stage.creature({ name: "Friend", type: "character", owner: "player2", token });
  const player = await stage.join("player");
  const sheet = await sheetOf(stage, player, hero.actor(player), "play");
  async function open(button) {
    await sheet.click(button);
    return topWindow(stage, player);
  }
  return { stage, gm: stage.gm, player, hero, friend, sheet, open };
}

export function choose(window, label, option) {
  const { value } = [...window.control(label).options].find(({ textContent }) => textContent.startsWith(option));
  return window.type(label, value);
}

export const carried = ({ stored }) =>
  stored.items.map(({ name, system }) => `${name} ${system.quantity ?? ""}`.trim()).sort();

export const moneyOf = (...creatures) => creatures.map(({ stored }) => stored.system.money);

/** The transfer cards that a tab shows, oldest first. */
export const receipts = (tab) =>
  tab.game.messages.contents
    .flatMap((message) => drawn(tab, message)?.querySelector("[data-kind=transfer]") ?? [])
    .map(textOf);

export const lastReceipt = (tab) => receipts(tab).at(-1);

export async function openParty(stage, tab) {
  await stage.play(tab.document.querySelector('[data-ag-button="Party.title"]').click());
  return topWindow(stage, tab);
}

/** In a level's window, the option whose words begin so. */
export const optionIn = (window, name) => window.all(".ag-choices label").find((each) => textOf(each).startsWith(name));

/** Ticks these options of a level's window. */
export async function pick(stage, window, ...names) {
  for (const name of names) await stage.play(optionIn(window, name).querySelector("input").click());
  return window;
}

/** The feature that every new character has, with its powers, as `carried` lists them. */
export const MANOEUVRES = ["Aim 1", "Brace 1", "Guard 1", "Hide 1", "Manoeuvres", "Shove 1", "Stand Up 1"];
