import fc from "fast-check";
import { expect, test } from "vitest";
import { Forecaster } from "../../src/forecast/forecast.ts";
import { holdsFor } from "../../src/forecast/measured.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { READY_PARTY } from "../../src/forecast/suits.ts";
import { fighterNamed, sourceNamed } from "../../src/packs/fighters.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { measureEnemies, measureNow, savedSuits } from "../../tools/build-suits.ts";
import { sheetOf } from "../sheets/support.ts";
import { lastNotice, onBothVersions, openStage, textOf, weapon } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";
import { imported, packed } from "./support.ts";

const SAVED = savedSuits();

const edited = (name, system) => ({ ...sourceNamed(name), system: { ...sourceNamed(name).system, ...system } });

test("an enemy is measured against the compendium's ready characters", () => {
  expect(READY_PARTY).toEqual(ACTOR_PACKS.characters.documents.map(({ name }) => name));
});

slowTest(
  "the saved results are the simulator's; if not, run `npm run suits`",
  () => {
    expect(measureEnemies()).toEqual(SAVED);
  },
  180_000,
);

slowTest(
  "with another seed and more fights, the middle of a range of levels is fair or within 3 points of it",
  () => {
    const fair = Object.entries(SAVED.enemies).filter(([, { kind }]) => kind === "fair");
    expect(fair.length).toBeGreaterThan(5);
    for (const [name, { count, from, to }] of fair) {
      const party = READY_PARTY.map((each) => fighterNamed(`${each}, level ${Math.round((from + to) / 2)}`));
      const encounter = { party, foes: Array(count).fill(fighterNamed(name)), fire: "spread" };
      const { win, someoneDown } = new Forecaster(encounter, STANDARD_RULES, "other").play(1000).forecast;
      expect(win, name).toBeGreaterThan(0.82);
      expect(someoneDown, name).toBeGreaterThan(0.22);
    }
  },
  180_000,
);

test("the build plays again an enemy that is not the one whose result was saved", () => {
  const wasps = SAVED.enemies["Glass Wasps"];
  const outdated = { ...wasps, kind: "strong", fingerprint: "of other wasps" };
  const { enemies } = measureEnemies({ ...SAVED, enemies: { ...SAVED.enemies, "Glass Wasps": outdated } });
  expect(enemies["Glass Wasps"]).toEqual(wasps);
});

slowTest("a boss is measured alone, and may be too weak or too strong for any level", () => {
  expect(measureNow(edited("Glass Wasps", { boss: true }))).toMatchObject({ kind: "weak", count: 1 });
  const health = { value: 5000, max: 5000, necrotic: 0, mended: 0 };
  const giant = edited("Warlord", { health, attacks: 10, proficiency: 20 });
  expect(measureNow(giant)).toMatchObject({ kind: "strong", count: 1, from: 10 });
});

test("a result holds for any wounds and any stock that is spent, and not for more stock or more health", () => {
  const enemies = fc.constantFrom(...ACTOR_PACKS.enemies.documents);
  const property = fc.property(enemies, fc.double({ min: 0, max: 1, noNaN: true }), (source, share) => {
    const { health, boss } = source.system;
    const isStock = ({ type }) => type === "ammunition" || type === "consumable";
    const holds = (system, count) => {
      const items = source.items.map((item) =>
        isStock(item) ? { ...item, system: { ...item.system, quantity: count(item.system.quantity) } } : item,
      );
      const fighter = fighterOfSource({ ...edited(source.name, system), items: items.reverse() });
      return holdsFor(SAVED.enemies[source.name], fighter, boss);
    };
    const part = (count) => Math.floor(count * share);
    expect(holds({ health: { ...health, value: part(health.max) } }, part)).toBe(true);
    expect(holds({ health: { ...health, max: health.max + 1 } }, part)).toBe(false);
    expect(holds({}, (count) => count + 1)).toBe(!source.items.some(isStock));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

onBothVersions("Whom an enemy suits", (generation) => {
  const UNKNOWN = "Not worked out as it now is.";

  async function lineOf(stage, actor) {
    await stage.play(actor.sheet.render({ force: true }));
    const line = actor.sheet.element.querySelector(".ag-suits p");
    return line && textOf(line);
  }

  slowTest("every enemy of the compendium shows its figure", async () => {
    const stage = await openStage(generation);
    const lines = {};
    for (const { name } of ACTOR_PACKS.enemies.documents) {
      const actor = await packed(stage, name);
      lines[name] = await lineOf(stage, actor);
      await stage.play(actor.sheet.close());
      expect(lines[name], name).toMatch(/a party of level \d/);
    }
    expect(lines.Warlord).toBe("Alone, it is a fair fight for a party of level 1.");
    expect(lines.Grenadier).toBe("Four are a fair fight for a party of level 1 to 3.");
    expect(lines.Raider).toBe("Four are too few at any level. About 9 are a fair fight for a party of level 1.");
  });

  test("a token keeps it through a fight, and loses it while it has a rank, another weapon or other values", async () => {
    const stage = await openStage(generation);
    const base = await imported(stage, "Grenadier");
    const actor = (await stage.place(base.id)).actor(stage.gm);
    const figure = await lineOf(stage, actor);
    expect(figure).toMatch(/fair/);
    await stage.play(actor.update({ "system.health.value": 1, "system.stacks.corroding": 2 }));
    await stage.play(actor.toggleStatusEffect("prone"));
    const stock = actor.items.filter(({ type }) => type === "consumable" || type === "ammunition");
    expect(stock.length).toBeGreaterThan(0);
    for (const item of stock) await stage.play(item.update({ "system.quantity": 0 }));
    expect(await lineOf(stage, actor)).toBe(figure);

    const features = await stage.play(stage.gm.game.packs.get("armor-grade.features").getDocuments());
    const veteran = features.find(({ name }) => name === "Veteran").toObject();
    for (const data of [veteran, weapon("Cannon", { dice: "6d12", type: "piercing" })]) {
      const [item] = await stage.play(actor.createEmbeddedDocuments("Item", [data]));
      expect(await lineOf(stage, actor)).toBe(UNKNOWN);
      await stage.play(item.delete());
      expect(await lineOf(stage, actor)).toBe(figure);
    }
    await stage.play(actor.update({ "system.boss": true }));
    expect(await lineOf(stage, actor)).toBe(UNKNOWN);
  });

  test("a click gives the build's answer, and leaves the level alone", async () => {
    const stage = await openStage(generation);
    const actor = await imported(stage, "Howler", { flags: { "armor-grade": { suits: "nonsense" } } });
    const { level } = actor.system;
    const sheet = await sheetOf(stage, stage.gm, actor, "play");
    await sheet.click("Work It Out");
    expect(JSON.parse(JSON.stringify(actor.flags["armor-grade"].suits))).toMatchObject({
      ...SAVED.enemies.Howler,
      stock: expect.arrayContaining(SAVED.enemies.Howler.stock),
    });
    expect(sheet.text(".ag-suits p")).toMatch(/a party of level 1/);
    expect(actor.system.level).toBe(level);
  });

  slowTest("a creature that a forecast refuses is refused with the cause, and can be tried again", async () => {
    const stage = await openStage(generation);
    const actor = (await stage.creature({ name: "Titan", health: 6000 })).actor(stage.gm);
    const sheet = await sheetOf(stage, stage.gm, actor);
    await sheet.click("Work It Out");
    expect(lastNotice(stage.gm)).toMatch(/Titan has 6000 health/);
    expect(sheet.text(".ag-suits")).toContain("Work It Out");
  });

  test("a player is shown nothing and fetches nothing, whatever their permission", async () => {
    const stage = await openStage(generation);
    const { id } = await imported(stage, "Grenadier");
    const player = await stage.join("player");
    for (const level of [1, 2, 3]) {
      await stage.play(stage.gm.game.actors.get(id).update({ "ownership.default": level }));
      expect(await lineOf(stage, player.game.actors.get(id))).toBeNull();
    }
    expect(player.imports).toEqual([]);
  });
});
