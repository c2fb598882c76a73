import { writeFile } from "node:fs/promises";
import { colourOf } from "../../src/animation/colours.ts";
import { gifOf } from "./gif.ts";
import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

// The clock belongs to a browser context, and a scale of its own gives a test a context of its own.
test.use({ deviceScaleFactor: 1 });

/** Opens the table on a clock that moves only when it is told to. */
async function openPaused(table, opening) {
  await table.page.clock.install();
  await table.open(opening);
  await table.page.clock.pauseAt(await table.page.evaluate(() => Date.now() + 2000));
}

/** Attacks the first Raider, or a point, and waits until the hit is applied. The clock moves by a few milliseconds. */
async function fire({ page, player }, weapon, faces, at) {
  await player.dice(...faces);
  await player.frame.evaluate(
    ([name, point]) => {
      globalThis.isApplied = false;
      Hooks.once("updateActor", () => (globalThis.isApplied = true));
      const aim = point ? { at: point } : { targets: [canvas.scene.tokens.getName("Raider")] };
      void armorGrade.attack(game.user.character.items.getName(name), aim);
    },
    [weapon, at],
  );
  await expect.poll(() => page.clock.runFor(1).then(() => player.frame.evaluate(() => isApplied))).toBe(true);
}

/** How many of a canvas's pixels are drawn, and how many of them have about this colour. */
const pixelsOf = (seat, layer, colour = 0) =>
  seat.frame.locator(`canvas.${layer}`).evaluate((view, wanted) => {
    const counts = { drawn: 0, coloured: 0 };
    if (view.hidden) return counts;
    const { data } = view.getContext("2d").getImageData(0, 0, view.width, view.height);
    const channels = [wanted >> 16, (wanted >> 8) & 255, wanted & 255];
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] === 0) continue;
      counts.drawn += 1;
      if (channels.every((value, index) => Math.abs(data[at + index] - value) < 8)) counts.coloured += 1;
    }
    return counts;
  }, colour);

const floatsOf = (table) => table.page.evaluate(() => practice.seats.player.floats.map(({ text }) => text));

for (const opening of [
  { v: 14, theme: "dark" },
  { v: 13, theme: "light" },
]) {
  test(`a shot and a cone play in PIXI and leave nothing behind, as v${opening.v}${REST}`, async ({ table, page }) => {
    await openPaused(table, opening);
    const { player } = table;
    expect((await pixelsOf(player, "on-tokens")).drawn).toBeGreaterThan(1000);
    await fire(table, "Pump Shotgun", [12, 4, 4, 3, 1]);
    for (const time of [100, 300]) {
      await page.clock.runFor(time === 100 ? 100 : 200);
      await table.screenshot(`shot-${time}`);
      expect((await pixelsOf(player, "on-top", colourOf(null))).coloured).toBeGreaterThan(100);
    }
    expect(await floatsOf(table)).toEqual([]);
    await page.clock.runFor(250);
    await table.screenshot("shot-550");
    expect(await floatsOf(table)).toEqual(["−8"]);
    await page.clock.runFor(750);
    expect((await pixelsOf(player, "on-top")).drawn).toBe(0);

    await fire(table, "Flamethrower", [], { x: 1050, y: 1150 });
    await page.clock.runFor(250);
    await table.screenshot("cone");
    expect((await pixelsOf(player, "on-top", colourOf("fire"))).coloured).toBeGreaterThan(10_000);

    await page.clock.resume();
    await table.reload();
    expect([await floatsOf(table), (await pixelsOf(player, "on-top")).drawn]).toEqual([[], 0]);
  });
}

test(`reduced motion gets the words and nothing else${REST}`, async ({ table, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openPaused(table);
  await fire(table, "Frost Lance", [12, 5]);
  await page.clock.runFor(200);
  const { drawn, coloured } = await pixelsOf(table.player, "on-top", colourOf("cold"));
  expect([await floatsOf(table), drawn > 0, coloured]).toEqual([["−5"], true, 0]);
});

test(`a change of scene in mid-flight ends the hit, and the new scene's tokens have shields${REST}`, async ({
  table,
  page,
}) => {
  await openPaused(table);
  await fire(table, "Pump Shotgun", [12, 4, 4, 3, 1]);
  await page.clock.runFor(100);
  await table.gm.frame.evaluate(async () => {
    const { tokens } = canvas.scene.toObject();
    await (await Scene.create({ name: "Elsewhere", tokens })).activate();
  });
  await expect.poll(() => table.player.frame.evaluate(() => canvas.scene.name)).toBe("Elsewhere");
  await page.clock.runFor(500);
  expect([await floatsOf(table), (await pixelsOf(table.player, "on-top")).drawn]).toEqual([[], 0]);
  expect((await pixelsOf(table.player, "on-tokens")).drawn).toBeGreaterThan(1000);
});

test.describe("The manual's pictures of the map", () => {
  test.skip(!process.env.UPDATE_IMAGES, "Set UPDATE_IMAGES to take them again.");
  test.use({ deviceScaleFactor: 1.5 });

  test(`each shield and rim${REST}`, async ({ table, page }) => {
    await table.open({ seat: "gm" });
    await table.gm.frame.evaluate(async () => {
      await canvas.scene.deleteEmbeddedDocuments(
        "Wall",
        canvas.scene.walls.map(({ id }) => id),
      );
      for (const object of canvas.scene.tokens.filter(({ actor }) => actor.system.isObject)) await object.delete();
      const [hero, ...others] = canvas.scene.tokens.contents;
      const looks = [
        ["Light", { class: "light" }, {}, 0],
        ["Heavy", { class: "heavy" }, {}, -1],
        ["Superheavy", { class: "superheavy" }, {}, -1],
        ["Corroding", { class: "heavy" }, { stacks: { corroding: 2 } }, -1],
        ["Raised", { class: "medium" }, { bonuses: { grade: 1 } }, -1],
      ];
      await others.pop().delete();
      await hero.update({ name: "Medium", x: 750, y: 1100 });
      for (const [index, [name, suit, system, disposition]] of looks.entries()) {
        const token = others[index];
        const [{ id }] = await token.actor.createEmbeddedDocuments("Item", [{ name, type: "armor", system: suit }]);
        await token.actor.update({ system: { ...system, worn: id } });
        await token.update({ name, disposition, x: index === 0 ? 620 : 750 + 130 * index, y: 1100 });
      }
    });
    await page.waitForTimeout(300);
    const { x, y } = await table.gm.token("Light").boundingBox();
    await page.screenshot({ path: "docs/images/shields.png", clip: { x: x - 12, y: y - 10, width: 620, height: 112 } });
  });

  test("a shotgun meets medium armor", async ({ table, page }) => {
    await openPaused(table);
    const { player, gm } = table;
    await gm.frame.evaluate(async () => {
      const [hero, raider, ...others] = canvas.scene.tokens.contents;
      await canvas.scene.deleteEmbeddedDocuments(
        "Token",
        others.map(({ id }) => id),
      );
      await canvas.scene.deleteEmbeddedDocuments(
        "Wall",
        canvas.scene.walls.map(({ id }) => id),
      );
      await hero.update({ x: 1000, y: 1100 });
      await raider.update({ x: 1300, y: 1100 });
    });
    await page.clock.runFor(500);
    const { x, y } = await player.token("Outrider").boundingBox();
    const clip = { x: x - 20, y: y - 70, width: 380, height: 200 };
    const frames = [];
    const take = async (delay) => frames.push({ png: await page.screenshot({ clip }), delay });
    await take(700);
    for (const faces of [
      [12, 3, 4, 1, 4],
      [12, 2, 1, 3, 2],
    ]) {
      await fire(table, "Pump Shotgun", faces);
      // At half speed.
      for (let frame = 0; frame < 41; frame++) await page.clock.runFor(32).then(() => take(frame < 40 ? 60 : 700));
    }
    await writeFile("docs/images/hit.gif", gifOf(frames));
  });
});
