import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openTable } from "../../practice/headless/table.ts";
import { castOf, objectsOf, squaresOf, wallsOf } from "../../src/packs/adventure/plan.ts";
import { SCENES } from "../../src/packs/adventure/scenes.ts";
import { OBJECTS } from "../../src/packs/content/objects.ts";
import { ADVENTURE } from "../../src/packs/starters.ts";
import { Stage } from "../../tools/stage.ts";
import { topWindow } from "../sheets/support.ts";
import { onBothVersions, openStage } from "../support/table.ts";

test.each(Object.entries(SCENES))(
  "the %s has a wall wherever solid meets open, and everyone can be reached from its left edge",
  (key, scene) => {
    const squares = squaresOf(scene);
    const at = (x, y) => scene.plan[y]?.[x];
    const edges = squares.flatMap(({ mark, x, y }) =>
      [at(x + 1, y), at(x, y + 1)].filter((next) => next && (next === "#") !== (mark === "#")),
    );
    const lengths = wallsOf(scene).flatMap(({ line: [x0, y0, x1, y1], isDoor }) => (isDoor ? [] : x1 - x0 + y1 - y0));
    expect([new Set(scene.plan.map((row) => row.length)).size, lengths.reduce((one, other) => one + other)]).toEqual([
      1,
      edges.length,
    ]);
    const reached = new Set(squares.filter(({ mark, x }) => x === 0 && mark !== "#"));
    for (const { x, y } of reached)
      for (const next of squares)
        if (next.mark !== "#" && Math.abs(next.x - x) + Math.abs(next.y - y) === 1) reached.add(next);
    expect(squares.filter((square) => square.mark !== "#" && !reached.has(square))).toEqual([]);
    expect(readFileSync(`dist/maps/${key}-map.svg`, "utf8")).toMatch(/^<svg [^>]*width="2000" height="1400"/);
  },
);

test.each(Object.entries(SCENES))(
  "each object of the %s lies on open ground, and no two share a square",
  (_, scene) => {
    const covered = objectsOf(scene).flatMap(({ key, x, y }) => {
      const [width, height] = OBJECTS[key].size ?? [1, 1];
      return Array.from({ length: width * height }, (__, at) => ({
        key,
        x: x + (at % width),
        y: y + Math.floor(at / width),
      }));
    });
    const solid = covered.filter(({ key }) => OBJECTS[key].form === "solid");
    const countSquares = (things) => new Set(things.map(({ x, y }) => `${x} ${y}`)).size;
    expect(covered.filter(({ x, y }) => "#+".includes(scene.plan[y][x]))).toEqual([]);
    expect(countSquares(covered)).toBe(covered.length);
    expect(countSquares([...solid, ...castOf(scene)])).toBe(solid.length + castOf(scene).length);
  },
);

const MAPS = Object.keys(SCENES).map((key) => `systems/armor-grade/maps/${key}-map.svg`);

const mapsIn = ({ scenes, release }) =>
  scenes
    .filter(({ folder }) => folder)
    .map((scene) => (release.generation >= 14 ? [...scene.levels.values()][0] : scene).background.src);

onBothVersions("The first adventure", (generation) => {
  test("the greeting imports it, every link in it leads somewhere, and a second import asks first", async ({
    onTestFinished,
  }) => {
    const table = await openTable({ generation });
    onTestFinished(() => table.close());
    const gm = await table.join("gm");
    const stage = new Stage(table, gm);
    await table.settle();
    await topWindow(stage, gm).click("Start the first adventure");
    const journal = topWindow(stage, gm);
    expect([gm.game.scenes.active.name, gm.game.actors.filter(({ type }) => type === "character").length]).toEqual([
      "The Toll Road",
      4,
    ]);
    expect(gm.game.scenes.contents.flatMap(({ tokens }) => tokens.filter(({ actor }) => !actor))).toEqual([]);
    const tokens = gm.game.scenes.contents.flatMap((scene) => scene.tokens.contents);
    const objects = tokens.filter(({ actor }) => actor.system.isObject);
    expect(new Set(objects.map(({ name }) => name))).toEqual(
      new Set(["Crate", "Sandbags", "Wreck", "Fuel Barrel", "Fuel Pool"]),
    );
    expect(tokens.filter(({ sort }) => sort < 0).map(({ id }) => id)).toEqual(objects.map(({ id }) => id));
    expect([
      journal.all(".broken"),
      journal.text().match(/\[\[|[{}]/g),
      journal.text().match(/Forecast: \w+/g),
    ]).toEqual([[], null, Object.values(SCENES).map(({ verdict }) => `Forecast: ${verdict}`)]);
    expect(journal.text().match(/(?<=At level )\d+/g)).toEqual(["1", "1", "1", "2"]);

    const raider = gm.game.actors.getName("Raider");
    await stage.play(raider.update({ name: "Mine" }));
    const adventure = await stage.play(gm.game.packs.get("armor-grade.adventure").getDocument(ADVENTURE.id));
    const again = adventure.import();
    await table.settle();
    await topWindow(stage, gm).click("No");
    await stage.play(again);
    expect([raider.name, table.errors]).toEqual(["Mine", []]);
  });

  test("an import does not use an enemy of the world that is wounded", async () => {
    const stage = await openStage(generation);
    const { game, globals } = stage.gm;
    const enemies = await stage.play(game.packs.get("armor-grade.enemies").getDocuments());
    const source = game.actors.fromCompendium(enemies.find(({ name }) => name === "Raider"));
    await stage.play((await stage.play(globals.Actor.create(source))).update({ "system.health.value": 1 }));
    const adventure = await stage.play(game.packs.get("armor-grade.adventure").getDocument(ADVENTURE.id));
    await stage.play(adventure.import({ dialog: false }));
    const healths = game.scenes.contents.flatMap(({ tokens }) => tokens.map(({ actor }) => actor.system.health));
    expect([healths.length > 0, healths.filter(({ value, max }) => value < max)]).toEqual([true, []]);
  });

  test("an import gives each scene its map, and uses the enemies that the world has from the compendium", async () => {
    const stage = await openStage(generation);
    const { game, globals } = stage.gm;
    const enemies = await stage.play(game.packs.get("armor-grade.enemies").getDocuments());
    const objects = await stage.play(game.packs.get("armor-grade.objects").getDocuments());
    const packed = (name) => [...enemies, ...objects].find((enemy) => enemy.name === name);
    const bring = (name, more, options) =>
      stage.play(globals.Actor.create({ ...game.actors.fromCompendium(packed(name), options), ...more }, options));
    const raider = await bring("Raider", { "system.speed": 45 });
    await bring("Scavenger", { _stats: {} }, { keepId: true });
    await bring("Crate");
    const renamed = await bring("Husk", { name: "The Warden" });
    const adventure = await stage.play(game.packs.get("armor-grade.adventure").getDocument(ADVENTURE.id));

    const sources = adventure.toObject().actors.map(({ name, _stats }) => [name, _stats.compendiumSource]);
    expect(sources).toEqual(sources.map(([name]) => [name, packed(name)?.uuid ?? null]));

    for (const time of ["first", "second"]) {
      await stage.play(adventure.import({ dialog: false }));
      const names = game.actors.map(({ name }) => name);
      const actors = game.scenes.contents.flatMap(({ tokens }) => tokens.map(({ baseActor }) => baseActor));
      const links = JSON.stringify(game.journal.get(ADVENTURE.journal)).match(/(?<=Actor\.)\w{16}/g);
      expect(names, time).toEqual([...new Set(names)]);
      expect(game.actors.filter((actor) => !actors.includes(actor))).toEqual([renamed]);
      expect([actors.includes(null), links.filter((id) => !game.actors.has(id))]).toEqual([false, []]);
      expect(raider.system.speed).toBe(45);
      expect(mapsIn(game)).toEqual(MAPS);
    }
  });
});
