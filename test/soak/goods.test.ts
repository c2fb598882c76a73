/** The soak's audit of money and gear, shown writes that are sent to the server by hand, with no system running. */
import { expect, test } from "vitest";
import { Table } from "../../practice/headless/table.ts";
import { defaultWorld, fixedId } from "../../practice/shared/default-world.ts";
import { auditGoods } from "../../tools/soak/goods/audit.ts";
import { Goods } from "../../tools/soak/goods/goods.ts";
import { emptyTally } from "../../tools/soak/tally.ts";

const HERO = "Actor.hero";
const SCENE = `Scene.${fixedId("scene")}`;
const CORPSE = `${SCENE}.Token.corpse.Actor.corpse`;

const rations = (_id, quantity) => ({ _id, name: "rations", system: { quantity }, _stats: {} });

/** A hero with 100 money and 5 rations, and a corpse with 20 and 10. */
function openBooks() {
  const world = defaultWorld();
  const actor = (_id, money, count) => ({ _id, system: { money }, items: [rations("own", count)], effects: [] });
  world.Actor = [actor("hero", 100, 5), actor("corpse", 20, 10)];
  world.Scene[0].tokens = ["hero", "corpse"].map((id) => ({ _id: id, actorId: id, actorLink: id === "hero" }));
  const table = new Table({ generation: 14, world });
  const goods = new Goods(table, { faults: [], histories: new Map() }, new Set());
  const hooks = {};
  const tab = {
    name: "gm",
    game: { messages: new Map() },
    globals: { Hooks: { on: (name, listener) => (hooks[name] = listener) } },
  };
  goods.watch(tab);

  function write(action, documentName, parentUuid, data, options = { keepId: true, recursive: true }) {
    const request = { type: "write", id: 1, write: { action, documentName, parentUuid, data: [data], options } };
    table.server.receive({ tab, userId: fixedId("gm"), deliver: () => {} }, JSON.stringify(request));
  }
  const party = { goods, stage: { table }, upToDate: [], upToDateGM: tab };
  const tally = emptyTally();
  return {
    tally,
    audit: () => [...goods.referee.faults, ...auditGoods(party, tally, false)],
    post(_id, order, request) {
      goods.transfers.orders.push({ tab, ...order });
      const system = { request: { kind: "transfer", reason: order.reason, ...request } };
      write("create", "ChatMessage", null, { _id, system });
    },
    end: (_id, system = { done: true }) => write("update", "ChatMessage", null, { _id, system }),
    payHero(card, money) {
      const ledger = { own: { [card]: JSON.stringify({ type: "change", id: `${card}-transfer` }) } };
      write("update", "Actor", null, { _id: "hero", system: { money, ledger } });
    },
    giveHero: (id, count) => write("create", "Item", HERO, rations(id, count)),
    deleteCorpse: () => write("delete", "Token", SCENE, { _id: "corpse" }),
    /** Sets the hero's rations from a tab that shows `shown` of them. */
    setRations(shown, quantity) {
      const item = { uuid: `${HERO}.Item.own`, name: "rations", actor: { uuid: HERO }, _source: rations("own", shown) };
      const options = { recursive: true };
      hooks.preUpdateItem(item, { system: { quantity } }, options);
      write("update", "Item", HERO, { _id: "own", system: { quantity } }, options);
    },
  };
}

function buyFour(books, price) {
  const order = { reason: "buy", payments: { [HERO]: -12 }, gear: { name: "rations", to: HERO, count: 4 } };
  const lots = [{ name: "rations", shares: [{ to: HERO, count: 4 }] }];
  books.post("buy", order, { payments: [{ actor: HERO, amount: -price }], lots });
  books.payHero("buy", 100 - price);
  books.giveHero("bought", 4);
}

function lootDeletedCorpse(books, card, money) {
  const pieces = [{ actor: CORPSE, item: "own", count: 10 }];
  const payments = [
    { actor: CORPSE, amount: -20 },
    { actor: HERO, amount: 20 },
  ];
  books.post(
    card,
    { reason: "loot" },
    { payments, lots: [{ name: "rations", pieces, shares: [{ to: HERO, count: 10 }] }] },
  );
  books.deleteCorpse();
  books.payHero(card, money);
  books.giveHero(card, 10);
  books.end(card);
}

test("a purchase is judged by the model's price, and not by the card's", () => {
  const faultsAt = (price) => {
    const books = openBooks();
    buyFour(books, price);
    books.end("buy");
    return books.audit();
  };
  expect(faultsAt(12)).toEqual([]);
  expect(faultsAt(11)).toEqual([`the money stored on ${HERO} is 89, and the model says 88`]);
});

test("a transfer may not wait while a GM's tab is up to date", () => {
  const books = openBooks();
  buyFour(books, 12);
  expect(books.audit()).toEqual(["the transfer buy was never applied"]);
});

test("a refused transfer must have left nothing", () => {
  const books = openBooks();
  buyFour(books, 12);
  books.end("buy", { cancelled: "refused" });
  expect(books.audit().join()).toMatch(/cancelled transfer.*the money stored.*the count of rations/);
});

test("a deleted corpse can be looted once, and not twice", () => {
  const books = openBooks();
  lootDeletedCorpse(books, "first", 120);
  expect(books.audit()).toEqual([]);
  lootDeletedCorpse(books, "second", 140);
  expect(books.audit().join()).toMatch(/deleted with 20, and then paid out 40.*rations is 25, and the model says 15/);
});

test("a count may be off by as much as a crossed write explains, and no more", () => {
  const books = openBooks();
  const split = (id, shown, count) => {
    books.giveHero(id, count);
    books.setRations(shown, shown - count);
  };
  split("one", 5, 2);
  split("other", 5, 2);
  expect(books.audit()).toEqual([]);
  expect(books.tally).toMatchObject({ crossings: 1, countsOff: 1 });
  split("third", 5, 2);
  books.giveHero("stray", 1);
  expect(books.audit().join()).toMatch(/rations is 20, and the model says 17; .* explain 2/);
});
