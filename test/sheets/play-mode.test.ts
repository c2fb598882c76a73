import { expect, test } from "vitest";
import { onBothVersions, openStage, shotgun, textOf } from "../support/table.ts";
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
      [raider, [...creature, "rank"].sort()],
      [hero.items.getName("Shotgun"), ["system.quantity", "system.uses.spent"]],
      [hero.items.getName("Knack"), []],
      [effect, []],
    ]) {
      expect(openControls(await sheetOf(stage, gm, document, "play"))).toEqual(expected);
      expect(openControls(await sheetOf(stage, gm, document, "edit"))).toContain("name");
    }
  });

  test("a creature's fields show their totals, and in edit mode what is stored", async () => {
    const stage = await openStage(generation);
    const { gm } = stage;
    const hero = await stage.creature({ type: "character", items: [shotgun()], system: { stacks: { chilled: 1 } } });
    const added = {
      "health.max": 10,
      "abilities.str": 2,
      proficiency: 1,
      "bonuses.toughness": 1,
      "bonuses.attacks": 1,
      leastFlammability: "very",
      resist: "cold",
      skills: "lore",
    };
    const effects = Object.entries(added).map(([key, value]) => adding(key, value));
    await stage.play(hero.actor(gm).createEmbeddedDocuments("ActiveEffect", effects));
    await stage.play(hero.actor(gm).modifyTokenAttribute("health", -10, true));
    const paths = ["health.max", "abilities.str", "proficiency", "speed", "toughness", "attacks", "flammability"];
    const shown = (sheet) => [
      sheet.control("health").value,
      ...paths.map((path) => sheet.control(`system.${path}`).value),
      sheet
        .all("[name='system.resist'], [name='system.skills']")
        .flatMap(({ checked, value }) => (checked ? value : [])),
      sheet.all(".ag-added").map(textOf),
    ];
    const playing = await sheetOf(stage, gm, hero.actor(gm), "play");
    expect(shown(playing)).toEqual(["20", "30", "+2", "3", "25", "1", "2", "very", ["lore", "cold"], []]);
    const editing = await sheetOf(stage, gm, hero.actor(gm), "edit");
    expect(shown(editing)).toEqual(["20", "20", "+0", "2", "30", "0", "1", "resistant", [], ["Effects +10"]]);
  });

  test("one who can only look sees totals, even on a creature with no items", async () => {
    const stage = await openStage(generation);
    const raider = await stage.creature({ token: { actorLink: true } });
    await stage.play(raider.actor(stage.gm).update({ ownership: { default: 2 } }));
    await stage.play(raider.actor(stage.gm).createEmbeddedDocuments("ActiveEffect", [adding("health.max", 6)]));
    const player = await stage.join("player");
    const sheet = await sheetOf(stage, player, raider.actor(player));
    expect(["Health", "Maximum health"].map((label) => sheet.control(label).value)).toEqual(["26", "26"]);
  });

  test("an open item follows its carrier's mode, and its own Edit works at the first click", async () => {
    const stage = await openStage(generation);
    const { gm } = stage;
    const hero = (await stage.creature({ type: "character", items: [shotgun()] })).actor(gm);
    const sheet = await sheetOf(stage, gm, hero, "edit");
    const gun = await sheetOf(stage, gm, hero.items.getName("Shotgun"), "edit");
    await sheet.click("Edit");
    expect(gun.control("Name").readOnly).toBe(true);
    await gun.click("Edit");
    expect([gun, sheet].map((each) => each.control("Name").readOnly)).toEqual([false, true]);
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
