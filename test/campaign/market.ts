/** What the tests of merchants share. */
import { sheetOf, shells, topWindow } from "../sheets/support.ts";
import { target, weapon } from "../support/table.ts";
import { campaign, carried, moneyOf } from "./support.ts";

const STOCK = [
  shells(5, { price: 4, rarity: "rare" }),
  weapon("Rifle", { dice: "1d10", type: "piercing" }, { price: 40 }),
  weapon("Teeth", { dice: "1d4", type: "piercing" }),
  weapon("Spark", { dice: "1d4", type: "fire" }, { kind: "power", price: 9 }),
];

/** A campaign with a merchant who has 30, wears a priced suit, and marks up by half. The hero has 100. */
export async function market(generation, { token, merchant = { sells: true, markup: 50 }, ...options } = {}) {
  const table = await campaign(generation, { system: { money: 100 }, ...options });
  const { stage, gm, player, hero } = table;
  const trader = await stage.creature({
    name: "Trader",
    system: { money: 30, merchant },
    armor: { class: "light", price: 40 },
    items: STOCK,
    token: { displayName: gm.globals.CONST.TOKEN_DISPLAY_MODES.HOVER, ...token },
  });

  /** Opens Buy and Sell at the merchant's, by targeting its token. */
  async function shop(tab = player, customer = hero, side = "buy") {
    await stage.play(target(tab, trader));
    await (await sheetOf(stage, tab, customer.actor(tab), "play")).click("Buy and Sell");
    const window = topWindow(stage, tab);
    if (side !== "buy") await window.type("side", side);
    return window;
  }
  const state = () => ({ money: moneyOf(hero, trader), hero: carried(hero), stock: stockOf(trader) });
  return { ...table, trader, shop, state };
}

export const stockOf = (trader) => carried(trader).filter((item) => !/^(Teeth|Spark|Suit)/.test(item));

export const UNTOUCHED = { money: [100, 30], hero: [], stock: ["Rifle 1", "Shells 5"] };

/** Types a count, and gives the click that buys or sells so many. That leaves the clock alone. */
export function prepare(window, verb, name, count) {
  window.control(`How many ${name}`).value = count;
  const button = window.control(`${verb} ${name}`);
  return () => button.click();
}
