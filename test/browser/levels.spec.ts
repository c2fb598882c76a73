import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

for (const { v, theme, stage } of [
  { v: 14, theme: "dark", stage: "" },
  { v: 13, theme: "light", stage: REST },
] as const) {
  test(`a GM makes a level-7 character and a player picks a talent, as v${v} in the ${theme} theme${stage}`, async ({
    table,
  }) => {
    const { gm, player, page } = table;
    await page.setViewportSize({ width: 1366, height: 768 });
    await table.open({ v, theme, seat: "gm" });
    await gm.frame.evaluate(async () => {
      const wren = await Actor.create({ name: "Wren", type: "character", ownership: { default: 3 } });
      await wren.sheet.render({ force: true });
    });
    await gm.frame.getByRole("button", { name: "Build", exact: true }).click();
    const builder = gm.window("Build a Character");
    await builder.getByLabel("Level", { exact: true }).selectOption("7");
    await builder.getByLabel("Archetype").selectOption({ label: "Outrider" });
    await expect(builder.getByLabel(/^Talent at level/)).toHaveCount(4);
    await table.screenshot("builder-7");
    await builder.getByRole("button", { name: "Make This Character" }).click();
    await expect(gm.window("Character: Wren").locator(".ag-attacks")).toContainText("2");

    await player.sit();
    await player.frame.evaluate(() =>
      game.actors
        .getName("Wren")
        .sheet.render({ force: true })
        .then(() => {}),
    );
    const sheet = player.window("Character: Wren");
    const window = player.window("Level Up");
    await sheet.getByRole("button", { name: "Level Up" }).click();
    await window.getByRole("radio", { name: /^Dexterity/ }).check();
    await window.getByRole("radio", { name: /^Lore/ }).check();
    await table.screenshot("level-8");
    await window.getByRole("button", { name: "Take Level 8" }).click();
    await sheet.getByRole("button", { name: "Level Up" }).click();
    await expect(window.locator(".ag-suggested")).toHaveCount(1);
    await expect(window.getByRole("button", { name: "Take Level 9" })).toBeInViewport({ ratio: 1 });
    await table.screenshot("level-9");
    if (stage) expect(await table.accessibilityFindings()).toEqual([]);
    const evasion = sheet.locator(".ag-value[data-key=evasion] strong");
    const before = Number(await evasion.textContent());
    await window.getByRole("radio", { name: new RegExp(`^Slippery.*Evasion ${before} → ${before + 1}`) }).check();
    await window.getByRole("button", { name: "Take Level 9" }).click();
    await expect(evasion).toHaveText(String(before + 1));
  });
}
