import { describe, expect, test } from "vitest";
import { dragOf, dropOnToken, sheetOf, shells, topWindow, ward } from "../sheets/support.ts";
import { drawn, lastNotice, textOf } from "../support/table.ts";
import { rope } from "./deals.ts";
import { market, prepare, stockOf, UNTOUCHED } from "./market.ts";
import { campaign, carried, choose, fromPack, lastReceipt, moneyOf } from "./support.ts";

const FIND = "At this table gear is bought and sold only at a merchant's. Buy and Sell lists those that you can see.";
const rows = (window) => window.all(".ag-wares > li").map(({ dataset }) => `${dataset.name} ${dataset.price}`);
const traders = (window) => window.all("[name=trader] option").map(textOf);

describe("A merchant", () => {
  test.each([
    [13, false],
    [14, true],
  ])("sells its priced gear at its markup, and buys for half (v%i, linked: %s)", async (generation, actorLink) => {
    const { stage, player, hero, trader, shop, state } = await market(generation, { token: { actorLink } });
    const window = await shop();
    expect(rows(window)).toEqual(["Rifle 60", "Shells 6"]);
    await stage.play(prepare(window, "Buy", "Shells", 3)());
    expect(lastReceipt(player)).toBe("Bought Hero Shells +3 Money −18 Trader Shells −3 Money +18");
    expect(window.text("[data-name=Shells]")).toContain("2 left");
    await stage.play(prepare(window, "Buy", "Shells", 3)());
    expect(lastNotice(player)).toBe("There are only 2 of Shells now.");
    await window.click("Buy Rifle");
    expect(state()).toEqual({ money: [22, 108], hero: ["Rifle 1", "Shells 3"], stock: ["Shells 2"] });
    await window.type("side", "sell");
    await stage.play(prepare(window, "Sell", "Shells", 2)());
    await window.click("Sell Rifle");
    expect(state()).toEqual({ money: [46, 84], hero: ["Shells 1"], stock: ["Rifle 1", "Shells 4"] });
    await window.type("side", "buy");
    await stage.play(prepare(window, "Buy", "Shells", 4)());
    expect([carried(hero), stockOf(trader)]).toEqual([["Shells 5"], ["Rifle 1"]]);
  });

  test("shows a weapon's damage in the customer's hands, as it is once bought", async () => {
    const { shop } = await market(14, { system: { money: 100, abilities: { str: 4, dex: 4 } } });
    const window = await shop();
    const figures = () => window.text("[data-name=Rifle]").match(/\d\.\d/g);
    const onSale = figures();
    await window.click("Buy Rifle");
    await window.type("side", "sell");
    expect([onSale.length, onSale]).toEqual([5, figures()]);
  });

  test("is made by a switch on its sheet, and each unlinked token has its own stock", async () => {
    const { stage, gm, player, trader, open } = await market(14, { merchant: { sells: false, markup: 0 } });
    const window = await open("Buy and Sell");
    expect(traders(window)).toEqual([]);
    const twin = await stage.place(trader.token(gm).actorId, { name: "Twin" });
    const sheet = await sheetOf(stage, gm, trader.token(gm).baseActor, "edit");
    await sheet.click("Merchant");
    await sheet.type("Markup %", "25");
    expect(traders(window)).toEqual(["Catalogue", "Trader", "Someone"]);
    await choose(window, "Trade with", "Someone");
    await window.click("Buy Shells");
    expect(lastReceipt(player)).toBe("Bought Hero Shells +1 Money −5 Someone Shells −1 Money +5");
    expect([stockOf(trader), stockOf(twin), moneyOf(trader, twin)]).toEqual([
      ["Rifle 1", "Shells 5"],
      ["Rifle 1", "Shells 4"],
      [30, 35],
    ]);
  });

  test("leaves a player's list when it is hidden or down, and a GM buys from a hidden one at its price", async () => {
    const { stage, gm, hero, trader, shop, state } = await market(13);
    const window = await shop();
    await stage.play(trader.token(gm).update({ hidden: true }));
    expect(window.text()).not.toContain("Trader");
    await (await shop(gm, hero)).click("Buy Rifle");
    expect(state()).toEqual({ money: [40, 90], hero: ["Rifle 1"], stock: ["Shells 5"] });
    await stage.play(trader.token(gm).update({ hidden: false }));
    expect(traders(window)).toEqual(["Catalogue", "Trader"]);
    await stage.play(trader.actor(gm).update({ "system.health.value": 0 }));
    expect(traders(window)).toEqual([]);
  });

  test("opens from its limited sheet, shows an item, and sells one of what is dragged from it", async () => {
    const { stage, gm, player, trader, sheet, state } = await market(14, { rules: { catalogue: false } });
    await stage.play(trader.token(gm).baseActor.update({ ownership: { default: 1 } }));
    await (await sheetOf(stage, player, trader.token(player).baseActor, "play")).click("Shop Here");
    const window = topWindow(stage, player);
    expect([traders(window), rows(window)]).toEqual([["Trader"], ["Rifle 60", "Shells 6"]]);
    await window.click("Rifle");
    expect(topWindow(stage, player).control("name").value).toBe("Rifle");
    const drag = (name) => sheet.drop(dragOf(trader.actor(player).items.getName(name)));
    for (const name of ["Suit", "Teeth", "Spark"]) {
      await drag(name);
      expect(lastNotice(player)).toBe(`${name} is not for sale.`);
    }
    await drag("Shells");
    expect(state()).toEqual({ money: [94, 36], hero: ["Shells 1"], stock: ["Rifle 1", "Shells 4"] });
  });

  test("in the sidebar sells a mod that is dragged to a suit, though the catalogue is closed", async () => {
    const { stage, gm, player, hero, sheet } = await market(14, {
      rules: { catalogue: false },
      armor: { class: "heavy" },
    });
    const items = [{ ...ward("fire", 2), system: { ...ward("fire", 2).system, price: 10 } }];
    const data = {
      name: "Smith",
      type: "npc",
      ownership: { default: 2 },
      system: { merchant: { sells: true } },
      items,
    };
    const { id } = await stage.play(gm.globals.Actor.create(data));
    const [stock] = player.game.actors.get(id).items;
    await sheet.drop(dragOf(stock), ".ag-armor");
    const { money, armor } = hero.actor(player).system;
    expect([money, armor.system.fitted.length, stock.system.quantity]).toEqual([90, 1, 1]);
  });

  test("refuses to buy what it cannot afford, and leaves the stack whole", async () => {
    const { stage, player, shop, state } = await market(13, { items: [shells(20, { price: 4 })] });
    await stage.play(prepare(await shop(undefined, undefined, "sell"), "Sell", "Shells", 16)());
    expect(lastNotice(player)).toBe("The merchant cannot afford to pay 32.");
    expect(state()).toEqual({ ...UNTOUCHED, hero: ["Shells 20"] });
  });

  test("charges no price that the buyer has not seen", async () => {
    const { stage, gm, player, trader, shop, state } = await market(14);
    const click = prepare(await shop(), "Buy", "Shells", 2);
    await stage.table.run(trader.actor(gm).update({ "system.merchant.markup": 100 }));
    await stage.table.advance(100);
    await stage.play(click());
    expect([lastNotice(player), state()]).toEqual(["The price of Shells has changed from 12 to 16.", UNTOUCHED]);
  });

  test("holds the money and the stock for a card that waits, until it is taken back or a GM joins", async () => {
    const { stage, gm, player, shop, state } = await market(13);
    const window = await shop();
    gm.close();
    await stage.table.settle();
    await window.click("Buy Rifle");
    await stage.play(prepare(window, "Buy", "Shells", 5)());
    expect(window.text()).toContain("This merchant has nothing for sale.");
    await choose(window, "Trade with", "Catalogue");
    await window.click("Buy Machete");
    expect([lastNotice(player), state()]).toEqual(["Hero has 10, and Machete costs 15.", UNTOUCHED]);
    const [first] = player.game.messages.contents;
    await stage.play(drawn(player, first).querySelector("[data-card-action=dismiss]").click());
    await stage.join("gm");
    expect(state()).toEqual({ money: [70, 60], hero: ["Shells 5"], stock: ["Rifle 1"] });
  });

  test("gives its stock away, counted, where players do not pay for gear", async () => {
    const { shop, state } = await market(14, { rules: { trade: false } });
    await (await shop()).click("Take Shells");
    expect(state()).toEqual({ money: [100, 30], hero: ["Shells 1"], stock: ["Rifle 1", "Shells 4"] });
  });
});

describe("Where and when a player may trade", () => {
  const HERO = { system: { money: 500 }, armor: { class: "medium" }, items: [rope] };

  /** Drags gear to the sheet, the token and the suit, and gives the notice that each drag brought. */
  async function dragAll({ stage, player, hero, sheet }) {
    const drag = async (name) => dragOf(await fromPack(stage, player, name));
    const before = player.notices.length;
    await sheet.drop(await drag("Standard Shells"));
    await stage.play(dropOnToken(player, hero, await drag("Machete")));
    await sheet.drop(await drag("Fire Ward"), ".ag-armor");
    return player.notices.slice(before).map(({ text }) => text);
  }

  test.each(process.env.FULL === "1" ? [true, false] : [true])(
    "a closed catalogue is closed by every route (trade: %s)",
    async (trade) => {
      const table = await campaign(14, { ...HERO, rules: { catalogue: false, trade } });
      const { stage, gm, player, hero, sheet, open } = table;
      expect(await dragAll(table)).toEqual([FIND, FIND, FIND]);
      await sheet.click("Fit a utility mod");
      expect(player.notices.map(({ text }) => text)).toEqual([FIND, FIND, FIND, FIND]);
      const window = await open("Buy and Sell");
      if (trade) await window.type("side", "sell");
      expect([rows(window), window.text(".ag-closed")]).toEqual([[], FIND]);
      await stage.play(dropOnToken(gm, hero, dragOf(await fromPack(stage, gm, "Machete"))));
      expect([moneyOf(hero), carried(hero)]).toEqual([[500], ["Machete 1", "Rope 2", "Suit 1"]]);
    },
  );

  test.runIf(process.env.FULL === "1")("a character is still built with the catalogue closed", async () => {
    const { hero, open } = await campaign(13, { rules: { catalogue: false } });
    const builder = await open("Build");
    await choose(builder, "Archetype", "Outrider");
    await builder.click("Make This Character");
    expect(carried(hero)).toContain("Medium Armor 1");
  });

  test("nobody buys or sells in a running combat, unless a GM does it for them", async () => {
    const table = await market(13, HERO);
    const { stage, gm, player, hero, trader, shop } = table;
    const combat = gm.game.combats.get(await stage.combat([hero]));
    await stage.play(combat.startCombat());
    const refusal = "Hero is in a running combat, where only a GM can buy or sell for them.";
    expect(await dragAll(table)).toEqual([refusal, refusal, refusal]);
    const window = await shop();
    await window.click("Buy Rifle");
    await window.type("side", "sell");
    await window.click("Sell Rope");
    await choose(window, "Trade with", "Catalogue");
    await window.click("Sell Rope");
    expect(player.notices.map(({ text }) => text)).toEqual(Array(6).fill(refusal));
    await (await shop(gm, hero)).click("Buy Rifle");
    expect([moneyOf(hero), carried(hero)]).toEqual([[440], ["Rifle 1", "Rope 2", "Suit 1"]]);
    await stage.play(combat.delete());
    await stage.play(gm.game.combats.get(await stage.combat([trader])).startCombat());
    await choose(window, "Trade with", "Trader");
    await window.click("Sell Rope");
    expect(lastNotice(player)).toBe("The merchant is in a running combat, and does not trade until it ends.");
  });
});
