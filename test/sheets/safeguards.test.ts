import { expect, test } from "vitest";
import { cardsOf, lastNotice, onBothVersions, shotgun, skirmish, target, textOf } from "../support/table.ts";
import { adding, dragOf, dropOnToken, itemsOf, servo, sheetOf, shells, suit, topWindow, worldItem } from "./support.ts";

onBothVersions("what a slip of the hand cannot do", (generation) => {
  test("a sidebar NPC is a pattern: its item is copied, and its tokens keep theirs", async () => {
    const { stage, gm, hero, raider } = await skirmish(generation, { raider: { items: [shotgun()] } });
    const pattern = gm.game.actors.get(raider.token(gm).actorId);
    await stage.play(dropOnToken(gm, hero, dragOf(pattern.items.getName("Shotgun"))));
    expect([hero, raider].map((creature) => itemsOf(creature, "Shotgun").length)).toEqual([1, 1]);
  });

  test("a sidebar suit keeps a mod that is dragged from it, and players are told of neither", async () => {
    const { stage, gm, player, raider } = await skirmish(generation, { raider: { armor: { class: "light" } } });
    const plate = await worldItem(stage, suit("Plate", "heavy"));
    const sheet = await sheetOf(stage, gm, plate);
    await sheet.drop(dragOf(await worldItem(stage, servo("Servo", 5))));
    await stage.play(dropOnToken(gm, raider, sheet.drag(".ag-socket")));
    expect([plate.system.fitted.length, raider.actor(gm).system.derived.speed.total, player.floats]).toEqual([
      1,
      35,
      [],
    ]);
  });

  test("a signed number moves money, a quantity or maximum health, and AP is read in Roman numerals", async () => {
    const items = [shells(24), shotgun()];
    const { stage, player, hero } = await skirmish(generation, { items, hero: { system: { money: 100.1 } } });
    const sheet = await sheetOf(stage, player, hero.actor(player));
    await sheet.type("Money", "-20");
    await sheet.type("Quantity of Shells", "+10");
    await sheet.type("system.health.max", "+4");
    await (await sheetOf(stage, player, hero.actor(player).items.getName("Shotgun"))).type("AP", "II");
    expect(hero.stored.system).toMatchObject({ money: 80.1, health: { value: 24, max: 24 } });
    expect([itemsOf(hero, "Shells")[0].system.quantity, itemsOf(hero, "Shotgun")[0].system.ap]).toEqual([34, 2]);
  });

  test("a second like feature is warned of, and gear that has run out gives nothing", async () => {
    const fleet = { name: "Fleet", type: "feature", effects: [adding("bonuses.speed", 5)] };
    const charm = { name: "Charm", type: "gear", system: { quantity: 0 }, effects: [adding("bonuses.speed", 1)] };
    const { stage, gm, hero } = await skirmish(generation, { items: [fleet, charm] });
    await stage.play(dropOnToken(gm, hero, dragOf(await worldItem(stage, fleet))));
    expect(gm.notices.map(({ text }) => text)).toContain("Hero already has Fleet. Both count until you delete one.");
    expect(hero.actor(gm).system.derived.speed.total).toBe(40);
  });

  test("a second origin is warned of", async () => {
    const origin = (name) => ({ name, type: "feature", system: { kind: "origin" } });
    const { stage, gm, hero } = await skirmish(generation, { items: [origin("Frostborn")] });
    await stage.play(dropOnToken(gm, hero, dragOf(await worldItem(stage, origin("Ironhide")))));
    expect(gm.notices.map(({ text }) => text).join()).toContain("Hero already has Frostborn.");
  });

  test("healing asks before it goes to a targeted enemy, and a rest is told to the table", async () => {
    const items = [{ name: "Stim", type: "consumable" }];
    const sides = { hero: { token: { disposition: 1 } }, raider: { token: { disposition: -1 } } };
    const { stage, gm, player, hero, raider } = await skirmish(generation, { items, ...sides });
    const sheet = await sheetOf(stage, player, hero.actor(player));
    target(player, raider);
    await sheet.click("Use Stim");
    await topWindow(stage, player).click("No");
    expect([cardsOf(gm), itemsOf(hero, "Stim")[0].system.quantity, lastNotice(player)]).toEqual([[], 1, undefined]);
    await stage.play(sheet.all("[data-action=rest][data-key=long]")[0].click());
    expect(textOf(gm.document.querySelector("#chat"))).toContain("Long rest Hero");
  });
});
