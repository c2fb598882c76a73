import { expect, test } from "vitest";
import { dragOf, topWindow } from "../sheets/support.ts";
import { onBothVersions, textOf } from "../support/table.ts";
import { campaign, carried, choose, fromPack, openParty, pick } from "./support.ts";

const locket = { name: "Locket", type: "gear" };

function stateOf(creature) {
  const { level, proficiency, abilities, health, armorProficiencies } = creature.stored.system;
  return {
    level,
    proficiency,
    abilities,
    max: health.max,
    armor: armorProficiencies.toSorted(),
    items: carried(creature),
  };
}

onBothVersions("A character that is not built yet", (generation) => {
  test("keeps a given feature's proficiency, and its levels wait for the build", async () => {
    const { stage, gm, player, hero, open } = await campaign(generation, { items: [locket] });
    await stage.play(hero.actor(gm).sheet.render({ force: true }));
    await topWindow(stage, gm).drop(dragOf(await fromPack(stage, gm, "Plate Drill")));
    const party = await openParty(stage, gm);
    for (let level = 2; level <= 4; level++) await party.click("Give a Level");
    expect([stateOf(hero).level, textOf(player.document.body)]).toEqual([
      1,
      expect.not.stringContaining("Choose a talent"),
    ]);
    const builder = await open("Build");
    await choose(builder, "Archetype", "Mystic");
    await builder.click("Make This Character");
    expect(stateOf(hero)).toMatchObject({ level: 1, armor: ["heavy", "light", "medium"] });
  });

  test("can still be built after it is given gear, a feature and a level, and keeps them once", async () => {
    const { stage, gm, hero, open } = await campaign(generation, { items: [locket] });
    await stage.play(hero.actor(gm).sheet.render({ force: true }));
    await topWindow(stage, gm).drop(dragOf(await fromPack(stage, gm, "Dodge")));
    await (await openParty(stage, gm)).click("Give a Level");
    const builder = await open("Build");
    await choose(builder, "Archetype", "Outrider");
    await builder.click("Make This Character");
    await (await pick(stage, await open("Level Up"), "Hardened")).click("Take Level 2");
    expect(stateOf(hero)).toMatchObject({ level: 2, max: 24 + 5 });
    expect(carried(hero).filter((name) => /^(Locket|Dodge|Outrider)/.test(name))).toEqual([
      "Dodge",
      "Locket 1",
      "Outrider",
    ]);
  });

  test.each([
    ["an archetype", { items: [{ name: "Smith", type: "feature", system: { kind: "archetype" } }] }],
    ["modifiers and gear", { items: [locket], system: { abilities: { str: 2 } } }],
  ])("counts as made by hand once it has %s", async (_what, options) => {
    const { sheet } = await campaign(generation, options);
    expect(sheet.all(".ag-offer")).toEqual([]);
  });

  test("is built to the level that was typed, with that level's choices, and can go back to level 1", async () => {
    const { hero, player, open } = await campaign(generation, { system: { level: 5 } });
    const builder = await open("Build");
    await choose(builder, "Archetype", "Outrider");
    await choose(builder, "Talent at level 3", "Hard to Kill");
    await choose(builder, "Modifier raised at level 4", "Constitution");
    const promised = builder.text(".ag-figures dd");
    await builder.click("Make This Character");
    expect(stateOf(hero)).toMatchObject({ level: 5, proficiency: 3, max: 24 + 5 + 5 + 6 + 6, abilities: { con: 3 } });
    expect([carried(hero).includes("Hard to Kill"), String(hero.actor(player).system.health.value)]).toEqual([
      true,
      promised,
    ]);
    for (const level of [5, 4, 3, 2]) await (await open("Level Up")).click(`Take Back Level ${level}`);
    expect(stateOf(hero)).toMatchObject({ level: 1, proficiency: 2, max: 24, abilities: { con: 2 } });
    expect(carried(hero)).not.toContain("Hard to Kill");
  });

  test("the builder says by how much it is overspent, as a warning", async () => {
    const builder = await (await campaign(generation)).open("Build");
    await choose(builder, "Archetype", "Outrider");
    await builder.click("Raise Strength");
    await builder.click("Lore");
    await choose(builder, "Add gear…", "Carbine");
    expect(builder.all("h2 .ag-warning").map(textOf)).toEqual([
      "1 too many",
      "1 too many",
      "97 over the budget of 600",
    ]);
  });

  test("the party's page counts the levels that are owed, and takes them back one at a time", async () => {
    const { stage, gm, hero } = await campaign(generation);
    const page = await openParty(stage, gm);
    const owed = () => page.all("tbody small").map(textOf);
    for (const _ of [1, 2]) await page.click("Give a Level");
    expect(owed()).toEqual(["has 2 levels to take", "has 2 levels to take"]);
    await page.click("Take back a level that Hero has not taken");
    expect(owed()).toEqual(["has a level to take", "has 2 levels to take"]);
    await page.click("Take back a level that Hero has not taken");
    expect([owed(), hero.stored.system.level]).toEqual([["has 2 levels to take"], 1]);
  });
});
