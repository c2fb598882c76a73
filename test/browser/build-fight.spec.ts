import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

test.use({ viewport: { width: 1366, height: 768 } });

for (const { v, theme } of [
  { v: 14, theme: "dark" },
  { v: 13, theme: "light" },
] as const) {
  test(`a GM asks for a hard fight for a level-7 party and places it, as v${v} in the ${theme} theme${REST}`, async ({
    table,
  }) => {
    test.slow();
    const { gm } = table;
    await table.open({ v, theme, seat: "gm" });
    await (await gm.sidebar("actors")).getByRole("button", { name: "Forecast" }).click();
    const window = gm.window("Forecast");
    const party = window.locator("[data-side=party] li");
    await party.getByRole("button", { name: "fewer" }).click();
    await window.getByLabel("Level of the archetypes").selectOption("7");
    for (const name of ["Outrider", "Vanguard", "Sharpshooter", "Mystic"])
      await window.getByLabel("Add a character").selectOption({ label: `${name}, level 7` });
    await expect(party).toHaveCount(4);

    await window.getByRole("button", { name: "Build a Fight" }).click();
    await window.getByLabel("How hard").selectOption("Hard");
    await window.getByRole("button", { name: "Build Three Fights" }).click();
    await window.getByLabel("How long").focus();
    await expect(window.locator("progress")).not.toHaveAttribute("value", "0");
    await table.screenshot("searching");
    const fights = window.locator(".ag-fight");
    await expect(fights.locator("header > strong")).toHaveText(["Hard", "Hard", "Hard"], { timeout: 120_000 });
    await expect(window.getByLabel("How long")).toBeFocused();
    await expect(fights.last()).toBeInViewport({ ratio: 0.99 });
    await fights.first().getByRole("button", { name: "Keep" }).first().click();
    await expect(window.getByRole("button", { name: "Stop keeping" })).toHaveCount(1);
    expect(await table.accessibilityFindings()).toEqual([]);
    await table.screenshot("fights");
    if (process.env.UPDATE_IMAGES && theme === "dark") await window.screenshot({ path: "docs/images/fights.png" });

    const rows = await fights.first().locator(".ag-line-name").allTextContents();
    const tokens = gm.frame.locator("#board .token");
    const before = await tokens.count();
    await fights.first().getByRole("button", { name: "Place on Scene" }).dblclick();
    await expect(fights.first().getByRole("button", { name: "Placed" })).toBeDisabled();
    await expect(tokens).toHaveCount(rows.reduce((count, row) => count + Number.parseInt(row), before));
    await window.getByRole("button", { name: "Forecast", exact: true }).click();
    await expect(window.locator(".ag-forecast-result .ag-verdict > strong")).toHaveText("Hard", { timeout: 30_000 });
  });
}
