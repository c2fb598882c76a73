/** A visitor's first ten minutes. */
import { readFileSync } from "node:fs";
import { expect, test } from "../browser/table.ts";
import { REST, variants } from "../browser/variants.ts";

const KEY = "armor-grade.practice";

const hintOf = ({ page }) => page.locator(".advice p:visible");
const raiderOf = (seat) =>
  seat.frame.evaluate(() => canvas.scene.tokens.find(({ actor }) => actor.name === "Raider").actor.system.health.value);
const attack = (seat, name) => seat.frame.locator("#ag-action-bar .ag-tile", { hasText: name }).click();

async function switchTo(table, v) {
  const loaded = table.page.waitForEvent("load");
  await table.page.getByRole("radio", { name: `v${v}` }).click();
  await loaded;
  await table.page.evaluate(() => practice.ready);
}

/** Whether the pointer would reach it, and all of it is on the screen. */
const isInReach = (locator) =>
  locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    return isOnScreen && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });

test(`the world outlasts a reload and a change of version, until Reset is confirmed${REST}`, async ({ table }) => {
  const { player, gm, page } = table;
  await table.open();
  await player.token("Raider").click();
  await player.dice(15, 4, 4, 3, 1, 15, 2);
  await attack(player, "Pump Shotgun");
  await attack(player, "Frost Lance");
  await expect.poll(() => raiderOf(player)).toBe(10);
  await gm.frame.evaluate(() => Actor.create({ name: "Mine", type: "character" }).then(() => {}));
  const state = () =>
    gm.frame.evaluate(() => {
      const { system, effects } = canvas.scene.tokens.find(({ actor }) => actor.name === "Raider").actor;
      const speed = game.actors.getName("Outrider").system.derived.speed.total;
      return [system.health.value, effects.size, speed, game.messages.size, Boolean(game.actors.getName("Mine"))];
    });
  const played = [10, 1, 35, 2, true];
  await expect.poll(state).toEqual(played);
  for (const leave of [() => table.reload(), () => switchTo(table, 13), () => switchTo(table, 14)]) {
    await leave();
    expect(await state()).toEqual(played);
    await expect(player.token("Raider").locator("img[src$='chilled-1.svg']")).toBeVisible();
  }
  await gm.frame.evaluate(() => armorGrade.undo(game.messages.contents[0]));
  await expect.poll(() => raiderOf(player)).toBe(18);

  await page.getByRole("button", { name: "Reset" }).click();
  await page.getByRole("button", { name: "Keep playing" }).click();
  await table.reload();
  expect(await raiderOf(player)).toBe(18);
  await page.getByRole("button", { name: "Reset" }).click();
  const loaded = page.waitForEvent("load");
  await page.getByRole("button", { name: "Reset the table" }).click();
  await loaded;
  await page.evaluate(() => practice.ready);
  expect(await state()).toEqual([20, 0, 35, 0, false]);
});

test("a stored world of format 1 is migrated", async ({ table }) => {
  const world = JSON.parse(readFileSync("test/fixtures/world-format-1-v14.json", "utf8"));
  await table.page.addInitScript(
    ([key, text]) => localStorage.getItem(key) ?? localStorage.setItem(key, text),
    [KEY, JSON.stringify({ world, done: [] })],
  );
  await table.open({ greeting: true });
  const stored = () => table.page.evaluate((key) => localStorage.getItem(key), KEY);
  await expect.poll(stored).toContain('{"_id":"armor-grade.format","value":4');
  expect(await stored()).not.toContain('"receipts"');
});

for (const [name, script, warning] of [
  ["refused", () => Object.defineProperty(window, "localStorage", { get: () => [][0].refused }), /refuses to store/],
  ["full", () => localStorage.setItem("other", "x".repeat(5_230_000)), /storage is full/],
  ["damaged", () => localStorage.setItem("armor-grade.practice", '{"world":'), /cannot be read/],
] as const) {
  test(`the table plays on, and says so, when its storage is ${name}`, async ({ table }) => {
    await table.page.addInitScript(script);
    await table.open();
    await expect(table.page.getByRole("alert")).toHaveText(warning);
    await expect(table.player.token("Raider")).toBeVisible();
  });
}

for (const { width, height, theme, tag } of variants(
  { width: 1280, height: 720, theme: "dark" },
  { width: 960, height: 640, theme: "light" },
)) {
  test(`the hints lead through both seats at ${width} × ${height}, with all that they name in reach${tag}`, async ({
    table,
  }) => {
    const { player, gm, page } = table;
    await page.setViewportSize({ width, height });
    await table.open({ theme, greeting: true });
    const step = async (hint, ...named) => {
      await expect(hintOf(table)).toContainText(hint);
      for (const locator of named) expect(await isInReach(locator), `${hint}: ${locator}`).toBe(true);
    };
    const tokens = (seat) => [seat.token("Raider"), seat.token("Raider", 1), seat.token("Outrider")];
    await step("Click a Raider", ...tokens(player));
    await player.token("Raider").click();
    await step("Pump Shotgun");
    await player.dice(15, 4, 4, 3, 1, 15, 2);
    await attack(player, "Pump Shotgun");
    await step("Frost Lance");
    await attack(player, "Frost Lance");
    await step("sandbags", player.token("Sandbags"));
    await player.token("Raider", 1).click();
    await player.dice(15, 1, 1, 1, 1);
    await attack(player, "Pump Shotgun");
    await step("Fire Bomb", player.token("Fuel Barrel"));
    await player.dice(...Array.from({ length: 12 }, () => 2));
    await attack(player, "Fire Bomb");
    await player.pointAt(14, 12);
    await page.mouse.down();
    await page.mouse.up();
    await step("GM");
    await table.screenshot("player");

    await gm.sit();
    await step("crosshairs", gm.frame.locator("dialog"));
    await gm.frame.locator("[data-action=import]").click();
    await gm.token("Raider").click();
    await gm.token("Raider").getByRole("button", { name: "Target Raider" }).click();
    await step("Click the Outrider");
    await gm.token("Outrider").click();
    await gm.dice(15, 4, 1, 1, 1);
    await attack(gm, "Pump Shotgun");
    await step("Undo", ...tokens(gm));
    expect(await raiderOf(gm)).toBe(6);
    await gm.cards.last().getByRole("button", { name: "Undo" }).click();
    await step("drag Heavy Armor");
    await gm.sidebar("items");
    await gm.entry("Heavy Armor").dragTo(gm.token("Raider"));
    await step("Combat");
    const tracker = await gm.sidebar("combat");
    for (const name of ["Add Every Token", "Hide Enforcer", "Begin Combat"])
      await tracker.getByRole("button", { name }).click();
    await expect(player.frame.locator("#combat")).not.toContainText("Enforcer");
    await tracker.getByRole("button", { name: "Reveal Enforcer" }).click();
    await expect(player.frame.locator("#combat")).toContainText("Enforcer");

    await step("Right-click a token");
    await gm.token("Raider", 1).click({ button: "right" });
    await table.screenshot("gm");
    await gm.frame.locator("#token-hud").getByRole("button", { name: "Damage or heal" }).click();
    await step("Right-click a token", gm.frame.locator(".ag-hazard-dialog"));
    await gm.frame.locator(".ag-hazard-dialog").getByRole("button", { name: "Close Window" }).click();
    await gm.token("Raider").dblclick();
    await step("Right-click a token", gm.window("[Token] NPC: Raider"), ...(width >= 1200 ? tokens(gm) : []));
    await gm.sidebar("actors");
    await gm.entry("Vanguard").click({ button: "right" });
    await gm.frame.getByRole("menuitem", { name: "Give to the Player" }).click();
    await expect.poll(() => player.frame.evaluate(() => game.user.character.name)).toBe("Vanguard");

    const items = await gm.sidebar("items");
    for (const name of ["Import Gear", "Armor Lab"]) {
      await items.getByRole("button", { name }).click();
      await step("Right-click a token", gm.window(name), ...(name === "Armor Lab" ? [gm.entry("Heavy Armor")] : []));
      if (name === "Armor Lab") await expect(gm.window(name).locator(".ag-plot-bar").first()).toBeAttached();
      await table.screenshot(name);
      await gm.window(name).getByRole("button", { name: "Close Window" }).click();
    }
    await table.reload();
    await step("Right-click a token");
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test(`a visitor gets the whole table scaled down, taps a Raider and a weapon, and reads the card${REST}`, async ({
    table,
  }) => {
    const { player, page } = table;
    await table.open();
    expect(await player.frame.evaluate(() => innerWidth)).toBe(1024);
    expect((await (await player.frame.frameElement()).boundingBox()).width).toBeCloseTo(390, 0);
    await player.token("Raider").tap();
    await player.dice(15, 4, 4, 3, 1);
    await player.frame.locator("#ag-action-bar").getByRole("button", { name: "Pump Shotgun" }).tap();
    await expect(player.cards.last().locator(".ag-row:not(.ag-pending)")).toContainText("8 damage");
    await table.screenshot("phone");
    expect([await isInReach(player.cards.last()), await isInReach(player.token("Raider"))]).toEqual([true, true]);
    await expect(page.getByRole("button", { name: "Reset" })).toBeInViewport({ ratio: 1 });
    await player.sidebar("actors");
    await player.entry("Outrider").tap();
    expect(await isInReach(player.window("Outrider"))).toBe(true);
    await page.setViewportSize({ width: 760, height: 390 });
    await expect.poll(() => player.frame.evaluate(() => innerHeight)).toBe(600);
    await table.screenshot("sideways");
  });
});

test(`seats switch and the table reloads after a card that has no targets${REST}`, async ({ table, page }) => {
  const { player, gm } = table;
  await table.open();
  await gm.frame.evaluate(async () => {
    const kit = (await game.packs.get("armor-grade.gear").getDocuments()).find(({ name }) => name === "Turret Kit");
    await game.actors.getName("Outrider").createEmbeddedDocuments("Item", [kit.toObject()]);
  });
  await player.token("Raider").click();
  await player.frame
    .locator("#ag-action-bar")
    .getByRole("button", { name: /Turret Kit/ })
    .click();
  await player.pointAt(11, 12);
  await page.mouse.down();
  await page.mouse.up();
  await expect(player.token("Tripod Turret")).toBeVisible();
  await expect(player.cards.last()).toContainText("Placed Tripod Turret");
  await gm.sit();
  await player.sit();
  await expect(page.locator("iframe[name=player]")).toBeVisible();
  await table.reload();
  await expect(player.token("Tripod Turret")).toBeVisible();
});
