import { expect, test } from "vitest";
import { onBothVersions, openStage, shotgun } from "../support/table.ts";
import { adding, sheetOf, shells } from "./support.ts";

const EDITING_ACTION = /^(remove|add(Item|Effect|Part|Change)|newSuit|pickImage)/;

/** The fields that can be changed, and the buttons that add, delete or replace something. */
function openControls(sheet) {
  const open = sheet
    .all(".window-content :is(button, input, select)")
    .filter((each) => !each.matches("[disabled], [readonly]"));
  const names = open.map(
    (each) => each.getAttribute("name") ?? (EDITING_ACTION.test(each.dataset.action) && each.dataset.action),
  );
  return [...new Set<string>(names.filter(Boolean))].sort();
}

onBothVersions("Play mode", (generation) => {
  test("every sheet leaves open only what changes in play", async () => {
    const stage = await openStage(generation);
    const { gm } = stage;
    const gun = { ...shotgun({ ammo: { kind: "shell" }, uses: { max: 2 } }), effects: [adding("bonuses.speed", 5)] };
    const talent = { name: "Knack", type: "feature", system: { kind: "talent", grants: ["Item.deleted000000000"] } };
    const items = [gun, shells(5), talent];
    const hero = (await stage.creature({ type: "character", items })).actor(gm);
    const raider = (await stage.creature({ items, armor: { class: "light" } })).actor(gm);
    const [effect] = await stage.play(hero.createEmbeddedDocuments("ActiveEffect", [adding("bonuses.speed", 5)]));
    const creature = ["health", "system.ammo.loaded", "system.money", "system.quantity"];
    for (const [document, expected] of [
      [hero, creature],
      [raider, creature],
      [hero.items.getName("Shotgun"), ["system.quantity", "system.uses.spent"]],
      [hero.items.getName("Knack"), []],
      [effect, []],
    ]) {
      expect(openControls(await sheetOf(stage, gm, document, "play"))).toEqual(expected);
      expect(openControls(await sheetOf(stage, gm, document, "edit"))).toContain("name");
    }
  });

  test("an open sheet follows its user's permission, down to limited and back", async () => {
    const stage = await openStage(generation);
    const hero = await stage.creature({ type: "character", owner: "player", items: [shotgun()] });
    const player = await stage.join("player");
    const sheet = await sheetOf(stage, player, hero.actor(player), "play");
    const whole = sheet.text(".window-content");
    const permit = (level) => stage.play(hero.actor(stage.gm).update({ ownership: { [player.game.user.id]: level } }));
    sheet.root.querySelector("prose-mirror").setAttribute("open", "");
    await permit(1);
    expect(sheet.text(".window-content")).toBe("Raider");
    await permit(3);
    expect(sheet.text(".window-content")).toBe(whole);
  });
});
