import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

for (const { v, theme } of [
  { v: 13, theme: "dark" },
  { v: 14, theme: "light" },
] as const) {
  test(`a player builds, buys, levels and hands over, and a GM loots the adventure's first fight, as v${v} in the ${theme} theme${REST}`, async ({
    table,
  }) => {
    const { gm, player, page } = table;
    await page.setViewportSize({ width: 1280, height: 720 });
    await table.open({ v, theme, greeting: true });
    const check = async (name, window) => {
      expect(await table.accessibilityFindings(), name).toEqual([]);
      await table.screenshot(name);
      if (process.env.UPDATE_IMAGES && window && theme === "dark")
        await window.screenshot({ path: `docs/images/${name}.png` });
    };
    await player.window("Outrider").getByRole("button", { name: "Close Window" }).click();
    await gm.frame.evaluate(async () => {
      const ownership = Object.fromEntries(game.users.map(({ id }) => [id, 3]));
      const { id } = game.users.find(({ isGM }) => !isGM);
      const friend = await User.create({ name: "Friend", role: 1 });
      await Actor.create({ name: "Wren", type: "character", ownership });
      await game.actors.getName("Outrider").update({ ownership: { [id]: 0, [friend.id]: 3 } });
    });
    await player.sidebar("actors");
    await player.entry("Wren").click();
    const sheet = player.window("Character: Wren");
    await sheet.getByRole("button", { name: "Build", exact: true }).click();
    const builder = player.window("Build a Character");
    await builder.getByLabel("Archetype").selectOption({ label: "Outrider" });
    await builder.getByRole("button", { name: "Fewer Frost Lance" }).click();
    await builder.getByLabel("Add gear").selectOption({ label: "Fire Ward (60)" });
    await builder.getByLabel("Piloting").uncheck();
    await expect(builder.getByRole("status")).toHaveText("Choose four skills.");
    await builder.getByLabel("Medicine").check();
    await check("builder", builder);
    await builder.getByRole("button", { name: "Make This Character" }).dblclick();
    await expect(sheet.locator(".ag-socket")).toHaveText("Fire Ward");

    await sheet.getByRole("button", { name: "Gear", exact: true }).click();
    await sheet.getByRole("button", { name: "Buy and Sell" }).click();
    const catalogue = player.window("Catalogue");
    await expect(catalogue.getByRole("heading", { name: "Wren has 173" })).toBeVisible();
    await check("catalogue");
    await catalogue.getByRole("searchbox").pressSequentially("shells");
    await catalogue.getByLabel("How many Standard Shells").fill("10");
    await catalogue.getByRole("button", { name: "Buy Standard Shells" }).dblclick();
    await expect(catalogue.getByRole("heading", { name: "Wren has 163" })).toBeVisible();
    await catalogue.getByRole("button", { name: "Close Window" }).click();
    await expect(sheet.getByLabel("Quantity of Standard Shells")).toHaveValue("34");

    await sheet.getByRole("button", { name: "Level Up" }).click();
    await player.frame.getByRole("radio", { name: /^Hardened/ }).check();
    await player.frame.getByRole("button", { name: "Take Level 2" }).click();
    await sheet.getByRole("button", { name: "Level Up" }).click();
    await player.frame.getByRole("radio", { name: /^Hard to Kill/ }).check();
    await check("level");
    await player.frame.getByRole("button", { name: "Take Level 3" }).click();
    await expect(sheet.getByRole("textbox", { name: "Health", exact: true })).toHaveValue("40");

    await sheet.getByRole("button", { name: "Hand over Stim Shot" }).click();
    await player.window("Hand Over").getByRole("button", { name: "Hand Over", exact: true }).click();
    const stims = () =>
      gm.frame.evaluate(() =>
        ["Wren", "Outrider"].map((name) =>
          game.actors
            .getName(name)
            .items.filter((item) => item.name === "Stim Shot")
            .reduce((all, { system }) => all + system.quantity, 0),
        ),
      );
    await expect.poll(stims).toEqual([1, 3]);

    await gm.sit();
    await gm.frame.getByRole("button", { name: "Start the first adventure" }).click();
    const journal = gm.window("The Water Toll");
    await expect(journal).toContainText("Forecast: easy");
    await table.screenshot("journal");
    await journal.getByRole("button", { name: "Close Window" }).click();
    const tracker = await gm.sidebar("combat");
    for (const name of ["Add Every Token", "Begin Combat"]) await tracker.getByRole("button", { name }).click();
    await gm.frame.evaluate(async () => {
      const gang = canvas.scene.tokens.filter(({ disposition }) => disposition < 0);
      await armorGrade.damage(gang, { flat: 30, type: "force" });
    });
    await expect
      .poll(() => gm.frame.evaluate(() => game.combat.combatants.filter(({ isDefeated }) => isDefeated).length))
      .toBe(10);
    await tracker.getByRole("button", { name: "End Combat" }).click();
    await gm.frame.getByRole("button", { name: "Yes" }).click();
    const loot = gm.window("Loot");
    await loot.getByLabel("Who gets Rifle Rounds").selectOption({ label: "Wren" });
    const many = loot.locator("select:has([value=split])").and(loot.getByLabel(/^Who gets (?!Rifle Rounds)/));
    await many.first().selectOption({ label: "Split…" });
    await expect(loot.getByLabel(/ for Wren$/)).toBeVisible();
    await check("loot");
    await loot.getByRole("button", { name: "Deal Out" }).dblclick();
    await expect(loot).toHaveCount(0);
    await gm.sidebar("chat");
    await expect(gm.cards.last()).toContainText("Rifle Rounds");
    await check("receipt");
    await (await gm.sidebar("actors")).getByRole("button", { name: "Party" }).click();
    // Wren shares the gang's 38 with the four ready characters.
    await expect(gm.window("Party").getByRole("row", { name: /Wren/ })).toContainText("171");
    await check("party");
    expect(
      await gm.frame.evaluate(() => game.actors.getName("Wren").items.getName("Rifle Rounds").system.quantity),
    ).toBe(48);
  });
}
