import { describe, expect, test } from "vitest";
import { hash } from "../../src/schema/hash.ts";
import { shells } from "../sheets/support.ts";
import { cardText, lastNotice } from "../support/table.ts";
import { closeAfter, crossing, expectAllOrNothing } from "../support/timing.ts";
import { SLOW } from "./deals.ts";
import { market, prepare, stockOf, UNTOUCHED } from "./market.ts";
import { carried, moneyOf } from "./support.ts";

const IS_FULL = process.env.FULL === "1";

/** A purchase of two shells that waits, since no GM is online. `meanwhile` may edit the card. */
async function waitingPurchase(meanwhile) {
  const table = await market(14, { token: { actorLink: true } });
  const { stage, gm, player, shop } = table;
  const click = prepare(await shop(), "Buy", "Shells", 2);
  gm.close();
  await stage.play(click());
  const card = player.game.messages.contents.at(-1);
  await meanwhile({ ...table, card, request: structuredClone(card._source.system.request) });
  await stage.join("gm");
  return { ...table, text: cardText(player, card) };
}

describe("A merchant's card", () => {
  test.each(IS_FULL ? [0, 40] : [0])(
    "of two who buy the last rounds %i ms apart, one is refused and pays nothing",
    async (delay) => {
      const { stage, gm, player, hero, friend, trader, shop } = await market(13, SLOW);
      await stage.play(friend.actor(gm).update({ "system.money": 100 }));
      const second = await stage.join("player2");
      const first = prepare(await shop(), "Buy", "Shells", 5);
      await crossing(stage.table, delay, first, prepare(await shop(second, friend), "Buy", "Shells", 5));
      expect([carried(hero), carried(friend), stockOf(trader)]).toEqual([["Shells 5"], [], ["Rifle 1"]]);
      expect(moneyOf(hero, friend, trader)).toEqual([70, 100, 60]);
      expect([lastNotice(player), lastNotice(second)]).toEqual([
        undefined,
        "Nothing changed hands. Shells is sold out.",
      ]);
    },
  );

  test.runIf(IS_FULL).each([
    [13, "Buy", { money: [88, 42], hero: ["Shells 6"], stock: ["Rifle 1", "Shells 3"] }],
    [14, "Sell", { money: [104, 26], hero: ["Shells 2"], stock: ["Rifle 1", "Shells 7"] }],
  ])("is finished once if the GM's tab closes after any write (v%i, %s)", async (generation, verb, expected) => {
    const items = [shells(4, { price: 4, rarity: "rare" })];
    const whole = await expectAllOrNothing(async (nth) => {
      const { stage, gm, shop, state } = await market(generation, { items });
      const click = prepare(await shop(undefined, undefined, verb.toLowerCase()), verb, "Shells", 2);
      const writes = closeAfter(stage, gm, nth, { losesSent: true });
      await stage.play(click());
      await stage.join("gm");
      return { writes: writes(), state: state() };
    });
    expect(whole.state).toEqual(expected);
  });

  test("a slow tab's write of the stock cannot bring back what a later card sold", async () => {
    const { stage, gm, trader, shop, state } = await market(14, { token: { actorLink: true } });
    const window = await shop();
    const stack = trader.actor(gm).items.getName("Shells");
    await stage.play(prepare(window, "Buy", "Shells", 1)());
    const { system, flags } = stack.toObject();
    await stage.play(prepare(window, "Buy", "Shells", 2)());
    await stage.play(stack.update({ system: { quantity: system.quantity }, flags }, { diff: false }));
    expect(state()).toEqual({ money: [82, 48], hero: ["Shells 3"], stock: ["Rifle 1", "Shells 2"] });
  });

  const idOf = ({ trader }, name) => trader.stored.items.find((item) => item.name === name)._id;
  const EDITS = {
    "a lower price": [(request) => request.payments.forEach((each) => (each.amount /= 2)), "has changed from 6 to 12"],
    "the worn suit": [
      (request, table) => (request.lots[0].pieces[0].item = idOf(table, "Suit")),
      "Suit is not for sale",
    ],
    "no payment by the buyer": [(request) => request.payments.shift(), "Waiting for a GM."],
  };

  test.each(Object.keys(EDITS))("that is edited to %s moves nothing", async (name) => {
    const [edit, cause] = EDITS[name];
    const { text, state } = await waitingPurchase(async (table) => {
      edit(table.request, table);
      await table.stage.play(table.card.update({ system: { request: table.request } }));
    });
    expect(text).toContain(cause);
    expect(state()).toEqual(UNTOUCHED);
  });

  test("takes nothing from an NPC that is no merchant, even if the buyer has made it look begun", async () => {
    const { stage, gm, player, hero, trader, shop, state } = await market(14);
    await (await shop()).click("Buy Shells");
    const { system } = player.game.messages.contents.at(-1).toObject();
    await stage.play(trader.actor(gm).update({ "system.merchant.sells": false }));
    const before = state();
    const post = () =>
      stage.play(player.globals.ChatMessage.create({ type: "card", system: { request: system.request } }));
    expect(cardText(player, await post())).toContain("That merchant is not trading now.");
    gm.close();
    const card = await post();
    const mark = { _id: hash([card.id, 0, 0]), name: "Mark", type: "gear" };
    await stage.play(hero.actor(player).createEmbeddedDocuments("Item", [mark], { keepId: true }));
    await stage.join("gm");
    expect(cardText(player, card)).toContain("That merchant is not trading now.");
    expect(state()).toEqual({ ...before, hero: ["Mark 1", "Shells 1"] });
  });
});
