import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openTable } from "../../practice/headless/table.ts";
import { DAMAGE_TYPES } from "../../src/rules/damage-types.ts";
import { GENERATIONS } from "../../tools/stage.ts";
import {
  cardsOf,
  cardText,
  drawn,
  lastNotice,
  onBothVersions,
  openStage,
  skirmish,
  textOf,
  weapon,
} from "../support/table.ts";

const savedWorld = (file) => JSON.parse(readFileSync(`test/fixtures/${file}`, "utf8"));

// A world opens on the version of Foundry that saved it, and on later ones.
const openings = readdirSync("test/fixtures").flatMap((file) =>
  GENERATIONS.filter((generation) => generation >= Number(/-v(\d+)/.exec(file)[1])).map((generation) => [
    file,
    generation,
  ]),
);

test.each(openings)("the saved world %s opens whole as v%i", async (file, generation) => {
  const world = savedWorld(file);
  const stage = await openStage(generation, { world });
  const { gm } = stage;
  expect(gm.game.settings.get("armor-grade", "format")).toBe(4);

  const keeps = (document, { system: { ledger: _ledger, ...system }, items = [], effects = [] }) => {
    expect(document.toObject().system).toMatchObject(system);
    for (const child of items) keeps(document.items.get(child._id), child);
    for (const child of effects) {
      if (child.type === "mod") expect(document.system.mods[child._id].name).toBe(child.name);
      else keeps(document.effects.get(child._id), child);
    }
  };
  for (const name of ["Actor", "Item"])
    for (const saved of world[name]) keeps(gm.globals.fromUuidSync(`${name}.${saved._id}`), saved);
  expect(gm.game.messages.size).toBe(world.ChatMessage.length);
  const tokens = gm.game.scenes.contents[0].tokens;
  const [hero, hurt, armored] = ["Outrider", "Hurt", "Armored"].map((name) => tokens.getName(name).actor);
  expect(hurt.system).toMatchObject({ health: { value: 4, necrotic: 3 }, stacks: { chilled: 1, burning: 1 } });
  expect([hurt.statuses.has("frightened"), armored.system.defense.grade, armored.system.defense.wards]).toEqual([
    true,
    7,
    ["fire"],
  ]);
  expect([hero.system.derived.evasion.total, hero.system.armor.system.activeMods.length]).toEqual([16, 2]);

  const [shot, ...later] = cardsOf(gm);
  expect(cardText(gm, shot)).toMatch(/Pump Shotgun.*3 stopped by armor.*8 damage/);
  expect(later.filter((card) => /edited|cannot be read/.test(cardText(gm, card)))).toEqual([]);
  await stage.play(drawn(gm, shot).querySelector("[data-card-action=half]").click());
  expect(hurt.system.health.value).toBe(8);
});

onBothVersions("A world", (generation) => {
  test("that is new is stamped, and greets its GM once with a button that brings in creatures", async () => {
    const table = await openTable({ generation });
    const [player, gm] = [await table.join("player"), await table.join("gm")];
    await table.settle();
    expect([player, gm].map((tab) => tab.document.querySelectorAll(".ag-prose li").length)).toEqual([0, 3]);
    gm.document.querySelector("[data-action=import]").click();
    await table.settle();
    const types = gm.game.actors.map(({ type, prototypeToken }) => `${type} ${prototypeToken.actorLink}`);
    expect(types).toEqual([...Array(4).fill("character true"), ...Array(4).fill("npc false")]);
    const again = await table.join("gm2");
    await table.settle();
    expect([
      again.document.querySelector(".ag-prose"),
      again.game.settings.get("armor-grade", "format"),
      table.errors,
    ]).toEqual([null, 4, []]);
    table.close();
  });

  test("from a newer format is left untouched, and the GM is told why", async () => {
    const { stage, table, gm, player, raider } = await skirmish(generation, {
      raider: { system: { stacks: { chilled: 1 } } },
    });
    await stage.play(gm.game.settings.set("armor-grade", "format", 5));
    for (const tab of [gm, player]) tab.close();
    const before = table.server.snapshot();
    const older = await stage.join("gm");
    expect(lastNotice(older)).toContain("saved by a newer Armor Grade (format 5; this one reads format 4)");
    await stage.play(raider.actor(older).update({ "system.health.value": 1 }));
    await stage.play(older.globals.Item.create({ name: "Rock", type: "gear" }));
    await expect(stage.play(older.globals.armorGrade.stacks(raider.token(older), "chilled", 1))).rejects.toThrow(
      "newer Armor Grade",
    );
    expect(table.server.snapshot()).toEqual(before);
  });
});

test("however many of the largest hits a creature takes, its ledger stays under 1 MB", async () => {
  const types = [...DAMAGE_TYPES];
  const largest = weapon("Largest", Array(20).fill({ dice: "10d100", flat: 999, type: "force" }));
  const { player, raider, attack } = await skirmish(14, {
    ui: false,
    items: [largest],
    raider: { name: "x".repeat(500), system: { wards: types, resist: types, immune: types, vulnerable: types } },
  });
  const sizes = [];
  for (let hit = 1; hit <= 135; hit++) {
    await attack("Largest", [20, ...Array(400).fill(100)]);
    sizes.push(JSON.stringify(raider.stored.system.ledger).length);
  }
  expect(textOf(await cardsOf(player).at(-1).renderHTML())).toContain("Critical");
  expect(Math.max(...sizes)).toBeLessThan(1_000_000);
});
