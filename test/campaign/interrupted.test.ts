import { expect, onTestFinished, test } from "vitest";
import { openTable } from "../../practice/headless/table.ts";
import { Stage } from "../../tools/stage.ts";
import { sheetOf, topWindow } from "../sheets/support.ts";
import { lastNotice, onBothVersions } from "../support/table.ts";
import { closeAfter, expectAllOrNothing } from "../support/timing.ts";
import { campaign, carried, choose, openParty, pick } from "./support.ts";

function stateOf(creature, tab) {
  const { level, money, health, abilities, armorProficiencies, armor } = creature.actor(tab).system;
  const fields = { level, money, max: health.max, con: abilities.con, armor: [...armorProficiencies] };
  return { ...fields, worn: armor?.name, items: carried(creature) };
}

async function builderFor(stage, tab, hero, archetype) {
  await (await sheetOf(stage, tab, hero.actor(tab), "play")).click("Build");
  const builder = topWindow(stage, tab);
  await choose(builder, "Archetype", archetype);
  return builder;
}

const LEVEL_5 = { system: { level: 5 }, items: [{ name: "Rope", type: "gear" }] };

/** Each prepares a window, and resolves to the click that writes. */
const CHANGES = {
  "a build": {
    options: { system: { money: 5 } },
    expected: { money: 18, max: 24, worn: "Medium Armor" },
    async prepare({ stage, player, hero }) {
      const builder = await builderFor(stage, player, hero, "Outrider");
      return () => builder.click("Make This Character");
    },
  },
  "a level's gain": {
    options: LEVEL_5,
    expected: { level: 6, armor: ["light", "medium", "heavy"], items: ["Plate Drill", "Rope 1"] },
    async prepare({ stage, open }) {
      const window = await pick(stage, await open("Level Up"), "Plate Drill");
      return () => window.click("Take Level 6");
    },
  },
  "a level's loss": {
    options: LEVEL_5,
    expected: { level: 5, max: 20, armor: ["light", "medium"], items: ["Rope 1"] },
    async prepare(table) {
      await (
        await CHANGES["a level's gain"].prepare(table)
      )();
      const window = await table.open("Level Up");
      return () => window.click("Take Back Level 6");
    },
  },
};

onBothVersions("A tab that closes after any write", (generation) => {
  const finisher = generation === 13 ? "the GM's open tab" : "the owner's next tab, with no GM";

  test.each(Object.keys(CHANGES))(`%s is not begun, or is finished by ${finisher}`, async (name) => {
    const { options, prepare, expected } = CHANGES[name];
    const { state } = await expectAllOrNothing(async (nth) => {
      const table = await campaign(generation, options);
      const { stage, gm, player, hero } = table;
      const click = await prepare(table);
      const before = stateOf(hero, gm);
      if (generation === 14) gm.close();
      const writes = closeAfter(stage, player, nth);
      await click();
      return { writes: writes(), before, state: stateOf(hero, generation === 14 ? await stage.join("player") : gm) };
    });
    expect(state).toMatchObject(expected);
  });

  test("two tabs that both find a half-built character add its money once", async () => {
    const { stage, gm, player, hero } = await campaign(generation);
    const builder = await builderFor(stage, player, hero, "Outrider");
    gm.close();
    stage.table.server.onWrite(({ documentName }) => documentName === "Item" && player.close());
    await builder.click("Make This Character");
    const tabs = ["gm", "player"].map((user) => stage.table.open(user));
    await stage.play(Promise.all(tabs.map(({ ready }) => ready)));
    expect(tabs.map((tab) => hero.actor(tab).system.money)).toEqual([13, 13]);
  });

  test("a level that is taken as another user takes the last one back is refused", async () => {
    const latency = (_random, { name }) => (name.startsWith("gm") ? 900 : 10);
    const { stage, gm, player, hero } = await campaign(generation, {
      items: [{ name: "Rope", type: "gear" }],
      system: { abilities: { str: 1 } },
      latency,
    });
    const levelWindow = async (tab) => {
      await (await sheetOf(stage, tab, hero.actor(tab))).click("Level Up");
      return topWindow(stage, tab);
    };
    await (await pick(stage, await levelWindow(player), "Hardened")).click("Take Level 2");
    const [own, gms] = [await levelWindow(player), await levelWindow(gm)];
    gms.all("[type=radio]")[0].click();
    await stage.table.settle();
    own.control("Take Back Level 2").click();
    await gms.click("Take Level 3");
    expect([hero.stored.system.level, carried(hero)]).toEqual([1, ["Rope 1"]]);
  });

  const LEVEL_4 = { items: LEVEL_5.items, system: { level: 4, abilities: { str: 1 } } };

  test("the party's level is given to all or none, to those who must choose and those who need not", async () => {
    const { state } = await expectAllOrNothing(async (nth) => {
      const { stage, gm, hero, friend } = await campaign(generation, LEVEL_4);
      const levels = () =>
        [hero, friend].map(({ stored: { system, flags } }) => [
          system.level,
          system.health.max,
          system.attacks,
          flags["armor-grade"]?.earnedLevel ?? 0,
        ]);
      const page = await openParty(stage, gm);
      const before = levels();
      const writes = closeAfter(stage, gm, nth);
      await page.click("Give a Level");
      return { writes: writes(), before, state: levels() };
    });
    expect(state).toEqual([
      [5, 23, 2, 0],
      [1, 20, 1, 2],
    ]);
  });

  test("the party's level that is given as a player takes the last one back waits for that player", async () => {
    const latency = (_random, { name }) => (name.startsWith("gm") ? 900 : 10);
    const system = { level: 3, abilities: { str: 1 } };
    const { stage, gm, hero, open } = await campaign(generation, { ...LEVEL_4, system, latency });
    await (await pick(stage, await open("Level Up"), "Strength", "Lore")).click("Take Level 4");
    const page = await openParty(stage, gm);
    (await open("Level Up")).control("Take Back Level 4").click();
    await page.click("Give a Level");
    expect(hero.stored.system).toMatchObject({ level: 3, attacks: 1, health: { max: 20 }, skills: [] });
    expect(hero.stored.flags["armor-grade"].earnedLevel).toBe(4);
  });

  test("the adventure's import is finished by the next GM's tab, which overwrites nothing", async () => {
    const { state } = await expectAllOrNothing(async (nth) => {
      const table = await openTable({ generation });
      onTestFinished(() => table.close());
      const stage = new Stage(table, await table.join("gm"));
      await table.settle();
      const writes = closeAfter(stage, stage.gm, nth);
      await topWindow(stage, stage.gm).click("Start the first adventure");
      stage.gm.close();
      const overwrites = [];
      table.server.onWrite(({ action, documentName }) => {
        if (action === "update" && /Actor|Folder|Journal/.test(documentName)) overwrites.push(documentName);
      });
      const { game } = await stage.join("gm");
      const ids = ["folders", "actors", "journal"].map((key) => game[key].map(({ id }) => id).sort());
      const scenes = game.scenes.map(({ name, tokens, walls }) => [name, tokens.size, walls.size]);
      const isImporting = game.settings.get("armor-grade", "importingAdventure");
      const found = {
        ids,
        scenes,
        active: game.scenes.active?.name,
        isImporting,
        overwrites,
        errors: [...table.errors],
      };
      table.close();
      return { writes: writes(), state: JSON.parse(JSON.stringify(found)) };
    });
    expect(state).toMatchObject({ active: "The Toll Road", isImporting: false, overwrites: [], errors: [] });
  }, 120_000);
});

onBothVersions("Two users at once", (generation) => {
  const LATENCY = 50;
  const slowly = { latency: () => LATENCY };

  test.each([
    ["Outrider", 0],
    ["Vanguard", 0],
    ["Vanguard", 1.5 * LATENCY],
    ["Outrider", 2.5 * LATENCY],
    ["Vanguard", 4.5 * LATENCY],
    ["Vanguard", 7 * LATENCY],
  ])("an Outrider's build counts, and the builder of a second %s, %i ms later, is told", async (archetype, later) => {
    const { stage, gm, player, hero } = await campaign(generation, slowly);
    const first = await builderFor(stage, player, hero, "Outrider");
    const second = await builderFor(stage, gm, hero, archetype);
    first.control("Make This Character").click();
    await stage.table.advance(later);
    await second.click("Make This Character");
    expect(carried(hero).filter((name) => /Outrider|Vanguard|Armor/.test(name))).toEqual([
      "Medium Armor 1",
      "Outrider",
    ]);
    expect(stateOf(hero, gm)).toMatchObject({ money: 13, max: 24, worn: "Medium Armor" });
    expect(gm.notices.map(({ text }) => text)).toEqual([
      "Someone else has just built Hero, so your choices were not used.",
    ]);
  });

  test("a builder whose tab sleeps before it writes any item loses to the one who came second", async () => {
    const { stage, gm, player, hero } = await campaign(generation, slowly);
    const first = await builderFor(stage, player, hero, "Vanguard");
    const second = await builderFor(stage, gm, hero, "Outrider");
    first.control("Make This Character").click();
    await stage.table.advance(LATENCY);
    player.freeze();
    await second.click("Make This Character");
    await stage.play(player.thaw());
    // The waking tab may send its items before it hears of the others. Foundry then refuses the id that is taken.
    const { errors } = stage.table;
    errors.splice(0, Infinity, ...errors.filter(({ kind }) => kind !== "duplicate"));
    expect(stateOf(hero, gm)).toMatchObject({ money: 13, max: 24, worn: "Medium Armor" });
    expect(carried(hero)).not.toContain("Vanguard");
    expect(lastNotice(player)).toBe("Someone else has just built Hero, so your choices were not used.");
  });

  test("a builder's tab that sleeps between its writes does not add the money again when it wakes", async () => {
    const { stage, gm, player, hero } = await campaign(generation, slowly);
    const builder = await builderFor(stage, player, hero, "Outrider");
    const stop = stage.table.server.onWrite(({ documentName }) => documentName === "Item" && player.freeze());
    await builder.click("Make This Character");
    stop();
    await stage.play(hero.actor(gm).update({ "system.money": 3 }));
    await stage.play(player.thaw());
    expect([hero.actor(gm).system.money, builder.root.isConnected]).toEqual([3, false]);
  });

  test("of two talents for one level the first counts, and the other user is told", async () => {
    const { stage, gm, hero, open } = await campaign(generation, { ...LEVEL_5, ...slowly });
    const first = await pick(stage, await open("Level Up"), "Plate Drill");
    await (await sheetOf(stage, gm, hero.actor(gm), "play")).click("Level Up");
    const second = await pick(stage, topWindow(stage, gm), "Hardened");
    first.control("Take Level 6").click();
    await second.click("Take Level 6");
    expect(stateOf(hero, gm)).toMatchObject({ level: 6, max: 23, items: ["Plate Drill", "Rope 1"] });
    expect(lastNotice(gm)).toBe("Someone else has just raised Hero's level, so your choices were not used.");
  });

  test("a level that was taken back can be taken again, with another talent", async () => {
    const table = await campaign(generation, LEVEL_5);
    await (
      await CHANGES["a level's loss"].prepare(table)
    )();
    await (await pick(table.stage, await table.open("Level Up"), "Hardened")).click("Take Level 6");
    expect(stateOf(table.hero, table.gm)).toMatchObject({ level: 6, items: ["Hardened", "Rope 1"] });
  });
});
