import { expect, test } from "vitest";
import { dragOf, dropOnToken, sheetOf, shells, topWindow } from "../sheets/support.ts";
import { cardText, drawn, lastNotice, onBothVersions, textOf, weapon } from "../support/table.ts";
import { closeAfter, crossing, expectAllOrNothing } from "../support/timing.ts";
import { campaign, carried, choose, fromPack, lastReceipt, moneyOf, openParty, receipts } from "./support.ts";

const SLOW = { latency: () => 50 };
const rope = { name: "Rope", type: "gear", system: { price: 3, quantity: 2 } };
const ward = { name: "Ward", price: 60, slot: "elemental", element: "fire" };

/** Opens Hand Over and fills it in. The returned function clicks its button, and leaves the clock alone. */
async function prepareGift(stage, tab, giver, what, count, to = "Friend") {
  await (await sheetOf(stage, tab, giver.actor(tab), "play")).click(`Hand over ${what}`);
  const dialog = topWindow(stage, tab);
  await choose(dialog, "to", to);
  dialog.control("count").value = count;
  return () => dialog.control("Hand Over").click();
}

async function dropAndReturn(stage, tab) {
  await stage.play(tab.disconnect());
  await stage.play(tab.reconnect());
}

/** Drops a tab's socket while something happens, after which its user chooses to play on without a reload. */
async function miss(stage, tab, meanwhile = async () => {}) {
  await stage.play(tab.disconnect());
  await meanwhile();
  await stage.play(tab.reconnect());
  await topWindow(stage, tab).click("Play on");
}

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

onBothVersions("Loot", (generation) => {
  /** Ends a combat in which so many Raiders fell, and gives the loot's window. */
  async function afterFight(count, options = {}, fighters = async () => []) {
    const table = await campaign(generation, options);
    const { stage, gm, hero, friend } = table;
    const first = await stage.creature({
      system: { money: 5, health: { value: 0, max: 9 } },
      armor: { class: "light", price: 40, mods: { a: ward } },
      items: [shells(4), weapon("Pistol", [], { price: 10 })],
    });
    const fallen = [first];
    while (fallen.length < count) fallen.push(await stage.place(first.token(gm).actorId));
    await stage.play(
      gm.game.combats.get(await stage.combat([hero, friend, ...(await fighters(stage)), ...fallen])).delete(),
    );
    return { ...table, fallen, loot: topWindow(stage, gm) };
  }

  const kitOf = (count) => [
    ...Array(count).fill("Pistol 1"),
    `Shells ${4 * count}`,
    ...Array(count).fill("Suit 1"),
    `Ward ${count}`,
  ];

  test.each([0, 100, 5000])(
    "all of it arrives in a few round trips, though the bodies are deleted %i ms later",
    async (delay) => {
      const { stage, gm, hero, friend, fallen, loot } = await afterFight(8, SLOW);
      await choose(loot, "all", "Hero");
      const clicked = stage.table.now;
      let done;
      stage.table.server.onWrite(({ data }) => data[0].system?.done && (done = stage.table.now));
      const ids = fallen.map((each) => each.token(gm).id);
      await crossing(
        stage.table,
        delay,
        () => loot.control("Deal Out").click(),
        async () => {
          return gm.game.scenes.contents[0].deleteEmbeddedDocuments("Token", ids);
        },
      );
      expect([carried(hero), moneyOf(hero, friend)]).toEqual([kitOf(8), [20, 20]]);
      expect(done - clicked).toBeLessThanOrEqual(400);
      expect(lastReceipt(gm)).toBe("Loot Hero Ward +8 Suit +8 Shells +32 Pistol +8 Money +20 Friend Money +20");
    },
  );

  test("any GM's tab finishes a deal, with one of each fitted mod, whichever write was the dealer's last", async () => {
    const whole = await expectAllOrNothing(async (nth) => {
      const { stage, gm, hero, friend, fallen, loot } = await afterFight(1, SLOW);
      await choose(loot, "Who gets Ward", "Friend");
      await choose(loot, "Who gets Shells", "Hero");
      const writes = closeAfter(stage, gm, nth, { losesSent: true });
      await loot.click("Deal Out");
      gm.close();
      const next = await stage.join("gm2");
      const { fitted } = fallen[0].actor(next).system.armor.system;
      return {
        writes: writes(),
        state: [fitted.length, [hero, friend, ...fallen].map(carried), moneyOf(hero, friend, ...fallen)],
      };
    });
    expect(whole.state).toEqual([0, [["Shells 4"], ["Ward 1"], ["Pistol 1", "Suit 1"]], [3, 2, 0]]);
  });

  test.each([false, true])(
    "two GMs who deal it at once deal it once (the bodies are deleted: %s)",
    async (isCleared) => {
      const { stage, gm, hero, friend, fallen, loot } = await afterFight(2, SLOW);
      const second = await stage.join("gm2");
      await (await openParty(stage, second)).click("Loot the Scene");
      const windows = [loot, topWindow(stage, second)];
      for (const each of windows) await choose(each, "all", "Hero");
      for (const each of windows) each.control("Deal Out").click();
      await stage.table.advance(1);
      const ids = isCleared ? fallen.map((each) => each.token(gm).id) : [];
      await stage.play(isCleared && gm.game.scenes.contents[0].deleteEmbeddedDocuments("Token", ids));
      expect([carried(hero), moneyOf(hero, friend)]).toEqual([kitOf(2), [5, 5]]);
      expect(lastReceipt(gm)).toContain("Nothing changed hands. Ward has already gone elsewhere.");
    },
  );

  const clearAway = (stage, tab, fallen) =>
    stage.play(
      tab.game.scenes.contents[0].deleteEmbeddedDocuments(
        "Token",
        fallen.map((each) => each.token(tab).id),
      ),
    );

  async function dealAll(stage, tab, taker) {
    await (await openParty(stage, tab)).click("Loot the Scene");
    const loot = topWindow(stage, tab);
    await choose(loot, "all", taker);
    await loot.click("Deal Out");
    return tab.game.messages.contents.at(-1);
  }

  test("a card that waits with the last of deleted bodies cannot be deleted, and is applied later", async () => {
    const { stage, gm, hero, fallen, loot } = await afterFight(2, SLOW);
    await choose(loot, "Who gets Ward", "Hero");
    await loot.click("Deal Out");
    await miss(stage, gm);
    const card = await dealAll(stage, gm, "Hero");
    await clearAway(stage, gm, fallen);
    await stage.play(card.delete());
    expect(lastNotice(gm)).toContain("all that is left of what a deleted token carried");
    gm.close();
    await stage.join("gm");
    expect(carried(hero)).toEqual(kitOf(2));
  });

  test("a deal that was dismissed can never be applied", async () => {
    const { stage, gm, hero, friend, fallen, loot } = await afterFight(2, SLOW);
    await miss(stage, gm);
    await choose(loot, "all", "Hero");
    await loot.click("Deal Out");
    const { id } = gm.game.messages.contents.at(-1);
    const button = (tab, name) => drawn(tab, tab.game.messages.get(id)).querySelector(`[data-card-action=${name}]`);
    const apply = button(gm, "apply");
    await stage.play(button(gm, "dismiss").click());
    await stage.play(apply.click());
    gm.close();
    const next = await stage.join("gm");
    await dealAll(stage, next, "Friend");
    await clearAway(stage, next, fallen);
    expect(button(next, "apply")).toBeNull();
    expect([carried(hero), carried(friend), moneyOf(hero, friend)]).toEqual([[], kitOf(2), [5, 5]]);
  });

  test("a partly used stack that is split keeps all its uses", async () => {
    const { stage, gm, hero, friend, fallen, loot } = await afterFight(1);
    const medkit = {
      name: "Medkit",
      type: "consumable",
      system: { price: 9, quantity: 3, uses: { max: 3, spent: 2 } },
    };
    await stage.play(fallen[0].actor(gm).createEmbeddedDocuments("Item", [medkit]));
    await choose(loot, "Who gets Medkit", "Split");
    loot.control("Medkit for Hero").value = "1";
    await loot.click("Deal Out");
    const spent = (each) => each.actor(gm).items.getName("Medkit").system.uses.spent;
    expect([hero, friend, ...fallen].map(spent)).toEqual([0, 0, 2]);
  });

  test("only those who fought and live get a share, a mod that is left stays, and a lot can be split", async () => {
    const { hero, friend, fallen, loot } = await afterFight(3, {}, async (stage) => {
      await stage.creature({ name: "Spare", type: "character", owner: "player3" });
      const dead = await stage.creature({ name: "Dead", type: "character", owner: "player3" });
      await stage.play(dead.actor(stage.gm).toggleStatusEffect("dead"));
      return [dead];
    });
    expect([...loot.control("Who gets Suit").options].map(textOf)).toEqual(["Leave", "Hero", "Friend", "Split…"]);
    await choose(loot, "Who gets Suit", "Split");
    await choose(loot, "Who gets Shells", "Split");
    expect(["Hero", "Friend"].map((name) => loot.control(`Suit for ${name}`).value)).toEqual(["2", "1"]);
    loot.control("Shells for Hero").value = "7";
    await loot.click("Deal Out");
    expect([carried(hero), moneyOf(hero)]).toEqual([[], [0]]);
    loot.control("Shells for Hero").value = "0";
    await loot.click("Deal Out");
    expect([carried(hero), carried(friend), moneyOf(hero, friend)]).toEqual([
      ["Suit 1", "Suit 1"],
      ["Shells 6", "Suit 1"],
      [8, 7],
    ]);
    expect(hero.stored.items.flatMap(({ system }) => Object.keys(system.mods))).toEqual([]);
    expect(fallen.map(carried)).toEqual([
      ["Pistol 1", "Ward 1"],
      ["Pistol 1", "Shells 2", "Ward 1"],
      ["Pistol 1", "Shells 4", "Ward 1"],
    ]);
  });
});

onBothVersions("Money", (generation) => {
  test("no field of a creature grows without a bound, however often it is paid", async () => {
    const { stage, gm, hero } = await campaign(generation);
    const party = await openParty(stage, gm);
    const sizes = [];
    for (let payment = 1; payment <= 240; payment++) {
      party.control("money").value = "1";
      await party.click("Give to Each");
      await stage.play(gm.game.messages.contents[0].delete());
      sizes.push(JSON.stringify(hero.stored).length);
    }
    expect(moneyOf(hero)).toEqual([240]);
    expect(Math.max(...sizes.slice(220))).toBeLessThan(Math.max(...sizes.slice(200, 220)) + 300);
    expect(hero.stored.flags["armor-grade"] ?? {}).toEqual({});
  });

  test("a macro's write crosses a gift and both count; a copy and a token start from what their actor has", async () => {
    const { stage, gm, player, hero, friend } = await campaign(generation, { ...SLOW, system: { money: 100 } });
    const give = await prepareGift(stage, player, hero, "money", "30");
    await crossing(stage.table, 120, give, () => hero.actor(player).update({ "system.money": 110 }));
    expect(moneyOf(hero, friend)).toEqual([80, 30]);
    const copy = await stage.play(gm.globals.Actor.create(hero.actor(gm).toObject()));
    const raider = await stage.creature({ system: { money: 4 } });
    await stage.play(gm.globals.armorGrade.damage(raider.token(gm), { flat: 1, type: "force" }));
    await stage.play(raider.token(gm).baseActor.update({ "system.money": 9 }));
    expect([copy.system.money, raider.actor(gm).system.money]).toEqual([80, 9]);
    await stage.play(raider.token(gm).update({ "delta.system.money": 2 }));
    await stage.play(raider.actor(gm).update({ "system.money": 3 }));
    await stage.play(raider.token(gm).update({ "delta.system.money": 6 }));
    expect([raider.actor(gm).system.money, raider.token(gm).baseActor.system.money]).toEqual([6, 9]);
  });

  test("money that is written to a token's delta leaves its hits open to Undo", async () => {
    const { stage, gm } = await campaign(generation);
    const raider = await stage.creature({ system: { money: 4, health: { value: 9, max: 9 } } });
    await stage.play(raider.actor(gm).update({ "system.money": 3 }));
    const card = await stage.play(gm.globals.armorGrade.damage(raider.token(gm), { flat: 2, type: "force" }));
    await stage.play(raider.token(gm).update({ "delta.system.money": 6 }));
    await stage.play(gm.globals.armorGrade.undo(card));
    expect([raider.health, raider.actor(gm).system.money]).toEqual([9, 6]);
  });

  test("a sum may have its thousands marked, and has a limit", async () => {
    const { player, hero, sheet } = await campaign(generation);
    await sheet.type("Money", "1,200.5");
    await sheet.type("Money", "+1,000");
    for (const typed of ["1,20", "0,500", "99999999999999"]) await sheet.type("Money", typed);
    expect([moneyOf(hero), lastNotice(player)]).toEqual([[2200.5], "Money can be at most 999999999."]);
  });

  test("the Gear tab tells apart suits by their mods, and the catalogue warns before a suit is bought", async () => {
    const spare = { name: "Spare", type: "armor", system: { class: "light", mods: { a: ward } } };
    const { sheet, open } = await campaign(generation, { items: [spare] });
    expect(textOf(sheet.control("Wear Spare").closest("li"))).toContain("Ward");
    const catalogue = await open("Buy and Sell");
    const rowOf = (name) => textOf(catalogue.control(`Buy ${name}`).closest("li"));
    expect(["Light Armor", "Heavy Armor"].map((name) => rowOf(name).includes("Not proficient"))).toEqual([false, true]);
  });

  test("coins that are spent twice at once leave a debt, which can be paid off", async () => {
    const { stage, gm, player, hero, sheet } = await campaign(generation, { ...SLOW, system: { money: 10 } });
    await stage.play([gm, player].map((tab) => hero.actor(tab).update({ "system.money": 0 })));
    expect([moneyOf(hero), sheet.control("Money").value]).toEqual([[-10], "-10"]);
    await sheet.type("Money", "+4");
    await sheet.type("Money", "-1");
    expect([moneyOf(hero), lastNotice(player)]).toEqual([[-6], expect.stringContaining("0 or more")]);
  });
});
