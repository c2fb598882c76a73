import { expect, test } from "vitest";
import { dragOf, dropOnToken, sheetOf, shells, topWindow } from "../sheets/support.ts";
import { cardText, lastNotice, onBothVersions } from "../support/table.ts";
import { closeAfter, crossing, expectAllOrNothing } from "../support/timing.ts";
import { dropAndReturn, miss, prepareGift, rope, SLOW, ward } from "./deals.ts";
import { campaign, carried, fromPack, lastReceipt, moneyOf, openParty, receipts } from "./support.ts";

onBothVersions("A tab that missed a change", (generation) => {
  const spare = { name: "Spare", type: "armor", system: { class: "light", price: 40, mods: { a: ward } } };
  const takeOutWard = async (stage, tab, hero) =>
    (await sheetOf(stage, tab, hero.actor(tab).items.getName("Spare"))).click("Take out Ward");

  test("hands over no suit with a mod that has since been taken out", async () => {
    const { stage, gm, player, hero, friend } = await campaign(generation, { items: [spare] });
    await miss(stage, gm, () => takeOutWard(stage, player, hero));
    await stage.play(dropOnToken(gm, friend, dragOf(hero.actor(gm).items.getName("Spare"))));
    gm.close();
    expect(lastReceipt(await stage.join("gm"))).toContain("Spare with Ward has been changed since it was offered.");
    expect([carried(hero), carried(friend)]).toEqual([["Spare 1", "Ward 1"], []]);
  });

  test("is not paid for such a mod", async () => {
    const { stage, gm, player, hero, open } = await campaign(generation, { items: [spare] });
    await miss(stage, player, () => takeOutWard(stage, gm, hero));
    const catalog = await open("Buy and Sell");
    await catalog.type("side", "sell");
    await catalog.click("Sell Spare");
    expect(lastReceipt(gm)).toContain("Spare with Ward has been changed since it was offered.");
    expect([carried(hero), moneyOf(hero)]).toEqual([["Spare 1", "Ward 1"], [0]]);
  });

  test("does not refuse a gift of money that it has not heard of", async () => {
    const { stage, gm, player, hero, friend } = await campaign(generation);
    await miss(stage, gm, () => stage.play(hero.actor(player).update({ "system.money": 100 })));
    await stage.play((await prepareGift(stage, player, hero, "money", "50"))());
    gm.close();
    await stage.join("gm");
    expect(moneyOf(hero, friend)).toEqual([50, 50]);
  });
});

onBothVersions("A transfer card", (generation) => {
  test("money that a waiting card will take cannot be offered again, and the rest can be spent", async () => {
    const { stage, gm, player, hero, open } = await campaign(generation, { system: { money: 100 } });
    await stage.play(gm.close());
    await stage.play((await prepareGift(stage, player, hero, "money", "80"))());
    await stage.play((await prepareGift(stage, player, hero, "money", "80"))());
    expect(lastNotice(player)).toBe("Hero has only 20, not 80.");
    await (await open("Buy and Sell")).click("Buy Machete");
    expect([carried(hero), moneyOf(hero)]).toEqual([["Machete 1"], [85]]);
  });

  test("money arrives though the only GM's socket has dropped, and gear waits for their reload", async () => {
    const { stage, gm, player, hero, friend } = await campaign(generation, { system: { money: 100 }, items: [rope] });
    const other = await stage.join("player2");
    await dropAndReturn(stage, gm);
    await topWindow(stage, gm).click("Play on");
    await stage.play((await prepareGift(stage, player, hero, "money", "50"))());
    expect(moneyOf(hero, friend)).toEqual([50, 50]);

    await stage.play((await prepareGift(stage, player, hero, "Rope", "2"))());
    expect([carried(hero), carried(friend)]).toEqual([["Rope 2"], []]);
    for (const tab of [player, other, gm]) expect(lastReceipt(tab)).toContain("when that tab is reloaded");
    const offer = topWindow(stage, gm);
    expect(offer.text()).toContain("A card in chat waits to move gear");
    await offer.click("Reload now");
    await stage.join("gm");
    expect([carried(hero), carried(friend), lastReceipt(other)]).toEqual([
      [],
      ["Rope 2"],
      "Handed over Hero Rope −2 Friend Rope +2",
    ]);
  });

  test.each([-60, 0, 60])(
    "of two gifts of the same money, %i ms apart, the second is refused by name",
    async (delay) => {
      const { stage, gm, player, hero, friend } = await campaign(generation, { ...SLOW, system: { money: 100 } });
      const third = await stage.creature({ name: "Third", type: "character", owner: "player3" });
      const own = await prepareGift(stage, player, hero, "money", "100");
      await crossing(stage.table, delay, own, await prepareGift(stage, gm, hero, "money", "100", "Third"));
      expect([moneyOf(hero), moneyOf(friend, third).sort((one, other) => one - other)]).toEqual([[0], [0, 100]]);
      expect([player, gm].map(lastNotice)).toContain("Nothing changed hands. Hero has only 0, not 100.");
    },
  );

  test.each([-60, 0, 60])(
    "two owners who sell one item, or spend one purse, %i ms apart make no money",
    async (delay) => {
      const { stage, gm, player, hero, open } = await campaign(generation, {
        ...SLOW,
        system: { money: 12 },
        items: [rope],
      });
      await stage.play(hero.actor(gm).update({ ownership: { default: 3 } }));
      const other = await stage.join("player2");
      await (await sheetOf(stage, other, hero.actor(other), "play")).click("Buy and Sell");
      const catalogues = [topWindow(stage, other), await open("Buy and Sell")];
      for (const catalogue of catalogues) await catalogue.type("side", "sell");
      await crossing(stage.table, delay, ...catalogues.map((each) => () => each.control("Sell Rope").click()));
      expect([moneyOf(hero), carried(hero)]).toEqual([[15], []]);
      for (const catalogue of catalogues) await catalogue.type("side", "buy");
      await crossing(stage.table, delay, ...catalogues.map((each) => () => each.control("Buy Machete").click()));
      expect([moneyOf(hero), carried(hero), hero.actor(player).system.money]).toEqual([[0], ["Machete 1"], 0]);
    },
  );

  test("is a receipt for the GMs and the owners on it, which names no creature that a player may not know", async () => {
    const { stage, gm, player, hero, friend, sheet } = await campaign(generation, { system: { money: 100 } });
    const [other, stranger] = [await stage.join("player2"), await stage.join("player3")];
    await stage.play(hero.token(gm).update({ name: "Masked" }));
    await sheet.drop(dragOf(await fromPack(stage, player, "Machete")));
    await stage.play((await prepareGift(stage, player, hero, "money", "5"))());
    const party = await openParty(stage, gm);
    party.control("money").value = "7";
    await party.click("Give to Each");
    for (const token of [{ name: "Mimic" }, { name: "Spy", hidden: true }, { name: "Trader", displayName: 50 }]) {
      const npc = await stage.creature({ items: [rope], token });
      await stage.play(dropOnToken(gm, friend, dragOf(npc.actor(gm).items.getName("Rope"))));
    }
    const common = ["Handed over Masked Money −5 Friend Money +5", "Pay Masked Money +7 Friend Money +7"];
    const gifts = (...names) => names.map((name) => `Handed over ${name} Rope −2 Friend Rope +2`);
    const bought = "Bought Masked Machete +1 Money −15";
    expect(receipts(gm)).toEqual([bought, ...common, ...gifts("Mimic", "Spy", "Trader")]);
    expect(receipts(player)).toEqual([bought, ...common]);
    expect(receipts(other)).toEqual([...common, ...gifts("Someone", "Someone unseen", "Trader")]);
    expect(receipts(stranger)).toEqual([]);
    const [receipt] = gm.game.messages.contents;
    expect(receipt.system.goods).toEqual([]);
    await expect(stage.play(gm.globals.armorGrade.undo(receipt))).rejects.toThrow("nothing that can be undone");
  });

  const DEALS = {
    async "a purchase"({ stage, player, sheet }) {
      const drag = dragOf(await fromPack(stage, player, "Standard Shells"));
      return [player, () => sheet.release(drag)];
    },
    async "a sale"({ player, open }) {
      const catalogue = await open("Buy and Sell");
      await catalogue.type("side", "sell");
      return [player, () => catalogue.control("Sell Rope").click()];
    },
    "a gift of money": async ({ stage, gm, hero }) => [gm, await prepareGift(stage, gm, hero, "money", "30")],
    "a gift of gear": async ({ stage, gm, hero }) => [gm, await prepareGift(stage, gm, hero, "Rope", "2")],
    async "the party's pay"({ stage, gm }) {
      const party = await openParty(stage, gm);
      party.control("money").value = "7";
      return [gm, () => party.control("Give to Each").click()];
    },
  };

  test.each(Object.keys(DEALS))("%s is finished by the next tab, whichever write was its tab's last", async (name) => {
    const whole = await expectAllOrNothing(async (nth) => {
      const table = await campaign(generation, { ...SLOW, system: { money: 100 }, items: [rope] });
      const { stage, gm, player, hero, friend } = table;
      const [tab, click] = await DEALS[name](table);
      (tab === gm ? player : gm).close();
      const writes = closeAfter(stage, tab, nth, { losesSent: true });
      await stage.play(click());
      tab.close();
      await stage.join(tab === gm ? "gm2" : "player");
      return { writes: writes(), state: [moneyOf(hero, friend), carried(hero), carried(friend)] };
    });
    expect(whole.state).not.toEqual([[100, 0], ["Rope 2"], []]);
  });

  test("a write that is held up until another tab has finished, and the gear is joined, doubles nothing", async () => {
    let slowTab;
    const latency = (_random, tab) => (tab === slowTab ? 9000 : 20);
    const { stage, gm, player, hero, friend } = await campaign(generation, { latency, items: [rope] });
    await stage.play(friend.actor(gm).createEmbeddedDocuments("Item", [rope]));
    const give = await prepareGift(stage, player, hero, "Rope", "2");
    const lead = await stage.join("gm2");
    lead.globals.Hooks.once("preCreateItem", () => void (slowTab = lead));
    const made = [];
    stage.table.server.onWrite(
      ({ action, documentName, tab }) => action === "create" && documentName === "Item" && made.push(tab.name),
    );
    await stage.play(give());
    expect([made.slice(0, 2), carried(hero), carried(friend)]).toEqual([[gm.name, lead.name], [], ["Rope 4"]]);
    expect(stage.table.errors.splice(0).filter(({ message }) => !message.includes("does not exist"))).toEqual([]);
  });

  test("one that has begun cannot be deleted", async () => {
    const { stage, gm, player, hero } = await campaign(generation, { system: { money: 100 } });
    closeAfter(stage, gm, 1, { losesSent: true });
    await stage.play((await prepareGift(stage, player, hero, "money", "30"))());
    await stage.play(player.game.messages.contents.at(-1).delete());
    expect([player.game.messages.size, lastNotice(player)]).toEqual([1, expect.stringContaining("cannot be deleted")]);
  });

  test("a player's forged card takes nothing of another's, makes nothing for a friend, and lands once", async () => {
    const { stage, gm, player, hero, friend } = await campaign(generation, { system: { money: 100 }, items: [rope] });
    await stage.play(friend.actor(gm).createEmbeddedDocuments("Item", [shells(9)]));
    await stage.play((await prepareGift(stage, player, hero, "money", "10"))());
    const card = player.game.messages.contents.at(-1);
    const { request } = card.toObject().system;
    const post = (more, goods = []) =>
      stage.play(
        player.globals.ChatMessage.create({
          type: "card",
          system: { request: { ...request, payments: [], ...more }, goods },
        }),
      );
    const lot = (from, name, to, count) => {
      const pieces = from
        ? [{ actor: from.uuid, item: from.actor(gm).items.getName(name).id, count, seen: "any" }]
        : [];
      return { lots: [{ name, img: null, pieces, shares: [{ to: to.uuid, count }] }] };
    };
    const gold = JSON.stringify({ name: "Gold", type: "gear" });
    const forgeries = [
      await post({
        payments: [
          { actor: friend.uuid, amount: -10 },
          { actor: hero.uuid, amount: 10 },
        ],
      }),
      await post({ payments: [{ actor: friend.uuid, amount: 999 }] }),
      await post(lot(friend, "Shells", hero, 9)),
      await post(lot(null, "Gold", friend, 1), [gold]),
    ];
    for (const forgery of forgeries) expect(cardText(gm, forgery)).toContain("does not own");
    expect(cardText(gm, await post(lot(hero, "Rope", friend, 50)))).toContain("There are 2 of Rope");
    await post(lot(hero, "Rope", friend, 2), [gold]);
    await stage.play(
      card.update({
        system: {
          done: false,
          request: {
            payments: [
              { actor: hero.uuid, amount: -90 },
              { actor: friend.uuid, amount: 90 },
            ],
          },
        },
      }),
    );
    const next = await stage.join("gm");
    expect(cardText(next, card)).toContain("edited");
    expect([moneyOf(hero, friend), carried(hero), carried(friend)]).toEqual([[90, 10], [], ["Rope 2", "Shells 9"]]);
  });
});
