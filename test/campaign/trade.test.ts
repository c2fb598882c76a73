import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../src/rules/tables.ts";
import { priceOf, resaleOf, sharesOf } from "../../src/rules/trade.ts";
import { dragOf, dropOnToken, shells, topWindow, worldItem } from "../sheets/support.ts";
import { drawn, lastNotice, onBothVersions, textOf, weapon } from "../support/table.ts";
import { campaign, carried, choose, fromPack, lastReceipt, moneyOf } from "./support.ts";

test("shares add up and differ by one at most, and selling in parts never pays more than selling at once", () => {
  const cents = fc.nat(100_000).map((count) => count / 100);
  const property = fc.property(cents, fc.integer({ min: 1, max: 9 }), fc.nat(50), (amount, among, more) => {
    const shares = sharesOf(amount, among);
    expect(sum(shares)).toBeCloseTo(amount, 6);
    expect(Math.floor(Math.max(...shares)) - Math.floor(Math.min(...shares))).toBeLessThanOrEqual(1);
    const ware = { price: amount, rarity: "common" };
    expect(resaleOf(ware, among) + resaleOf(ware, more)).toBeLessThanOrEqual(resaleOf(ware, among + more));
    expect(2 * resaleOf(ware, among)).toBeLessThanOrEqual(priceOf(ware, among));
  });
  fc.assert(property, { seed: 1 });
});

const mods = {
  a: {
    name: "Ward",
    img: "",
    description: "",
    price: 60,
    rarity: "common",
    slot: "elemental",
    element: "fire",
    order: 0,
    disabled: false,
    effects: [],
  },
};
const rope = { name: "Rope", type: "gear", system: { price: 3 } };
const stims = { name: "Stim", type: "consumable", system: { quantity: 3, price: 25, action: "heal", healing: "1d4" } };

onBothVersions("Buying and selling", (generation) => {
  test("every route charges a player: sheet, token, socket and picker", async () => {
    const { stage, player, hero, sheet, open } = await campaign(generation, {
      system: { money: 500 },
      armor: { class: "medium" },
    });
    const drag = async (name) => dragOf(await fromPack(stage, player, name));
    await sheet.drop(await drag("Standard Shells"));
    expect([moneyOf(hero), lastReceipt(player)]).toEqual([[480], "Bought Hero Standard Shells +20 Money −20"]);
    await stage.play(dropOnToken(player, hero, await drag("Machete")));
    await sheet.drop(await drag("Fire Ward"), ".ag-armor");
    const picker = await open("Fit a utility mod");
    expect(picker.text()).not.toContain("Seam Finder");
    await choose(picker, "mod", "Leg Servos: buy for 80");
    await picker.click("Fit");
    expect(moneyOf(hero)).toEqual([500 - 20 - 15 - 60 - 80]);
    expect(hero.actor(player).system.armor.system.fitted).toHaveLength(2);
  });

  test("a suit's mods are paid for, whether they come with it or are dragged out of it", async () => {
    const { stage, gm, player, hero, sheet } = await campaign(generation, { system: { money: 200 } });
    const suit = await worldItem(stage, {
      name: "Vest",
      type: "armor",
      system: { class: "light", price: 40, mods },
      ownership: { default: 2 },
    });
    await sheet.drop(dragOf(suit));
    await sheet.drop({ type: "FittedMod", suit: suit.uuid, id: "a" });
    expect([moneyOf(hero), carried(hero)]).toEqual([[40], ["Vest 1", "Ward 1"]]);
    await sheet.drop(dragOf(suit));
    expect(lastNotice(player)).toBe("Hero has 40, and Vest costs 100.");
    await stage.play(dropOnToken(gm, hero, dragOf(await fromPack(stage, gm, "Piledriver Cannon"))));
    expect([moneyOf(hero), carried(hero)]).toEqual([[40], ["Piledriver Cannon 1", "Vest 1", "Ward 1"]]);
  });

  test.each([
    ["AP Flechette Shells", "is too rare to be on sale here. Ask your GM."],
    ["Fireball", "comes only from building a character, a new level or a GM."],
    ["Dodge", "comes only from building a character, a new level or a GM."],
    ["Carapace", "is not for sale."],
  ])("%s is refused, unless the house rule is off", async (name, refusal) => {
    const { stage, gm, player, hero, sheet } = await campaign(generation, { system: { money: 900 } });
    const drag = dragOf(await fromPack(stage, player, name));
    await sheet.drop(drag);
    expect([lastNotice(player), carried(hero)]).toEqual([`${name} ${refusal}`, []]);
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", { trade: false }));
    await sheet.drop(drag);
    expect([moneyOf(hero), carried(hero).length]).toEqual([[900], 1]);
  });

  test.each([
    ["preCreateItem", [[50], []]],
    ["preUpdateActor", [[35], ["Machete 1"]]],
  ])("a purchase that is vetoed once at %s is made whole or not at all", async (hook, held) => {
    const { stage, player, hero, sheet } = await campaign(generation, { system: { money: 50 } });
    player.globals.Hooks.once(hook, () => false);
    await sheet.drop(dragOf(await fromPack(stage, player, "Machete")));
    expect([moneyOf(hero), carried(hero)]).toEqual(held);
  });

  test.each([
    ["preUpdateActor", [[0], ["Rope 1"]]],
    ["preDeleteItem", [[1], []]],
  ])("a sale that is vetoed once at %s is made whole or not at all", async (hook, held) => {
    const { player, hero, open } = await campaign(generation, { items: [rope] });
    const catalogue = await open("Buy and Sell");
    await catalogue.type("side", "sell");
    player.globals.Hooks.once(hook, () => false);
    await catalogue.click("Sell Rope");
    expect([moneyOf(hero), carried(hero)]).toEqual(held);
  });

  test("the worn suit and its mods are marked for sale, and selling it asks; a used consumable fetches less", async () => {
    const spare = { name: "Suit", type: "armor", system: { class: "heavy", price: 400 } };
    const medkit = (spent) => ({
      name: `Medkit ${spent}`,
      type: "consumable",
      system: { price: 60, uses: { max: 3, spent } },
    });
    const { stage, player, hero, open } = await campaign(generation, {
      armor: { class: "heavy", price: 400, mods },
      items: [spare, medkit(0), medkit(2), medkit(3)],
    });
    const catalogue = await open("Buy and Sell");
    await catalogue.type("side", "sell");
    const rows = () => catalogue.all(".ag-wares > li");
    expect(rows().map((row) => textOf(row.querySelector("strong")))).toEqual(["230", "200", "30", "10", "0"]);
    expect(rows().map((row) => /Worn Ward|Uses left: \d/.exec(textOf(row))?.[0])).toEqual([
      "Worn Ward",
      undefined,
      undefined,
      "Uses left: 1",
      "Uses left: 0",
    ]);
    for (const [answer, money] of [
      ["No", 0],
      ["Yes", 230],
    ]) {
      await stage.play(rows()[0].querySelector(".ag-deal").click());
      const question = topWindow(stage, player);
      expect(question.text()).toContain("Hero is wearing Suit, and will be unarmored. Its mods go with it: Ward.");
      await question.click(answer);
      expect(moneyOf(hero)).toEqual([money]);
    }
    await catalogue.click("Sell Medkit 2");
    await catalogue.click("Sell Medkit 3");
    expect([moneyOf(hero), lastNotice(player)]).toEqual([[240], "1 of Medkit 3 would fetch nothing."]);
  });

  test("the catalogue searches, compares, buys and sells", async () => {
    const gun = weapon("Gun", { dice: "2d4", type: "piercing" }, { price: 15, ammo: { kind: "shells" } });
    const { stage, player, hero, open } = await campaign(generation, {
      system: { money: 30 },
      items: [gun, stims],
      armor: { class: "light" },
    });
    const catalogue = await open("Buy and Sell");
    const shown = () => catalogue.all(".ag-wares > li:not([hidden])").map(textOf);
    const search = (text) =>
      Object.assign(catalogue.control("search"), { value: text }).dispatchEvent(new player.globals.Event("input"));
    search("heavy armor");
    expect(shown()[0]).toContain("+3 grade, −2 Evasion 400");
    search("crossbow AP");
    expect(shown()).toEqual([expect.stringMatching(/^Crossbow .*▲.* 35 Buy$/)]);
    search("SHELLS");
    await catalogue.type("How many Standard Shells", "7");
    await catalogue.click("Buy Standard Shells");
    expect([moneyOf(hero), shown().length, shown()[0]]).toEqual([[23], 2, expect.stringContaining("For your Gun")]);
    await catalogue.click("Show rarer gear");
    expect(catalogue.control("Buy AP Flechette Shells").disabled).toBe(true);
    await catalogue.type("side", "sell");
    await catalogue.type("How many Stim", "4");
    await catalogue.click("Sell Stim");
    expect(lastNotice(player)).toBe("There are only 3 of Stim now.");
    await catalogue.type("How many Stim", "1");
    await catalogue.click("Sell Stim");
    const sell = catalogue.control("Sell Gun");
    await stage.play([sell.click(), sell.click()]);
    expect([moneyOf(hero), carried(hero)]).toEqual([[23 + 12 + 7], ["Standard Shells 7", "Stim 2", "Suit 1"]]);
  });

  test("a kit makes a heavy suit powered, once, and no other", async () => {
    const kit = { name: "Kit", type: "gear", system: { powersSuit: true, price: 100, quantity: 2 } };
    const { stage, player, hero, sheet } = await campaign(generation, {
      items: [kit],
      armor: { class: "medium", price: 400 },
    });
    const suit = hero.actor(player).system.armor;
    await sheet.click("Fit Kit into the worn suit");
    expect(lastNotice(player)).toBe("Kit needs a heavy or superheavy suit that is being worn.");
    await stage.play(suit.update({ "system.class": "heavy" }));
    for (const _ of [1, 2]) await sheet.click("Fit Kit into the worn suit");
    expect([suit.system.suit.powered, suit.system.price, carried(hero), lastNotice(player)]).toEqual([
      true,
      500,
      ["Kit 1", "Suit 1"],
      "Suit is powered already.",
    ]);
  });
});

onBothVersions("Handing over and looting", (generation) => {
  async function hand({ open }, button, count) {
    const dialog = await open(button);
    dialog.control("count").value = count;
    await dialog.click("Hand Over");
  }

  test("a player gives part of a stack, a whole one by a drag, and money to another's character", async () => {
    const table = await campaign(generation, { system: { money: 30 }, items: [stims, rope] });
    const { stage, player, hero, friend } = table;
    for (const _ of [1, 2]) await hand(table, "Hand over Stim", "1");
    await stage.play(dropOnToken(player, friend, dragOf(hero.actor(player).items.getName("Rope"))));
    for (const amount of ["5", "5", "21"]) await hand(table, "Hand over money", amount);
    expect(lastNotice(player)).toBe("Hero has only 20, not 21.");
    expect([carried(hero), carried(friend), moneyOf(hero, friend)]).toEqual([
      ["Stim 1"],
      ["Rope 1", "Stim 2"],
      [20, 10],
    ]);
  });

  test("what no GM's tab applied stays with its giver, who may take it back, and the next GM's tab applies", async () => {
    const table = await campaign(generation, { system: { money: 30 }, items: [stims] });
    const { stage, gm, player, hero, friend, sheet } = table;
    gm.freeze();
    await hand(table, "Hand over Stim", "2");
    await hand(table, "Hand over money", "8");
    expect(sheet.text()).toContain("Being handed over");
    await stage.play(gm.close());
    await hand(table, "Hand over money", "1");
    expect([lastNotice(player), moneyOf(hero, friend)]).toEqual([
      "Nothing has changed hands yet. The card in chat waits for a GM.",
      [30, 0],
    ]);
    await stage.play(
      drawn(player, player.game.messages.contents.at(-1)).querySelector("[data-card-action=dismiss]").click(),
    );
    expect(lastReceipt(player)).toContain("Called off.");
    for (const _ of [1, 2]) await stage.join("gm");
    expect([carried(hero), carried(friend), moneyOf(hero, friend)]).toEqual([["Stim 1"], ["Stim 2"], [22, 8]]);
  });

  test("when a combat ends, the GM deals out the fallen's gear, mods and money", async () => {
    const { stage, gm, hero, friend } = await campaign(generation, {
      items: [weapon("Gun", [], { ammo: { kind: "shell" } })],
    });
    const first = await stage.creature({
      system: { money: 5 },
      armor: { class: "light", price: 40, mods },
      items: [shells(4), rope, weapon("Teeth", [])],
    });
    const { actorId } = first.token(gm);
    const [second, survivor] = [await stage.place(actorId), await stage.place(actorId)];
    const combat = gm.game.combats.get(await stage.combat([hero, friend, first, second, survivor]));
    await stage.play(gm.globals.armorGrade.damage([first.token(gm), second.token(gm)], { flat: 99, type: "force" }));
    await stage.play(combat.delete());
    const loot = topWindow(stage, gm);
    expect(loot.all(".ag-line-name").map(textOf)).toEqual(["Money 10", "Ward ×2", "Suit ×2", "Shells ×8", "Rope ×2"]);
    await choose(loot, "Who gets Ward", "Friend");
    await choose(loot, "Who gets Suit", "Hero");
    const deal = loot.control("Deal Out");
    await stage.play([deal.click(), deal.click()]);
    expect([carried(hero), carried(friend)]).toEqual([["Gun 1", "Shells 8", "Suit 1", "Suit 1"], ["Ward 2"]]);
    expect(hero.stored.items.flatMap(({ system }) => Object.keys(system.mods ?? {}))).toEqual([]);
    expect([moneyOf(hero, friend, first, second, survivor), carried(first), carried(survivor).length]).toEqual([
      [5, 5, 0, 0, 5],
      ["Rope 1", "Teeth 1"],
      4,
    ]);
  });

  test("a payer that is restored from a backup has that money again, and can pay it", async () => {
    const table = await campaign(generation, { system: { money: 5 } });
    const { stage, gm, hero, friend } = table;
    const backup = JSON.stringify(hero.stored);
    await hand(table, "Hand over money", "5");
    await stage.play(hero.actor(gm).importFromJSON(backup));
    await hand(table, "Hand over money", "5");
    expect(moneyOf(hero, friend)).toEqual([0, 10]);
  });

  test("a sidebar actor whose tokens are unlinked hands nothing over, as that would copy it", async () => {
    const table = await campaign(generation, { items: [stims] });
    const { stage, gm, player, hero, friend } = table;
    await stage.play([hero.token(gm).delete(), hero.actor(gm).update({ "prototypeToken.actorLink": false })]);
    await hand(table, "Hand over Stim", "1");
    expect([lastNotice(player), carried(hero), carried(friend)]).toEqual([
      "Stim cannot be handed over.",
      ["Stim 3"],
      [],
    ]);
  });

  test("Item Piles is told of gear and money, and is left the drops on its piles", async () => {
    const { stage, gm, hero } = await campaign(generation);
    const told = [];
    gm.game.modules.set("item-piles", { id: "item-piles", active: true });
    gm.game.itempiles = { API: { addSystemIntegration: (data) => told.push(data), isValidItemPile: () => true } };
    gm.globals.Hooks.callAll("item-piles-ready");
    const [{ ITEM_TRANSFORMER, ITEM_COST_TRANSFORMER, ITEM_QUANTITY_ATTRIBUTE, CURRENCIES }] = told;
    const [item, { getProperty }] = [await fromPack(stage, gm, "Standard Shells"), gm.globals.foundry.utils];
    expect([getProperty(item, ITEM_QUANTITY_ATTRIBUTE), getProperty(hero.actor(gm), CURRENCIES[0].data.path)]).toEqual([
      20, 0,
    ]);
    expect([
      typeof ITEM_TRANSFORMER({}),
      ITEM_COST_TRANSFORMER({ system: { price: 40, mods: { a: { price: 60 } } } }),
    ]).toEqual(["object", 100]);
    expect(dropOnToken(gm, hero, dragOf(item))).toBe(true);
  });
});
