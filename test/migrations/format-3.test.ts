import { expect, test } from "vitest";
import { carried, moneyOf } from "../campaign/support.ts";
import { shells } from "../sheets/support.ts";
import { builtWith } from "../support/build.ts";
import { onBothVersions, openStage, skirmish, weapon } from "../support/table.ts";

const flagged = (data, flags) => ({ ...data, flags: { "armor-grade": flags } });

onBothVersions("What a format 2 world had in flight", (generation) => {
  /** A format 2 world of two characters, which `arrange` leaves as that version's closed tabs would have. */
  async function reopened(arrange) {
    const stage = await openStage(generation);
    const hero = await stage.creature({ name: "Hero", type: "character", owner: "player", items: [shells(9)] });
    const friend = await stage.creature({ name: "Friend", type: "character", owner: "player2", system: { money: 5 } });
    await stage.play(stage.gm.game.settings.set("armor-grade", "format", 2));
    const world = stage.table.server.snapshot();
    const [from, to] = world.Actor;
    arrange({ from, to, uuids: { from: hero.uuid, to: friend.uuid, item: `${hero.uuid}.Item.${from.items[0]._id}` } });
    const next = await openStage(generation, { world });
    // A migration can run twice.
    await next.play(next.gm.game.settings.set("armor-grade", "format", 2));
    await next.join("gm2");
    const saved = next.table.server.snapshot().Actor;
    expect(JSON.stringify(saved)).not.toMatch(/"(payments|received|sent|unfilled|isFirst)"/);
    const creatures = saved.map((stored) => ({ stored }));
    return [creatures.map(carried), moneyOf(...creatures)];
  }

  test("money that had left its payer arrives once, or goes back if its receiver is gone", async () => {
    const held = await reopened(({ from, to, uuids }) => {
      const payment = (amount, more) => ({ from: uuids.from, to: uuids.to, amount, ...more });
      const payments = {
        open: payment(7),
        arrived: payment(5),
        over: null,
        lost: payment(2, { to: "Actor.gone" }),
        copied: payment(99, { from: "Actor.other" }),
      };
      Object.assign(from, flagged({}, { payments }));
      Object.assign(to, flagged({}, { received: { arrived: true, over: true } }));
    });
    expect(held).toEqual([
      [["Shells 9"], []],
      [2, 12],
    ]);
  });

  test("gear that was sent arrives", async () => {
    const held = await reopened(({ from, uuids }) =>
      Object.assign(from.items[0], flagged({}, { sent: { from: uuids.from, to: uuids.to } })),
    );
    expect(held[0]).toEqual([[], ["Shells 9"]]);
  });

  test("gear that had been made twice is kept once, with the count that its source had last", async () => {
    const held = await reopened(({ from, to, uuids }) => {
      const arrival = (_id) =>
        flagged(
          { ...from.items[0], ...shells(10), _id },
          { arrival: { to: uuids.to, from: uuids.item, isFirst: false }, sent: null, unfilled: false },
        );
      to.items.push(arrival("first00000000000"), arrival("second0000000000"));
    });
    expect(held[0]).toEqual([[], ["Shells 9"]]);
  });

  test("gear whose source was already deleted is kept, and joins its like", async () => {
    const held = await reopened(({ from, uuids }) => {
      const arrival = (_id, more) =>
        flagged({ ...from.items[0], _id }, { arrival: { to: uuids.from, isFirst: true, ...more } });
      from.items.push(
        arrival("first00000000000", { from: `${uuids.to}.Item.gone` }),
        arrival("second0000000000", { from: "" }),
      );
    });
    expect(held[0]).toEqual([["Shells 27"], []]);
  });
});

/** Makes every function of a migration's file note that it ran. */
const noteMigrations = {
  name: "note-migrations",
  enforce: "post",
  transform(code, id) {
    if (!id.includes("/migrations/")) return null;
    const note = `globalThis.migrationsRun?.push(${JSON.stringify(id)})`;
    const edits = [];
    JSON.stringify(this.parse(code), (_key, node) => {
      const { body } = /Function/.test(node?.type ?? "") ? node : {};
      if (body?.type === "BlockStatement") edits.push([body.start + 1, `${note};`]);
      else if (body) edits.push([body.start, `(${note}, `], [body.end, ")"]);
      return node;
    });
    edits.sort(([one], [other]) => other - one);
    return edits.reduce((text, [at, added]) => text.slice(0, at) + added + text.slice(at), code);
  },
};

test("no migration runs on a shot, in the attacker's tab or the GM's", async () => {
  const script = `globalThis.migrationsRun = [];${await builtWith([], noteMigrations)}`;
  const gun = weapon("Gun", { dice: "1d4", type: "cold" }, { ammo: { kind: "shell" } });
  const options = { patch: () => script, items: [gun, shells(5)], raider: { armor: { class: "light" } } };
  const { gm, player, raider, attack } = await skirmish(14, options);
  const ran = () => [gm, player].flatMap(({ globals }) => globals.migrationsRun.splice(0));
  expect(ran()).not.toEqual([]);
  await attack("Gun", [19, 4]);
  expect([raider.health, ran()]).toEqual([16, []]);
});
