import { expect, test } from "vitest";
import { lastNotice, onBothVersions, textOf } from "../support/table.ts";
import { crossing } from "../support/timing.ts";
import { slowTest } from "../support/versions.ts";
import { prepareGift, SLOW, ward } from "./deals.ts";
import { campaign, moneyOf, openParty } from "./support.ts";

onBothVersions("Money", (generation) => {
  slowTest("no field of a creature grows without a bound, however often it is paid", async () => {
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

  test("a payment that waits behind another is made, though the party's page is closed meanwhile", async () => {
    const { stage, gm, hero } = await campaign(generation, { latency: () => 2000 });
    const page = await openParty(stage, gm);
    for (const amount of ["5", "7"]) {
      page.control("money").value = amount;
      page.control("Give to Each").click();
      await stage.table.advance(1000);
    }
    await page.click("Close Window");
    expect(moneyOf(hero)).toEqual([12]);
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
