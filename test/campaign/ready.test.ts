import { expect, test } from "vitest";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { readyCharacter } from "../../src/packs/fighters.ts";
import { dragOf, sheetOf, topWindow, worldItem } from "../sheets/support.ts";
import { lastNotice, onBothVersions, openStage, textOf } from "../support/table.ts";
import { campaign, carried, choose, fromPack, MANOEUVRES } from "./support.ts";

function essentials({ system, items }) {
  const { abilities, level, proficiency, attacks, money, health, skills, armorProficiencies, worn } = system;
  const suit = items.find(({ _id }) => _id === worn);
  return {
    values: { abilities, level, proficiency, attacks, money, max: health.max },
    trained: [skills.toSorted(), armorProficiencies.toSorted()],
    items: carried({ stored: { items } }),
    worn: [suit.name, ...Object.values(suit.system.mods).map(({ name }) => name)],
  };
}

const blank = (stage, data = {}) =>
  stage.play(stage.gm.globals.Actor.create({ name: "Wren", type: "character", ...data }));
const itemsOf = (actor) => carried({ stored: actor.toObject() });

async function builderOf(stage, actor, archetype, level) {
  await (await sheetOf(stage, stage.gm, actor, "play")).click("Build");
  const builder = topWindow(stage, stage.gm);
  await builder.type("level", String(level));
  await choose(builder, "Archetype", archetype);
  return builder;
}

async function copyOf(stage, name, changes = {}) {
  const source = stage.gm.game.items.fromCompendium(await fromPack(stage, stage.gm, name));
  return worldItem(stage, { ...source, ownership: { default: 2 }, ...changes });
}

onBothVersions("A character that a GM builds at a level", (generation) => {
  // `npm run test:rest` builds every archetype.
  test.each(Object.entries(ARCHETYPES).slice(0, process.env.FULL === "1" ? undefined : 1))(
    "is the ready %s of levels 1, 4, 7 and 10",
    async (key, spec) => {
      const stage = await openStage(generation);
      for (const level of [1, 4, 7, 10]) {
        const actor = await blank(stage);
        await (await builderOf(stage, actor, spec.name, level)).click("Make This Character");
        expect(essentials(actor.toObject())).toEqual(essentials(readyCharacter(key, spec, level)));
        expect([actor.system.health.value, actor.missedGains]).toEqual([actor.system.health.max, []]);
        await stage.play(actor.delete());
      }
    },
    60_000,
  );

  test("follows the path and finds that the GM has dropped on the archetype, and a player's gets no finds", async () => {
    const { stage, gm, hero, open } = await campaign(generation, { system: { level: 3 } });
    const archetype = await copyOf(stage, "Medic");
    await stage.play(archetype.update({ "system.suggested": { finds: [], talents: [] } }));
    const sheet = await sheetOf(stage, gm, archetype);
    const drop = async (name, list, level) =>
      sheet.drop(dragOf(await fromPack(stage, gm, name)), `[data-list=${list}] [data-level="${level}"]`);
    await drop("Hardened", "talents", 2);
    await drop("Plate Drill", "talents", 3);
    await drop("Slippery", "talents", 2);
    for (const name of ["Heavy Armor", "Fire Ward", "Rope", "Rope", "Canteen"]) await drop(name, "finds", 3);
    await drop("Long Rifle", "finds", 4);
    await sheet.click("Remove Canteen");
    await drop("Rope", "talents", 2);
    expect(lastNotice(gm)).toContain("Rope does not belong in this list.");
    await drop("Phase Adept", "talents", 2);
    expect(lastNotice(gm)).toBe("Phase Adept cannot be learnt before level 9.");
    expect(sheet.text('[data-list=finds] [data-level="3"]')).toMatch(/Heavy Armor\s*Fire Ward\s*Rope ×2$/);

    const actor = await blank(stage);
    await (await builderOf(stage, actor, "Medic", 3)).click("Make This Character");
    const own = await open("Build");
    await choose(own, "Archetype", "Medic");
    expect(own.all("[name=level], [name=finds]")).toEqual([]);
    await own.click("Make This Character");
    const dropped = (names) =>
      names.filter((name) => /Hardened|Plate Drill|Slippery|Heavy|Rope|Canteen|Long/.test(name));
    expect(dropped(itemsOf(actor))).toEqual(["Heavy Armor 1", "Plate Drill", "Rope 2", "Slippery"]);
    expect(essentials(actor.toObject()).worn).toEqual(["Heavy Armor", "Fire Ward"]);
    expect([dropped(carried(hero)), hero.stored.system.money]).toEqual([
      ["Plate Drill", "Slippery"],
      actor.system.money,
    ]);
  });
});

onBothVersions("A new character's manoeuvres", (generation) => {
  test("come with a blank one, leave the builder on offer, and are not doubled by Skip", async () => {
    const stage = await openStage(generation);
    const actor = await blank(stage, { system: { abilities: { str: 2 } } });
    const sheet = await sheetOf(stage, stage.gm, actor, "play");
    expect([itemsOf(actor), sheet.all("[data-action=levelUp]")]).toEqual([MANOEUVRES, []]);
    await sheet.click("Skip");
    expect(itemsOf(actor)).toEqual(MANOEUVRES);
  });

  test("are the world's copy if there is one, and an NPC or a copy of an older character gets none", async () => {
    const stage = await openStage(generation);
    const { uuid } = await fromPack(stage, stage.gm, "Aim");
    await stage.play((await copyOf(stage, "Manoeuvres")).update({ name: "Drill", "system.grants": [uuid] }));
    const made = [await blank(stage), await blank(stage, { type: "npc" }), await blank(stage, { items: [] })];
    expect(made.map(itemsOf)).toEqual([["Aim 1", "Drill"], [], []]);
  });
});

onBothVersions("An item's sheet", (generation) => {
  test("lists, takes and removes a mod's powers, and shows a rank's level", async () => {
    const stage = await openStage(generation);
    const { gm } = stage;
    const mod = await worldItem(stage, { name: "Launcher", type: "mod" });
    const sheet = await sheetOf(stage, gm, mod);
    for (const name of ["Fireball", "Fireball", "Ice Shard", "Carbine"])
      await sheet.drop(dragOf(await fromPack(stage, gm, name)), ".ag-panel");
    expect(lastNotice(gm)).toContain("A mod cannot grant Carbine.");
    expect(sheet.all(".ag-row-main").map(textOf)).toEqual(["Fireball", "Ice Shard"]);
    await sheet.click("Remove Fireball");
    expect(mod.system.grants).toEqual([(await fromPack(stage, gm, "Ice Shard")).uuid]);
    expect((await sheetOf(stage, gm, await copyOf(stage, "Elite"))).control("system.level").value).toBe("7");
  });
});
