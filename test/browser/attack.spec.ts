import { expect, test } from "./table.ts";
import { REST, variants } from "./variants.ts";

const raiderOf = (seat) =>
  seat.frame.evaluate(() => {
    const { health, derived } = canvas.scene.tokens.getName("Raider").actor.system;
    return { health: health.value, grade: derived.grade.total };
  });

async function fire(seat, weapon, ...faces) {
  const cards = await seat.cards.count();
  await seat.dice(...faces);
  await seat.frame.getByRole("button", { name: `Attack with ${weapon}`, exact: true }).click();
  await expect(seat.cards.nth(cards).locator(".ag-row:not(.ag-pending)")).toBeVisible();
  return seat.cards.nth(cards);
}

for (const { v, tag } of variants({ v: 14 }, { v: 13 })) {
  test(`a player shoots a raider, and the GM gives him heavy armor, as v${v}${tag}`, async ({ table }) => {
    const { player, gm } = table;
    await table.open({ v });
    await player.token("Raider").click();

    const shot = await fire(player, "Pump Shotgun", 12, 4, 4, 3, 1);
    await expect(shot.locator(".ag-die")).toHaveText(["4", "4", "3 stopped by armor", "1 stopped by armor"]);
    await expect(shot.locator(".ag-die s")).toHaveText(["3", "1"]);
    await expect(shot).toContainText("8 damage");
    expect(await raiderOf(player)).toEqual({ health: 12, grade: 3 });

    await expect(await fire(player, "Frost Lance", 12, 2)).toContainText("Direct: armor does not apply");
    await expect(player.token("Raider").locator("img[src$='chilled-1.svg']")).toBeVisible();

    await gm.sit();
    await gm.sidebar("items");
    await gm.entry("Heavy Armor").dragTo(gm.token("Raider"));
    await expect.poll(() => raiderOf(player)).toEqual({ health: 10, grade: 5 });
    expect((await gm.notices()).at(-1).text).toContain("Heavy Armor");

    await player.sit();
    await expect(await fire(player, "Pump Shotgun", 19, 4, 4, 4, 4)).toContainText("Armor stops every die");
    expect((await raiderOf(player)).health).toBe(10);
    await expect(await fire(player, "Pump Shotgun", 20, 1, 1, 1, 1, 1, 1, 1, 2)).toContainText("Critical");
    expect((await raiderOf(player)).health).toBe(1);
  });
}

for (const { theme, tag } of variants({ theme: "light" }, { theme: "dark" })) {
  test(`cards and the attack dialog fit their column and pass axe, in the ${theme} theme${tag}`, async ({ table }) => {
    const { player, gm } = table;
    await table.open({ theme });
    await player.token("Raider").click();
    await player.token("Enforcer").click({ modifiers: ["Shift"] });
    await player.frame.getByRole("button", { name: "Attack options for Pump Shotgun" }).click();
    const dialog = player.window("Attack: Pump Shotgun");
    await dialog.getByLabel("Extra damage").fill("1d6");
    await dialog.getByRole("combobox", { name: "Type", exact: true }).selectOption("fire");
    expect(await table.accessibilityFindings()).toEqual([]);
    await player.dice(14, 14, 4, 2, 4, 3, 5, 9, 2);
    await dialog.getByRole("button", { name: "Attack", exact: true }).click();

    await gm.sit();
    const card = gm.cards.last();
    await expect(card.locator(".ag-row:not(.ag-pending)")).toHaveCount(2);
    await card.locator(".ag-line summary").first().click();
    await card.getByRole("button", { name: "Half" }).first().click();
    await expect(card.getByRole("button", { name: "Half", pressed: true })).toBeVisible();
    expect(
      await card.evaluate((element) => [element.offsetWidth <= 300, element.scrollWidth <= element.offsetWidth]),
    ).toEqual([true, true]);
    expect(await table.accessibilityFindings()).toEqual([]);
    // Core replaces the card's element when its results are stored.
    if (process.env.UPDATE_IMAGES && theme === "light")
      await expect(() => card.screenshot({ path: "docs/images/card-gm.png" })).toPass();
  });
}

test.describe("The README's pictures", () => {
  test.skip(!process.env.UPDATE_IMAGES, "Set UPDATE_IMAGES to take them again.");
  test.use({ deviceScaleFactor: 1.5 });

  test(`a card, and the table${REST}`, async ({ table, page }) => {
    await table.open();
    await table.player.token("Raider").click();
    const card = await fire(table.player, "Pump Shotgun", 12, 4, 4, 3, 1);
    await table.diceLanded();
    await card.screenshot({ path: "docs/images/card.png" });
    await fire(table.player, "Frost Lance", 16, 5);
    await page.mouse.move(0, 0);
    await table.diceLanded();
    await page.screenshot({ path: "docs/images/table.png", scale: "css" });
  });
});
