import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ALL_ITEMS } from "../../src/packs/index.ts";
import { asIdentifier } from "../../src/rules/grants.ts";
import { dragOf, sheetOf, topWindow } from "../sheets/support.ts";
import { lastNotice, onBothVersions, openStage, textOf } from "../support/table.ts";
import { campaign, carried, choose, fromPack } from "./support.ts";

const OBSERVED = { ownership: { default: 2 } };

async function worldCopy(stage, name, changes = {}) {
  const { gm } = stage;
  const source = gm.game.items.fromCompendium(await fromPack(stage, gm, name));
  const copy = await stage.play(gm.globals.Item.create({ ...source, ...OBSERVED }));
  await stage.play(copy.update(changes));
  return copy;
}

async function build({ open }, archetype) {
  const builder = await open("Build");
  await choose(builder, "Archetype", archetype);
  await builder.click("Make This Character");
}

/** The talents that a character is offered for level 9. */
async function talentsFor(stage, tab, actor) {
  await stage.play(actor.update({ "system.level": 8 }));
  await (await sheetOf(stage, tab, actor, "play")).click("Level Up");
  const window = topWindow(stage, tab);
  await stage.play(window.root.querySelector('[data-action=show][data-key="9"]')?.click());
  const names = window.all(".ag-options b").map(textOf);
  await stage.play(window.root.querySelector("[data-action=close]").click());
  return names;
}

test("each feature's identifier is what format 2 knew it by, and each talent's archetype exists", () => {
  const features = ALL_ITEMS.filter(({ type }) => type === "feature");
  const identifiers = features.map(({ system }) => system.identifier);
  expect(identifiers).toEqual(features.map(({ name }) => asIdentifier(name)));
  expect(new Set(identifiers).size).toBe(features.length);
  expect(features.filter(({ system }) => system.archetype && !identifiers.includes(system.archetype))).toEqual([]);
});

onBothVersions("What a feature grants", (generation) => {
  test("a dropped feature brings its features, powers and proficiencies, each once", async () => {
    const { stage, gm, hero } = await campaign(generation);
    const sheet = await sheetOf(stage, gm, hero.actor(gm));
    const drop = async (name) => sheet.drop(dragOf(await fromPack(stage, gm, name)));
    await drop("Plate Drill");
    expect(hero.stored.system.armorProficiencies).toEqual(["light", "medium", "heavy"]);
    for (const name of ["Hardened", "Ice Shard"]) await drop(name);
    for (const item of hero.actor(gm).items.contents) await stage.play(item.update({ name: `My ${item.name}` }));
    for (const name of ["Vanguard", "Storm Caller"]) await drop(name);
    expect(carried(hero)).toEqual([
      "My Hardened",
      "My Ice Shard 1",
      "My Plate Drill",
      "Parry",
      "Storm Bolt 1",
      "Storm Caller",
      "Vanguard",
    ]);
    expect(hero.stored.system.armorProficiencies).toEqual(["light", "medium", "heavy", "superheavy"]);
  });

  test("a player who may not take a feature gets none of what it grants", async () => {
    const { stage, player, hero, sheet } = await campaign(generation);
    await sheet.drop(dragOf(await fromPack(stage, player, "Vanguard")));
    expect(lastNotice(player)).toContain("Vanguard");
    expect([carried(hero), hero.stored.system.armorProficiencies]).toEqual([[], ["light", "medium"]]);
  });

  test("renamed world copies replace the compendium's: in a build, as the suggested origin and in a drop", async () => {
    const table = await campaign(generation);
    const { stage, gm, hero, friend } = table;
    await worldCopy(stage, "Hardened", { name: "Tough" });
    await worldCopy(stage, "Ashborn", { name: "Of the Cinders" });
    await build(table, "Vanguard");
    await (await sheetOf(stage, gm, friend.actor(gm))).drop(dragOf(await fromPack(stage, gm, "Vanguard")));
    expect(carried(hero).filter((name) => /Tough|Hardened|Cinders|Ashborn/.test(name))).toEqual([
      "Of the Cinders",
      "Tough",
    ]);
    expect(carried(friend)).toEqual(["Parry", "Tough", "Vanguard"]);
  });

  test("after renaming, an archetype keeps its talents and a known talent is not offered again", async () => {
    const table = await campaign(generation);
    const { stage, player, hero } = table;
    await build(table, "Vanguard");
    const before = await talentsFor(stage, player, hero.actor(player));
    for (const item of hero.actor(player).items.contents) await stage.play(item.update({ name: `My ${item.name}` }));
    expect(before).toContain("Unbreakable");
    expect(before).not.toContain("Hardened");
    expect(await talentsFor(stage, player, hero.actor(player))).toEqual(before);
  });

  test("with the compendia translated, a world copy still replaces its feature and talents stay", async () => {
    const table = await campaign(generation);
    const { stage, player, hero } = table;
    await worldCopy(stage, "Hardened");
    const pack = player.game.packs.get("armor-grade.features");
    const features = await stage.play(pack.getDocuments());
    for (const feature of features) feature.updateSource({ name: `Le ${feature.name}` });
    pack.getDocuments = async () => features;
    await build(table, "Le Vanguard");
    const talents = await talentsFor(stage, player, hero.actor(player));
    expect(carried(hero)).toEqual(expect.arrayContaining(["Hardened", "Le Ashborn", "Le Parry"]));
    expect(talents.filter((name) => /Unbreakable|Hardened|Parry/.test(name))).toEqual(["Le Unbreakable"]);
  });

  test("a duplicate of a world copy is a feature of its own", async () => {
    const table = await campaign(generation);
    await worldCopy(table.stage, "Hardened");
    await worldCopy(table.stage, "Hardened", { name: "Iron Skin" });
    await build(table, "Vanguard");
    expect(carried(table.hero)).toContain("Hardened");
    expect(await talentsFor(table.stage, table.player, table.hero.actor(table.player))).toContain("Iron Skin");
  });

  test("a GM's own talent is limited to their own archetype by a list, and survives renaming both", async () => {
    const { stage, gm, hero, friend } = await campaign(generation);
    async function make(name, kind) {
      const item = await stage.play(gm.globals.Item.create({ name: "Feature", type: "feature", ...OBSERVED }));
      await stage.play(item.update({ "system.kind": kind }));
      await stage.play(item.update({ name }));
      return item;
    }
    const archetype = await make("Gunslinger", "archetype");
    const talent = await make("Fan Fire", "talent");
    await choose(await sheetOf(stage, gm, talent), "Only for archetype", "Gunslinger");
    await (await sheetOf(stage, gm, hero.actor(gm))).drop(dragOf(archetype));
    await stage.play(archetype.update({ name: "Pistolero" }));
    await stage.play(talent.update({ name: "Fanning" }));
    await (await sheetOf(stage, gm, friend.actor(gm))).drop(dragOf(await fromPack(stage, gm, "Vanguard")));
    expect(await talentsFor(stage, gm, hero.actor(gm))).toContain("Fanning");
    expect(await talentsFor(stage, gm, friend.actor(gm))).not.toContain("Fanning");
  });

  test("features from format 2 are known by name or by source, and stay known when renamed", async () => {
    const path = new URL(`../migrations/format-2/campaign-v${generation}.json`, import.meta.url);
    const world = JSON.parse(readFileSync(path, "utf8"));
    const oldItems = world.Actor.find(({ name }) => name === "Wren").items;
    const oldTalent = oldItems.find(({ name }) => name === "Hard to Kill");
    const inWorld = (_id, name, system) => ({ ...oldTalent, ...OBSERVED, _id, name, system, flags: {}, effects: [] });
    world.Item = [
      inWorld("oldTalent0000001", "Shield Wall", { ...oldTalent.system, archetype: "Vanguard" }),
      inWorld("oldTalent0000002", "Slippery", oldTalent.system),
    ];
    oldItems.find(({ name }) => name === "Outrider").name = "Scout";
    const stage = await openStage(generation, { world });
    const { gm } = stage;
    const wren = await talentsFor(stage, gm, gm.game.actors.getName("Wren"));
    expect(wren.filter((name) => /Point Blank|Hard to Kill|Shield Wall|Slippery/.test(name))).toEqual([
      "Point Blank",
      "Slippery",
    ]);
    const vanguard = gm.game.actors.getName("Vanguard");
    for (const item of vanguard.items.contents) await stage.play(item.update({ name: `My ${item.name}` }));
    const talents = await talentsFor(stage, gm, vanguard);
    expect(talents.filter((name) => /Unbreakable|Hardened|Shield Wall/.test(name))).toEqual([
      "Unbreakable",
      "Shield Wall",
    ]);
  });
});
